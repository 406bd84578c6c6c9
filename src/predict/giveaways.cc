#include <algorithm>

#include "nbayes/predict/evaluate.h"

namespace nbayes {
namespace {

// The rows that the commonest class of their level gets right, each judged without its own count.
// Leaving the row out keeps a column of rare levels from looking perfect.
double rows_settled_by_levels(const Model& model, const Feature& feature) {
  double settled = 0;
  for (size_t level = 0; level < feature.levels.size(); ++level) {
    double first = 0;
    double second = 0;
    for (size_t label = 0; label < model.classes.size(); ++label) {
      second = std::max(second, std::min(first, feature.counts[label][level]));
      first = std::max(first, feature.counts[label][level]);
    }
    if (first - 1 > second) settled += first;
  }
  return settled;
}

// The rows of the classes whose range of values meets no other's.
double rows_settled_by_ranges(const Feature& feature) {
  double settled = 0;
  for (const Moments& own : feature.moments) {
    const auto meets = [&](const Moments& other) {
      return &other != &own && other.min <= own.max && own.min <= other.max;
    };
    if (std::none_of(feature.moments.begin(), feature.moments.end(), meets)) settled += own.count;
  }
  return settled;
}

// A cell that is filled in only once the outcome is known gives it away by being there.
double rows_settled_by_presence(const Model& model, const Feature& feature) {
  double present = 0;
  double absent = 0;
  for (size_t label = 0; label < model.classes.size(); ++label) {
    const double filled = feature.present(label);
    present = std::max(present, filled);
    absent = std::max(absent, model.class_counts[label] - filled);
  }
  return present + absent;
}

}  // namespace

std::vector<std::string> find_giveaways(const Model& model) {
  std::vector<std::string> names;
  const double rows = model.rows();
  const double baseline_errors =
      rows - *std::max_element(model.class_counts.begin(), model.class_counts.end());
  for (const Feature& feature : model.features) {
    if (feature.type == ColumnType::kIgnore || rows < 10) continue;
    double settled = rows_settled_by_presence(model, feature);
    if (feature.has_levels()) settled = std::max(settled, rows_settled_by_levels(model, feature));
    if (feature.has_numbers()) settled = std::max(settled, rows_settled_by_ranges(feature));
    if (rows - settled <= std::min(0.01 * rows, 0.1 * baseline_errors)) names.push_back(feature.name);
  }
  return names;
}

}  // namespace nbayes
