#include "learn/column_plan.h"

#include <fmt/core.h>

namespace nbayes {
namespace {

void check_names_differ(const TableReader& table) {
  StringIndex seen;
  for (size_t column = 0; column < table.names().size(); ++column) {
    const size_t first = seen.add(table.names()[column]);
    if (first == column) continue;
    throw Error(fmt::format(
        "{}: columns {} and {} are both named {}. Rename one, or add --no-header if the first line is data.",
        table.file(), first + 1, column + 1, quote(table.names()[column])));
  }
}

}  // namespace

ColumnPlan::ColumnPlan(const TableReader& first, const TrainOptions& options) {
  if (options.like != nullptr) {
    take_from(*options.like);
    return;
  }
  check_names_differ(first);
  const NameFinder columns(first.names());
  const size_t width = first.names().size();
  const size_t weight_column =
      options.model.weight.empty() ? width : find_column(columns, options.model.weight, "--weight");
  if (width < 2 + (weight_column < width)) {
    throw Error(fmt::format(
        "{} has only {}, and training needs a feature and a target. If the separator is not a comma, "
        "semicolon, tab or bar, give it with --delimiter.",
        first.file(), list_of(first.names())));
  }
  const size_t target_column = options.target ? find_column(columns, *options.target, "--target")
                                              : width - 1 - (weight_column == width - 1);
  if (target_column == weight_column) throw UsageError("--weight and --target name the same column.");
  target = first.names()[target_column];
  if (weight_column < width) weight = first.names()[weight_column];

  for (const TypeChoice& choice : options.types) {
    if (columns.find(choice.pattern) != target_column) continue;
    if (choice.type != ColumnType::kCategorical) {
      throw UsageError(
          fmt::format("{} is the target, so it cannot be set to {}. Name another target with --target.",
                      quote(target), name_of(choice.type)));
    }
    target_is_trusted = true;
  }
  const auto types = chosen_types(columns, options.types);
  for (size_t at = 0; at < width; ++at) {
    if (at == target_column) target_position = features.size();
    if (at == target_column || at == weight_column) continue;
    Column column;
    column.name = first.names()[at];
    if (const auto type = types[at]) {
      column.type = *type;
      column.chosen = true;
      column.reason = "as asked";
      if (type == ColumnType::kBernoulli && options.model.binarize) column.level_kind = LevelKind::kThreshold;
    }
    features.push_back({column, column.chosen});
  }
}

void ColumnPlan::take_from(const Model& like) {
  target = like.target;
  target_position = like.target_position;
  weight = like.options.weight;
  for (const Feature& feature : like.features) features.push_back({feature, !feature.is_untyped()});
}

ColumnPlan::Positions ColumnPlan::locate(const TableReader& table) const {
  check_names_differ(table);
  const NameFinder columns(table.names());
  std::vector<bool> used(table.names().size());
  const auto find = [&](const std::string& name, bool needed) {
    const auto column = columns.find(name);
    if (needed && (!column || used[*column])) {
      throw Error(fmt::format("{} has no column {}. Every file must have the same columns.{}", table.file(),
                              quote(name), columns.advice(name)));
    }
    if (column) used[*column] = true;
    return column.value_or(0);
  };
  Positions positions{find(target, true), std::nullopt, {}};
  if (!weight.empty()) positions.weight = find(weight, true);
  for (const PlannedFeature& feature : features)
    positions.features.push_back(find(feature.column.name, feature.column.type != ColumnType::kIgnore));
  std::vector<std::string> extra;
  for (size_t column = 0; column < used.size(); ++column) {
    if (!used[column]) extra.push_back(table.names()[column]);
  }
  if (!extra.empty())
    table.options().notify(fmt::format("{}: passed over the extra {} {}.", table.file(),
                                       extra.size() > 1 ? "columns" : "column", list_of(extra)));
  return positions;
}

}  // namespace nbayes
