#pragma once

#include <limits>
#include <span>

namespace nbayes {

/// The count, mean and spread of some numbers. Centred, so a large offset costs no precision.
struct Moments {
  double count = 0;
  double mean = 0;
  double squares = 0;  // the sum of (x - mean)^2
  double min = std::numeric_limits<double>::infinity();
  double max = -std::numeric_limits<double>::infinity();

  static constexpr size_t kOverread = 8;

  static Moments of(double value, double count) {
    return count > 0 ? Moments{count, value, 0, value, value} : Moments{};
  }

  /// The moments of those `values` that are not NaN. The weights are positive, or null if all are 1.
  /// Both arrays must be readable for `kOverread` items past their end.
  static Moments of(std::span<const double> values, const double* weights);

  /// The pairwise update of Chan, Golub and LeVeque.
  void add(const Moments& other);

  bool has_spread() const { return min < max; }
  double sum() const { return count * mean; }

  /// With `sample`, divided by n - 1 where there is more than one row's weight.
  double variance(bool sample) const { return squares / (sample && count > 1 ? count - 1 : count); }

  /// The variance of one class of a column whose moments are `overall`. A variance of 0 would let one column
  /// veto a class, so a stand-in takes its place: it shrinks as equal values pile up, and it scales with the
  /// column's unit, which a fixed floor would not.
  double variance_within(const Moments& overall, bool sample) const {
    return has_spread() ? variance(sample) : overall.variance(sample) / (count + 1);
  }
};

/// The logarithm of a normal density: log_peak - ((x - mean) / width)^2, with width = sqrt(2 variance).
struct LogNormal {
  LogNormal(double centre, double spread_squared);

  double at(double x) const {
    const double distance = (x - mean) * per_width;
    return log_peak - distance * distance;
  }

  double mean;
  double variance;
  double per_width;
  double log_peak;
};

}  // namespace nbayes
