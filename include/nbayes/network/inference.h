#pragma once

#include <span>
#include <vector>

#include "nbayes/network/network.h"

namespace nbayes {

struct Posteriors {
  /// log P(evidence). Minus infinity means that the evidence is impossible.
  double log_evidence = 0;
  /// P(state | evidence) for each variable asked about; none if the evidence is impossible.
  std::vector<std::vector<double>> marginals;
};

/// The exact posteriors of `wanted`. `evidence` gives each variable's state or kUnobserved.
/// Throws an Error, before it takes the memory, if the part of the network that matters is too dense.
Posteriors infer(const Network& network, std::span<const int> evidence, std::span<const int> wanted);

}  // namespace nbayes
