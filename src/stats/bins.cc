#include "nbayes/stats/bins.h"

#include <array>
#include <cmath>

namespace nbayes {
namespace {

// Binary searches that select rather than branch, since a processor cannot guess these comparisons. Several
// go side by side, so that none waits for its own last step.
template <size_t kSearches>
void search(std::span<const double> cuts, const double* values, int32_t* bins) {
  std::array<size_t, kSearches> first{};
  for (size_t left = cuts.size() + 1; left > 1; left -= left / 2) {
    const size_t half = left / 2;
#pragma GCC unroll 8
    for (size_t at = 0; at < kSearches; ++at)
      first[at] += half & -size_t{values[at] >= cuts[first[at] + half - 1]};
  }
#pragma GCC unroll 8
  for (size_t at = 0; at < kSearches; ++at)
    bins[at] = static_cast<int32_t>(first[at]) - std::isnan(values[at]);
}

}  // namespace

void find_bins(std::span<const double> cuts, std::span<const double> values, int32_t* bins) {
  size_t at = 0;
  for (; at + 8 <= values.size(); at += 8) search<8>(cuts, &values[at], bins + at);
  for (; at < values.size(); ++at) search<1>(cuts, &values[at], bins + at);
}

}  // namespace nbayes
