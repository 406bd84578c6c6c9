#pragma once

#include <span>
#include <vector>

#include "nbayes/stats/value_summary.h"

namespace nbayes {

/// Supervised bins (Fayyad and Irani, 1993): split where the class entropy falls most, and go on while a
/// split saves more bits than it takes to describe. The best splits are made first, up to `max_bins`.
/// `runs` is ValueSummary::runs(). The cuts ascend; there are none if the column tells nothing of the class.
std::vector<double> mdl_cuts(std::span<const ValueRun> runs, size_t max_bins);

}  // namespace nbayes
