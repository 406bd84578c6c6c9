#include "nbayes/learn/labeller.h"

#include <fmt/core.h>

#include <algorithm>

#include "nbayes/cell/level.h"

namespace nbayes {

void LabelledRows::drop_unlabelled() {
  size_t kept =
      std::find_if(labels.begin(), labels.end(), [](int32_t label) { return label < 0; }) - labels.begin();
  for (size_t at = kept; at < rows.size(); ++at) {
    rows[kept] = rows[at];
    labels[kept] = labels[at];
    if (!folds.empty()) folds[kept] = folds[at];
    if (!weights.empty()) weights[kept] = weights[at];
    kept += labels[at] >= 0;
  }
  rows.resize(kept);
  labels.resize(kept);
  if (!folds.empty()) folds.resize(kept);
  if (!weights.empty()) weights.resize(kept);
}

void Labeller::open(const TableReader& table, size_t target, std::optional<size_t> weight) {
  table_ = &table;
  missing_ = MissingWords(table.options().missing);
  target_ = target;
  weight_ = weight;
}

void Labeller::open(const ColumnMatch& match, bool needs_weights) {
  const Model& model = match.model();
  const auto absent = [&](const std::string& name, const char* what) {
    return Error(fmt::format("{} has no column {}, which holds the {}. It has {}.", match.table().file(),
                             quote(name), what, list_of(match.table().names())));
  };
  const auto target = match.find_other(model.target);
  if (!target) throw absent(model.target, "true classes");
  const auto weight = model.options.weight.empty() ? std::nullopt : match.find_other(model.options.weight);
  if (needs_weights && !weight && !model.options.weight.empty())
    throw absent(model.options.weight, "weights");
  open(match.table(), *target, weight);
}

int32_t Labeller::add_class(std::string_view text, const Block& block, Row row) {
  if (missing_.has(text)) return -1;
  const size_t label = classes_.add(canonical_level(text));
  if (label < first_places_.size()) return static_cast<int32_t>(label);
  const uint64_t line = block.line_of(row);
  if (label == kMostClasses) {
    throw LineError(
        table_->file(), line, table_->names()[target_],
        fmt::format("{} takes the target past the limit of {} classes. If this column is a measurement or an "
                    "identifier, name the class column with --target.",
                    quote(text), kMostClasses));
  }
  first_places_.push_back(fmt::format("{}, line {}", table_->file(), line));
  return static_cast<int32_t>(label);
}

void Labeller::read_weights(const Block& block, size_t column, LabelledRows& out) {
  const NumberRules rules{table_->decimal_mark(column), NumberRules::Range::kNotNegative};
  read_numbers(block.column(column), rules, missing_, out.weights);
  for (size_t at = 0; at < out.rows.size(); ++at) {
    const double weight = out.weights[at];
    if (out.labels[at] < 0) continue;
    if (!(weight <= 1e15) && !table_->options().lenient) {
      throw LineError(table_->file(), block.line_of(out.rows[at]), table_->names()[column],
                      fmt::format("{} is not a weight, which is a number from 0 to 1e15. Correct it, or skip "
                                  "such rows with --lenient.",
                                  quote(block.cell(out.rows[at], column))));
    }
    if (!(weight > 0 && weight <= 1e15)) {
      out.labels[at] = -1;
      rows_without_weight_ += weight != 0;
    } else {
      has_fractional_weights_ |= weight != std::trunc(weight);
    }
  }
}

void Labeller::read(const Block& block, LabelledRows& out) {
  const Cells cells = block.column(target_);
  spellings_.read(cells, out.labels);
  spellings_.look_up(cells, classes_,
                     [&](std::string_view text, size_t at) { return add_class(text, block, cells.row(at)); });
  spellings_.translate(out.labels);
  out.rows = block.rows;
  const bool complete = std::ranges::count(spellings_.meanings(), -1) == 0;
  if (!complete) rows_without_label_ += std::count(out.labels.begin(), out.labels.end(), -1);
  out.weights.clear();
  if (weight_ && !out.rows.empty()) read_weights(block, *weight_, out);

  out.folds.resize(plan_.folds > 1 ? out.rows.size() : 0);
  for (size_t at = 0; at < out.folds.size(); ++at) {
    if (out.labels[at] < 0) continue;
    out.folds[at] = dealer_.deal(rows_ + at, out.labels[at]);
    if (out.folds[at] == plan_.held_out) out.labels[at] = -1;
  }
  rows_ += out.rows.size();
  if (!complete || weight_ || plan_.held_out) out.drop_unlabelled();
}

}  // namespace nbayes
