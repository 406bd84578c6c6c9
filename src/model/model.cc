#include "nbayes/model/model.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "nbayes/cell/missing.h"
#include "nbayes/cell/names.h"
#include "nbayes/io/error.h"

namespace nbayes {
namespace {

// The levels worth keeping. Both of a pair of flags stay, seen or not.
std::vector<uint32_t> kept_levels(const Feature& feature, const ModelOptions& options) {
  const std::vector<double> totals = feature.totals();
  const bool is_text = feature.type == ColumnType::kText;
  const bool keeps_all = feature.type == ColumnType::kBernoulli && feature.level_kind != LevelKind::kWords;
  std::vector<uint32_t> kept;
  for (size_t level = 0; level < totals.size(); ++level) {
    if (keeps_all || (totals[level] > 0 && (!is_text || totals[level] >= options.min_count)))
      kept.push_back(level);
  }
  if (is_text && options.max_words > 0 && kept.size() > options.max_words) {
    std::nth_element(kept.begin(), kept.begin() + options.max_words, kept.end(), [&](uint32_t a, uint32_t b) {
      return totals[a] != totals[b] ? totals[a] > totals[b] : feature.levels[a] < feature.levels[b];
    });
    kept.resize(options.max_words);
  }
  return kept;
}

template <class T>
void keep_in_order(std::vector<T>& values, const std::vector<size_t>& order, size_t size) {
  values.resize(size);
  std::vector<T> kept;
  kept.reserve(order.size());
  for (const size_t at : order) kept.push_back(std::move(values[at]));
  values = std::move(kept);
}

}  // namespace

bool Feature::is_scored() const {
  if (type == ColumnType::kIgnore) return false;
  if (type == ColumnType::kText) return !levels.empty();
  if (type == ColumnType::kMultinomial) return true;
  if (has_numbers()) return overall_moments().has_spread();
  size_t seen = 0;
  for (size_t level = 0; level < levels.size() && seen < 2; ++level) seen += total(level) > 0;
  return seen == 2 || (type == ColumnType::kBernoulli && chosen && levels.size() == 2);
}

bool Feature::is_untyped() const {
  if (chosen || type != ColumnType::kCategorical) return false;
  for (size_t level = 0; level < levels.size(); ++level) {
    if (!is_number_marker(levels[level])) return false;
  }
  return true;
}

double Model::rows() const { return std::accumulate(class_counts.begin(), class_counts.end(), 0.0); }

std::vector<std::string> Model::feature_names() const {
  std::vector<std::string> names;
  names.reserve(features.size());
  for (const Feature& feature : features) names.push_back(feature.name);
  return names;
}

std::optional<size_t> Model::find_class(std::string_view label) const {
  const auto found = std::lower_bound(classes.begin(), classes.end(), label);
  return found != classes.end() && *found == label ? std::optional<size_t>(found - classes.begin())
                                                   : std::nullopt;
}

void Model::check_has_rows() const {
  if (classes.empty()) throw Error("the model was trained on no rows. Merge it with the other parts first.");
}

std::vector<double> Model::class_probabilities(const Prior& prior) const {
  std::vector<double> shares = class_counts;
  for (size_t label = 0; label < classes.size(); ++label) {
    if (prior.kind == Prior::Kind::kLaplace) shares[label] += 1;
    if (prior.kind == Prior::Kind::kUniform) shares[label] = 1;
    if (prior.kind != Prior::Kind::kGiven) continue;
    const auto given = prior.given.find(classes[label]);
    if (given == prior.given.end())
      throw Error(
          fmt::format("--prior: the class {} has no prior. Add a line for it.", quote(classes[label])));
    shares[label] = given->second;
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  if (total == 0 && !classes.empty())
    throw Error("--prior: every class has a prior of 0. Make at least one positive.");
  for (double& share : shares) share /= total;
  return shares;
}

void Model::add(const Model& other) {
  StringIndex joined;
  for (const std::string& label : classes) joined.add(label);
  std::vector<int> ours;
  ours.reserve(other.classes.size());
  for (const std::string& label : other.classes) ours.push_back(joined.add(label));
  classes = joined.texts();
  class_counts.resize(classes.size());
  for (size_t theirs = 0; theirs < ours.size(); ++theirs)
    class_counts[ours[theirs]] += other.class_counts[theirs];
  for (size_t at = 0; at < features.size(); ++at) features[at].add(other.features[at], ours, classes.size());
}

void Model::tidy() {
  const size_t before = classes.size();
  std::vector<size_t> order;
  for (size_t label = 0; label < before; ++label) {
    if (class_counts[label] > 0) order.push_back(label);
  }
  std::sort(order.begin(), order.end(), [&](size_t a, size_t b) { return classes[a] < classes[b]; });
  keep_in_order(classes, order, before);
  keep_in_order(class_counts, order, before);
  for (Feature& feature : features) {
    if (feature.has_numbers()) {
      keep_in_order(feature.moments, order, before);
    } else if (feature.type != ColumnType::kIgnore) {
      feature.fit_counts(before);
      keep_in_order(feature.counts, order, before);
      if (feature.type == ColumnType::kText) keep_in_order(feature.documents, order, before);
      feature.keep_sorted(kept_levels(feature, options));
    }
  }
}

void check_model_size(size_t values, const std::string& largest_column) {
  if (values <= kMostModelValues) return;
  throw Error(fmt::format(
      "the model would pass the limit of {} counts (levels times classes, and times folds in evaluate). "
      "The largest column is {}: leave it out with --ignore, or use fewer classes.",
      kMostModelValues, quote(largest_column)));
}

}  // namespace nbayes
