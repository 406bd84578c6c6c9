#include "nbayes/stats/kernel_density.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace nbayes {

double WeightedValues::total() const { return std::accumulate(weights.begin(), weights.end(), 0.0); }

double WeightedValues::quantile(double share) const {
  const auto value_of_row = [&](double row) {
    size_t at = 0;
    while (at + 1 < values.size() && row >= weights[at]) row -= weights[at++];
    return values[at];
  };
  const double position = share * (total() - 1);
  const double below = std::floor(position);
  return std::lerp(value_of_row(below), value_of_row(below + 1), position - below);
}

double WeightedValues::bandwidth(double deviation) const {
  const double range = quantile(0.75) - quantile(0.25);
  return 0.9 * (range > 0 ? std::min(deviation, range / 1.34) : deviation) *
         std::pow(std::max(total(), 1.0), -0.2);
}

KernelDensity::KernelDensity(const WeightedValues& points, double bandwidth)
    : points_(points),
      bandwidth_(bandwidth),
      log_scale_(-std::log(points.total()) - std::log(bandwidth * std::sqrt(2 * std::numbers::pi))),
      grid_step_(bandwidth / 8) {
  constexpr double kMostExactRows = 1000;
  constexpr double kMostNodes = 4096;
  constexpr double kMargin = 64;  // nodes beyond the outermost values
  if (points.total() <= kMostExactRows) return;
  grid_start_ = std::max(points.values.front() - kMargin * grid_step_,
                         points.quantile(0.5) - kMostNodes / 2 * grid_step_);
  grid_ = std::vector<std::atomic<double>>(
      static_cast<size_t>(std::min((points.values.back() - grid_start_) / grid_step_ + kMargin, kMostNodes)));
  for (std::atomic<double>& value : grid_) value.store(NAN, std::memory_order_relaxed);
}

// Summed outward from the nearest value and relative to it, so that a far x does not underflow.
double KernelDensity::exact_log_at(double x) const {
  constexpr double kNegligible = 60;
  const std::vector<double>& values = points_.values;
  const auto exponent = [&](size_t at) {
    const double distance = std::min(std::abs(x - values[at]) / bandwidth_, 1e150);
    return distance * distance / 2;
  };
  const size_t above = std::ranges::lower_bound(values, x) - values.begin();
  const double least = std::min(exponent(std::min(above, values.size() - 1)), exponent(above - (above > 0)));
  double sum = 0;
  const auto add = [&](size_t at) {
    const double excess = exponent(at) - least;
    sum += points_.weights[at] * std::exp(-excess);
    return excess < kNegligible;
  };
  for (size_t at = above; at < values.size() && add(at);) ++at;
  for (size_t at = above; at > 0 && add(at - 1);) --at;
  return log_scale_ - least + std::log(sum);
}

// Two threads may both work a value out; they store the same bits.
double KernelDensity::grid_value(size_t node) const {
  double value = grid_[node].load(std::memory_order_relaxed);
  if (std::isnan(value)) {
    value = exact_log_at(grid_start_ + node * grid_step_);
    grid_[node].store(value, std::memory_order_relaxed);
  }
  return value;
}

double KernelDensity::log_at(double x) const {
  const double position = (x - grid_start_) / grid_step_;
  if (!(position >= 1 && position + 2 < grid_.size())) return exact_log_at(x);
  // The cubic through the four nodes around x.
  const auto node = static_cast<size_t>(position);
  const double t = position - node;
  const double outer = (grid_value(node + 2) * (t + 1) - grid_value(node - 1) * (t - 2)) * t * (t - 1) / 6;
  return outer + (grid_value(node) * (t - 1) - grid_value(node + 1) * t) * (t + 1) * (t - 2) / 2;
}

}  // namespace nbayes
