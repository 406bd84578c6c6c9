#pragma once

#include <span>
#include <vector>

#include "nbayes/stats/value_summary.h"

namespace nbayes {

/// Supervised bins (Fayyad and Irani, 1993): split where the class entropy falls most, and go on while a
/// split saves more bits than it takes to describe. The best splits are made first, up to `max_bins`.
/// `runs` is ValueSummary::runs(). The cuts ascend; there are none if the column tells nothing of the class.
std::vector<double> mdl_cuts(std::span<const ValueRun> runs, size_t max_bins);

/// Bin i holds cuts[i - 1] <= value < cuts[i].
inline size_t bin_of(std::span<const double> cuts, double value) {
  if (cuts.empty()) return 0;
  // A binary search that selects rather than branches: the processor cannot guess these comparisons.
  size_t first = 0;
  for (size_t size = cuts.size(); size > 1; size -= size / 2) {
    first += (cuts[first + size / 2] <= value) * (size / 2);
  }
  return first + (cuts[first] <= value);
}

}  // namespace nbayes
