#pragma once

#include <atomic>
#include <span>
#include <vector>

namespace nbayes {

/// Distinct values in ascending order, each with a positive weight.
struct WeightedValues {
  std::vector<double> values;
  std::vector<double> weights;

  double total() const;

  /// As if each value were repeated as often as its weight says, interpolating between neighbours.
  double quantile(double share) const;

  /// Silverman's rule of thumb, 0.9 · min(deviation, interquartile range / 1.34) · n^(−1/5).
  double bandwidth(double deviation) const;
};

/// The mean of normal densities, one around each value, whose deviation is the bandwidth.
class KernelDensity {
 public:
  /// `points` must outlive this, and not be empty.
  KernelDensity(const WeightedValues& points, double bandwidth);

  /// Exact for up to 1,000 rows. For more it is interpolated, where the values are dense, on a grid of an
  /// eighth of the bandwidth. Any number of threads may call it.
  double log_at(double x) const;

 private:
  double exact_log_at(double x) const;
  double grid_value(size_t node) const;

  const WeightedValues& points_;
  double bandwidth_;
  double log_scale_;
  double grid_start_ = 0;
  double grid_step_;
  mutable std::vector<std::atomic<double>> grid_;  // NaN until first needed
};

}  // namespace nbayes
