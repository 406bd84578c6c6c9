#include "nbayes/learn/merge.h"

#include <fmt/core.h>

#include <algorithm>

#include "nbayes/cell/level.h"
#include "nbayes/cell/names.h"
#include "nbayes/cell/unicode.h"
#include "nbayes/io/error.h"
#include "nbayes/model/model_file.h"

namespace nbayes {
namespace {

// The line of `text` on which it first differs from `other`.
std::string first_differing_line(const std::string& text, const std::string& other) {
  const size_t at = std::mismatch(text.begin(), text.end(), other.begin(), other.end()).first - text.begin();
  const size_t begin = text.rfind('\n', at - 1) + 1;
  std::string_view line = trim(std::string_view(text).substr(begin, text.find('\n', at) - begin));
  if (line.ends_with(',')) line.remove_suffix(1);
  return printable(line);
}

std::string described(const Column& column) {
  std::string type(name_of(column.type));
  if (column.percent) type += " in percent";
  if (column.has_levels())
    type += fmt::format(" ({})", kLevelKindNames.at(static_cast<size_t>(column.level_kind)));
  return type;
}

// A column that has had no values takes the type that the other's have shown. NA stays only among words.
void settle_type(Feature& feature, const Column& other) {
  if (!feature.is_untyped()) return;
  if (described(feature) != described(other)) static_cast<ColumnStatistics&>(feature) = {};
  const std::string name = feature.name;
  static_cast<Column&>(feature) = other;
  feature.name = name;
}

// One training writes both flags as words if any cell did, and so must a sum.
void agree_on_flags(Feature& ours, Feature& theirs) {
  const auto has_words = [](const Feature& feature) {
    return !feature.levels.empty() && !is_all_digits(feature.levels[0]);
  };
  if (ours.level_kind != LevelKind::kFlags || has_words(ours) == has_words(theirs)) return;
  (has_words(ours) ? theirs : ours).rename_levels([](std::string_view level) {
    const auto flag = read_flag(level);
    return std::string(!flag ? level : *flag ? "true" : "false");
  });
}

}  // namespace

void ModelSum::check_addable(const Model& part, const std::string& name) {
  if (!part.fitted.empty()) {
    throw Error(fmt::format(
        "{} cannot be added to another model: it was fitted to its own rows ({}), and only counts and "
        "moments add up. Train on all the rows at once.",
        name, part.fitted.back()->kind()));
  }
  if (part.options.min_count > 1 || part.options.max_words > 0) {
    throw Error(fmt::format(
        "{} cannot be added to another model: --min-count or --max-words dropped the counts of its rare "
        "words. Train the parts without these options.",
        name));
  }
}

// Puts the part's features in the sum's order.
void ModelSum::align(Model& part, const std::string& name) {
  const auto refuse = [&](const std::string& reason) {
    return Error(
        fmt::format("{} cannot be added to {}: {}. Train every part with --like MODEL, so that they agree.",
                    name, first_name_.value_or(""), reason));
  };
  const std::string ours = options_to_json(sum_.options);
  const std::string theirs = options_to_json(part.options);
  if (ours != theirs)
    throw refuse(fmt::format("its options have {} against {}", first_differing_line(theirs, ours),
                             first_differing_line(ours, theirs)));
  if (fold(part.target) != fold(sum_.target))
    throw refuse(fmt::format("its target is {}, not {}", quote(part.target), quote(sum_.target)));
  if (part.features.size() != sum_.features.size()) {
    throw refuse(
        fmt::format("it has {}, not {}", count_of(part.features.size(), "feature"), sum_.features.size()));
  }
  const NameFinder names(part.feature_names());
  std::vector<Feature> aligned;
  for (Feature& feature : sum_.features) {
    const auto position = names.find(feature.name);
    if (!position || part.features[*position].name.empty())
      throw refuse("it has no column " + quote(feature.name));
    Feature& same = aligned.emplace_back(std::exchange(part.features[*position], {}));
    if (!same.is_untyped()) settle_type(feature, same);
    settle_type(same, feature);
    if (described(same) != described(feature)) {
      throw refuse(fmt::format("its column {} is {}, not {}", quote(feature.name), described(same),
                               described(feature)));
    }
  }
  part.features = std::move(aligned);
}

void ModelSum::add(Model part, const std::string& name) {
  check_addable(part, name);
  if (!first_name_) {
    sum_ = std::move(part);
    first_name_ = name;
    return;
  }
  align(part, name);
  for (size_t at = 0; at < part.features.size(); ++at) agree_on_flags(sum_.features[at], part.features[at]);
  sum_.add(part);
  if (sum_.rows() > 1e18) throw Error(fmt::format("{} takes the sum past the limit of 1e18 rows.", name));
  if (sum_.classes.size() > kMostClasses)
    throw Error(fmt::format("{} takes the sum past the limit of {} classes.", name, kMostClasses));
  size_t values = 0;
  for (const Feature& feature : sum_.features) {
    check_model_size(values += feature.levels.size() * (1 + sum_.classes.size()), feature.name);
    if (feature.type != ColumnType::kBernoulli || feature.levels.size() <= 2) continue;
    throw Error(fmt::format(
        "{} gives the bernoulli column {} more than two levels: {}. Train the parts with --type {}.", name,
        quote(feature.name), list_of(feature.levels.texts()), quote(feature.name + "=categorical")));
  }
}

Model ModelSum::take() {
  // A part cannot know that NA stands among labels that are numbers, so it may have counted it as a class.
  for (const size_t label : missing_labels(sum_.classes)) sum_.class_counts[label] = 0;
  sum_.tidy();
  return std::move(sum_);
}

}  // namespace nbayes
