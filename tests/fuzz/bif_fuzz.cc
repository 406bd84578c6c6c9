// Any bytes are refused with an Error, or give a network that can be queried, sampled and written back.

#include "nbayes/network/bif.h"

#include <cmath>
#include <cstdlib>
#include <numeric>

#include "nbayes/io/error.h"
#include "nbayes/network/inference.h"
#include "nbayes/network/sampler.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace nbayes;
  Network network;
  try {
    network = read_bif({reinterpret_cast<const char*>(data), size}, "input");
  } catch (const Error&) {
    return 0;
  }
  double cells = 1;
  for (const Variable& variable : network.variables) cells *= variable.states.size();
  if (cells > 1e5) return 0;  // only slow

  const Network again = read_bif(write_bif(network), "output");
  if (again.names() != network.names() || again.graph() != network.graph()) std::abort();

  std::vector<int> evidence(network.size());
  std::mt19937_64 random(size);
  Sampler(network).draw(random, evidence);
  for (size_t i = 0; i < evidence.size(); i += 2) evidence[i] = kUnobserved;
  std::vector<int> all(network.size());
  std::iota(all.begin(), all.end(), 0);
  const Posteriors posteriors = infer(network, evidence, all);
  if (!std::isfinite(posteriors.log_evidence)) std::abort();  // what was drawn is possible
  for (const std::vector<double>& marginal : posteriors.marginals) {
    if (!(std::abs(std::accumulate(marginal.begin(), marginal.end(), 0.0) - 1) < 1e-9)) std::abort();
  }
  return 0;
}
