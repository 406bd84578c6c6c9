#include "nbayes/predict/metrics.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "nbayes/io/error.h"

namespace nbayes {
namespace {

constexpr size_t kMostExactProbabilities = 600'000;

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

}  // namespace

Metrics::Metrics(const std::vector<std::string>& classes) : known_(classes.size()) {
  for (const std::string& name : classes) {
    add_class(name);
    rankings_.emplace_back(kMostExactProbabilities / known_);
  }
}

int32_t Metrics::add_class(const std::string& name) {
  if (classes_.size() == kMostClasses)
    throw Error(fmt::format("evaluate has a limit of {} classes. Group the rare ones.", kMostClasses));
  classes_.push_back(name);
  confusion_.emplace_back(known_ + 1);
  return static_cast<int32_t>(classes_.size() - 1);
}

void Metrics::add(const Outcomes& outcomes) {
  const size_t count = outcomes.actual.size();
  double rows = 0;
  double loss = 0;
  for (size_t at = 0; at < count; ++at) {
    const double weight = outcomes.weights.empty() ? 1 : outcomes.weights[at];
    const int32_t predicted = std::max(outcomes.predicted[at], -1);
    rows += weight;
    loss += weight * outcomes.losses[at];
    confusion_[outcomes.actual[at]][predicted + 1] += weight;
    if (predicted < 0) continue;
    const double probability = outcomes.probabilities[predicted * count + at];
    CalibrationBin& bin = calibration_[std::min<size_t>(static_cast<int>(probability * kCalibrationBins),
                                                        kCalibrationBins - 1)];
    bin.rows += weight;
    bin.probability_sum += weight * probability;
    bin.correct += weight * (predicted == outcomes.actual[at]);
  }
  rows_ += rows;
  loss_ += loss;
  for (size_t label = 0; label < known_; ++label) {
    rankings_[label].add(std::span(outcomes.probabilities).subspan(label * count, count), outcomes.actual,
                         static_cast<int32_t>(label), outcomes.weights);
  }
}

double Metrics::accuracy() const {
  double correct = 0;
  for (size_t label = 0; label < known_; ++label) correct += confusion(label, label);
  return correct / rows_;
}

double Metrics::undecided() const {
  double rows = 0;
  for (const std::vector<double>& of_actual : confusion_) rows += of_actual.front();
  return rows;
}

double Metrics::support(size_t actual) const {
  return std::accumulate(confusion_[actual].begin(), confusion_[actual].end(), 0.0);
}

size_t Metrics::majority() const {
  std::vector<double> supports;
  for (size_t label = 0; label < classes_.size(); ++label) supports.push_back(support(label));
  return std::max_element(supports.begin(), supports.end()) - supports.begin();
}

std::vector<Metrics::ClassScores> Metrics::class_scores() const {
  std::vector<ClassScores> all;
  for (size_t label = 0; label < classes_.size(); ++label) {
    double predicted = 0;
    for (size_t actual = 0; actual < classes_.size(); ++actual) predicted += confusion(actual, label);
    const double correct = confusion(label, label);
    const double rows = support(label);
    all.push_back({rows, ratio(correct, predicted), ratio(correct, rows),
                   ratio(2 * correct, predicted + rows),
                   label < known_ ? rankings_[label].area() : std::nullopt});
  }
  return all;
}

std::optional<double> mean_auc(const std::vector<Metrics::ClassScores>& scores) {
  double sum = 0;
  double count = 0;
  for (const Metrics::ClassScores& of_class : scores) {
    sum += of_class.auc.value_or(0);
    count += of_class.auc.has_value();
  }
  // With two classes both curves have one area; the second's is the one that is usually quoted.
  if (scores.size() == 2 && count == 2) return scores.back().auc;
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

}  // namespace nbayes
