#pragma once

#include <vector>

#include "nbayes/learn/training_rows.h"
#include "nbayes/stats/value_summary.h"

namespace nbayes {

/// What bins, kernels and structures are learned from: one pass over the training rows, in bounded memory.
struct Overview {
  /// For each feature; empty unless its type is bins or kernel.
  std::vector<std::vector<ValueRun>> runs;

  /// An even, repeatable sample of the rows, with the columns that were asked for.
  Evidence sample;
  LabelledRows labelled;  // the sample's labels and weights
};

/// `sampled_features` ascend. Their runs come from the sample, the others' from all rows.
Overview take_overview(const Model& model, const TrainingRows& rows,
                       const std::vector<size_t>& sampled_features);

}  // namespace nbayes
