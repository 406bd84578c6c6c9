#include "nbayes/model/column_match.h"

#include <fmt/core.h>

#include <algorithm>

#include "nbayes/cell/unicode.h"

namespace nbayes {
namespace {

// With --no-header a column is named by its position. A file to predict may lack the target,
// which moves the later columns up by one.
std::string name_in_file(const Model& model, const TableReader& table, size_t feature) {
  if (table.options().has_header != false) return model.features[feature].name;
  const bool has_target = table.names().size() > model.features.size();
  if (!model.options.weight.empty() && is_all_digits(model.features[feature].name) && has_target)
    return model.features[feature].name;
  return std::to_string(1 + feature + (has_target && feature >= model.target_position));
}

}  // namespace

ReadOptions ColumnMatch::read_options(const Model& model, ReadOptions options, bool with_target) {
  options.missing.insert(options.missing.end(), model.options.missing.begin(), model.options.missing.end());
  const Feature* last = nullptr;
  for (const Feature& feature : model.features) {
    if (feature.is_scored()) options.expected_names.push_back((last = &feature)->name);
  }
  if (with_target) options.expected_names.push_back(model.target);
  options.lone_column_has_commas = options.expected_names.size() == 1 && last != nullptr &&
                                   !last->has_levels() &&
                                   (options.has_header != false || model.features.size() == 1);
  return options;
}

std::optional<size_t> ColumnMatch::find(const NameFinder& columns, const std::string& name) const {
  if (columns.is_ambiguous(name)) {
    throw Error(fmt::format("{} has several columns that could be {}. Rename all but one.", table_.file(),
                            quote(name)));
  }
  return columns.find(name);
}

ColumnMatch::ColumnMatch(const Model& model, const TableReader& table, bool absent_is_missing)
    : model_(model), table_(table), folded_(model.features.size()) {
  if (table.names().empty())
    throw Error(fmt::format("{} is empty. It needs a header line and rows.", table.file()));
  const NameFinder columns(table.names());
  const NameFinder features(model.feature_names());
  std::vector<std::string> absent;
  for (size_t feature = 0; feature < model.features.size(); ++feature) {
    const std::string name = name_in_file(model, table, feature);
    scored_.push_back(model.features[feature].is_scored());
    std::optional<size_t> column = scored_.back() ? find(columns, name) : std::nullopt;
    // A column that is exactly another feature's is not this one's in another case.
    if (column && table.names()[*column] != name && features.find(table.names()[*column]) != feature)
      column.reset();
    columns_.push_back(column);
    if (scored_.back() && !column) absent.push_back(model.features[feature].name);
  }
  if (absent.empty() || absent_is_missing) return;
  std::vector<std::string> unused = table.names();
  std::erase_if(unused, [&](const std::string& name) { return features.find(name).has_value(); });
  const char* remedy = unused.size() == table.names().size() && table.options().has_header != false
                           ? " If that line is data, add --no-header."
                           : " Add what is absent, with empty cells for unknown values.";
  const std::string nearest = did_you_mean(absent.front(), unused);
  throw Error(fmt::format("{} has no column{} {}, which the model uses. It has {}.{}", table.file(),
                          absent.size() > 1 ? "s" : "", list_of(absent), list_of(table.names()),
                          nearest.empty() ? remedy : nearest));
}

std::optional<size_t> ColumnMatch::find_other(const std::string& name) const {
  if (table_.options().has_header == false && name == model_.target && model_.options.weight.empty()) {
    return table_.names().size() > model_.features.size() ? std::optional(model_.target_position)
                                                          : std::nullopt;
  }
  return find(NameFinder(table_.names()), name);
}

int32_t ColumnMatch::find_folded(size_t feature, std::string_view level) const {
  FoldedLevels& folded = folded_[feature];
  std::call_once(folded.made, [&] {
    const StringIndex& levels = model_.features[feature].levels;
    for (size_t at = 0; at < levels.size(); ++at) {
      const size_t id = folded.texts.add(fold(levels[at]));
      folded.levels.resize(folded.texts.size(), static_cast<int32_t>(at));
      if (folded.levels[id] != static_cast<int32_t>(at)) folded.levels[id] = kUnseenLevel;
    }
  });
  const int32_t id = folded.texts.find(fold(level));
  return id == StringIndex::kAbsent ? kUnseenLevel : folded.levels[id];
}

}  // namespace nbayes
