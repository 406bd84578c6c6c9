#pragma once

#include "nbayes/learn/training_rows.h"
#include "nbayes/model/model.h"

namespace nbayes {

/// Gives a counted model the weighted terms that score all its features.
///
/// One pass draws a bounded sample, from which the bins and the terms are chosen. If the sample is not the
/// whole table, another pass counts every row into the terms. The weights are then fitted on the sample.
void fit_weighted(Model& model, const TrainingRows& rows);

}  // namespace nbayes
