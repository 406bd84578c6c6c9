#include "nbayes/network/sampler.h"

#include <algorithm>

#include "nbayes/stats/bins.h"

namespace nbayes {

Sampler::Sampler(const Network& network) : network_(network), order_(topological_order(network.graph())) {
  for (const Variable& variable : network.variables) {
    std::vector<double>& sums = running_sums_.emplace_back(variable.table);
    for (size_t cell = 0; cell < sums.size(); ++cell) {
      if (cell % variable.states.size() != 0) sums[cell] += sums[cell - 1];
    }
  }
}

void Sampler::draw(std::mt19937_64& random, std::span<int> states) const {
  for (const int variable : order_) {
    const double* first = &running_sums_[variable][network_.row_start(variable, states)];
    const size_t last = network_.states_of(variable) - 1;
    states[variable] = bin_of({first, last}, draw_uniform(random) * first[last]);
  }
}

}  // namespace nbayes
