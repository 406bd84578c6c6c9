#include "nbayes/learn/weight_fit.h"

#include <lbfgs.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <new>

namespace nbayes {
namespace {

constexpr double kBiasPullPerClass = 0.05;  // the more classes, the fewer rows each has
constexpr double kCentrePull = 1;
// Leaving a row out lowers its own class's counts, so a useless term seems to point away from the truth, and
// a negative weight would profit from that on training rows alone.
constexpr double kNegativePull = 240;
constexpr int kMostSteps = 60;

// The function that is minimised. Its parameters are the weights, then the biases.
class Objective {
 public:
  Objective(const Contests& contests, std::span<const double> log_priors, std::span<const Weight> weights)
      : contests_(contests), log_priors_(log_priors), weights_(weights), slopes_(contests.size()) {}

  double operator()(std::span<const double> parameters, std::span<double> gradient) {
    const auto biases = parameters.subspan(weights_.size());
    for_each_contest([&](size_t at, size_t rival, size_t own) {
      slopes_[at] =
          contests_.offsets[at] + (log_priors_[rival] + biases[rival]) - (log_priors_[own] + biases[own]);
    });
    for (size_t i = 0; i < weights_.size(); ++i) weights_[i].margins.add_to(slopes_, parameters[i]);
    loss_ = contests_.loss(slopes_);
    for (size_t i = 0; i < weights_.size(); ++i) gradient[i] = weights_[i].margins.dot(slopes_);
    const auto by_class = gradient.subspan(weights_.size());
    std::ranges::fill(by_class, 0);
    for_each_contest([&](size_t at, size_t rival, size_t own) {
      by_class[rival] += slopes_[at];
      by_class[own] -= slopes_[at];
    });
    return loss_ + add_pulls(parameters, gradient);
  }

  /// At the parameters last tried.
  Fit fit() const { return {loss_, slopes_, contests_.curvatures(slopes_)}; }

  /// For each parameter, the step that changes the objective by about 1/2.
  /// L-BFGS is far quicker in these units.
  std::vector<double> units() const {
    const std::vector<float> curvatures = contests_.curvatures(slopes_);
    std::vector<double> units;
    for (const Weight& weight : weights_)
      units.push_back(weight.pull + weight.margins.dot_squares(curvatures));
    units.resize(weights_.size() + log_priors_.size(), 1);
    for_each_contest([&](size_t at, size_t rival, size_t own) {
      units[weights_.size() + rival] += curvatures[at];
      units[weights_.size() + own] += curvatures[at];
    });
    for (double& unit : units) unit = 1 / std::sqrt(unit);
    return units;
  }

 private:
  template <class Visit>
  void for_each_contest(Visit visit) const {
    const size_t rows = contests_.rows.size();
    for (size_t start = 0; start < contests_.size(); start += rows) {
      for (size_t i = 0; i < rows; ++i) visit(start + i, contests_.rivals[start + i], contests_.labels[i]);
    }
  }

  // Each centre is at its best value for these weights, so it adds nothing to their gradient.
  std::vector<double> centres(std::span<const double> parameters) const {
    size_t families = 1;
    for (const Weight& weight : weights_) families = std::max(families, weight.family + 1);
    std::vector<double> sums(families);
    std::vector<double> pulls(families, kCentrePull);
    for (size_t i = 0; i < weights_.size(); ++i) {
      sums[weights_[i].family] += weights_[i].pull * parameters[i];
      pulls[weights_[i].family] += weights_[i].pull;
    }
    for (size_t family = 0; family < families; ++family) sums[family] /= pulls[family];
    sums[Weight::kNoFamily] = 0;
    return sums;
  }

  double add_pulls(std::span<const double> parameters, std::span<double> gradient) const {
    const std::vector<double> centre = centres(parameters);
    double cost = 0;
    for (const double value : centre) cost += kCentrePull * value * value / 2;
    const auto pull = [&](size_t i, double strength, double distance) {
      cost += strength * distance * distance / 2;
      gradient[i] += strength * distance;
    };
    for (size_t i = 0; i < weights_.size(); ++i) {
      pull(i, weights_[i].pull, parameters[i] - centre[weights_[i].family]);
      pull(i, kNegativePull, std::min(parameters[i], 0.0));
    }
    for (size_t i = weights_.size(); i < parameters.size(); ++i)
      pull(i, kBiasPullPerClass * log_priors_.size(), parameters[i]);
    return cost;
  }

  const Contests& contests_;
  std::span<const double> log_priors_;
  std::span<const Weight> weights_;
  std::vector<float> slopes_;
  double loss_ = 0;
};

// Moves `parameters` to the minimum. liblbfgs sees each of them in its own unit.
void minimise(Objective& objective, std::vector<double>& parameters, double tolerance) {
  const int count = static_cast<int>(parameters.size());
  std::vector<double> gradient(count);
  objective(parameters, gradient);
  const std::vector<double> units = objective.units();
  auto evaluate = [&](const double* scaled, double* scaled_gradient) {
    for (int i = 0; i < count; ++i) parameters[i] = scaled[i] * units[i];
    const double value = objective(parameters, gradient);
    for (int i = 0; i < count; ++i) scaled_gradient[i] = gradient[i] * units[i];
    return value;
  };
  const std::unique_ptr<double[], decltype(&lbfgs_free)> scaled(lbfgs_malloc(count), lbfgs_free);
  if (!scaled) throw std::bad_alloc();
  for (int i = 0; i < count; ++i) scaled[i] = parameters[i] / units[i];

  lbfgs_parameter_t settings;
  lbfgs_parameter_init(&settings);
  settings.m = 20;
  settings.past = 3;
  settings.delta = tolerance;
  settings.max_iterations = kMostSteps;
  settings.max_linesearch = 10;
  const auto callback = [](void* function, const double* x, double* g, int, double) {
    return (*static_cast<decltype(evaluate)*>(function))(x, g);
  };
  // Whatever stops it (the tolerance, the step limit, or rounding in a line
  // search), it leaves its best point.
  if (lbfgs(count, scaled.get(), nullptr, callback, nullptr, &evaluate, &settings) == LBFGSERR_OUTOFMEMORY) {
    throw std::bad_alloc();
  }
  evaluate(scaled.get(), gradient.data());
}

}  // namespace

double Fit::gain(const Margins& margins, double pull) const {
  const double slope = margins.dot(slopes);
  return -slope * std::abs(slope) / (2 * (margins.dot_squares(curvatures) + pull));
}

Fit fit_weights(const Contests& contests, std::span<const double> log_priors, std::span<const Weight> weights,
                std::span<double> biases, double tolerance) {
  std::vector<double> parameters;
  for (const Weight& weight : weights) parameters.push_back(*weight.value);
  parameters.insert(parameters.end(), biases.begin(), biases.end());
  Objective objective(contests, log_priors, weights);
  minimise(objective, parameters, tolerance);
  for (size_t i = 0; i < weights.size(); ++i) *weights[i].value = parameters[i];
  std::ranges::copy(std::span(parameters).subspan(weights.size()), biases.begin());
  return objective.fit();
}

}  // namespace nbayes
