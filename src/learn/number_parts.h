#pragma once

// What one number column's summary gives. `runs` is ValueSummary::runs().

#include "nbayes/model/kernel.h"
#include "nbayes/model/tables.h"
#include "nbayes/stats/value_summary.h"

namespace nbayes {

/// The cuts that suit the model's method.
std::vector<double> choose_cuts(const Model& model, std::span<const ValueRun> runs);

/// The column in bins, with the target as its one parent.
std::shared_ptr<const Tables> fit_bins(const Model& model, size_t feature, std::span<const ValueRun> runs);

std::shared_ptr<const Kernels> fit_kernels(const Model& model, size_t feature,
                                           std::span<const ValueRun> runs);

}  // namespace nbayes
