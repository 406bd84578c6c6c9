#pragma once

#include "nbayes/learn/training_rows.h"

namespace nbayes {

/// Adds the bins and kernels that the model's column types ask for and, for TAN and networks, the graph
/// with its tables. Those two methods turn the columns inferred to be gaussian into bins.
void fit_tables(Model& model, const TrainingRows& rows, const TrainOptions& options);

}  // namespace nbayes
