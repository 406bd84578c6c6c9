#pragma once

#include <span>
#include <vector>

#include "nbayes/learn/contests.h"

namespace nbayes {

/// One weight to be fitted. Straying from its centre costs pull · (weight - centre)² / 2.
struct Weight {
  static constexpr size_t kNoFamily = 0;

  Margins margins;
  double* value = nullptr;  // where the fit starts, and where its result goes
  double pull = 0;
  size_t family = kNoFamily;  // a family's centre is its members' mean; without one, the centre is 0
};

/// The loss at the fitted weights, with its first and second derivatives in each contest's lead.
struct Fit {
  double loss = 0;
  std::vector<float> slopes;
  std::vector<float> curvatures;

  /// How much the loss would fall if a term with these margins were given its best weight, by one step of
  /// Newton's method. It is negated if that weight is negative.
  double gain(const Margins& margins, double pull) const;
};

/// Sets the `weights` and the classes' `biases` to minimise the loss of the `contests` plus the pulls, by
/// L-BFGS. It stops once three steps together gain less than the share `tolerance` of the loss.
Fit fit_weights(const Contests& contests, std::span<const double> log_priors, std::span<const Weight> weights,
                std::span<double> biases, double tolerance);

}  // namespace nbayes
