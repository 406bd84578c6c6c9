#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "nbayes/network/network.h"

namespace nbayes {

/// A number in [0, 1). Unlike the standard distributions, it is the same with every C++ library.
inline double draw_uniform(std::mt19937_64& random) { return (random() >> 11) * 0x1p-53; }

/// Draws rows from a network: each variable from its table, after its parents.
class Sampler {
 public:
  /// `network` must outlive the sampler.
  explicit Sampler(const Network& network);

  /// Sets a state for every variable.
  void draw(std::mt19937_64& random, std::span<int> states) const;

 private:
  const Network& network_;
  std::vector<int> order_;
  std::vector<std::vector<double>> running_sums_;  // along each row of each table
};

}  // namespace nbayes
