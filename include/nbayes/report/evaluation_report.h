#pragma once

#include <vector>

#include "nbayes/predict/evaluate.h"
#include "nbayes/report/output.h"

namespace nbayes {

/// One evaluation in full, or several methods side by side.
void write_evaluations(const std::vector<Evaluation>& evaluations, const Output& output);

/// The same as CSV, TSV or JSON.
void write_evaluation_data(const std::vector<Evaluation>& evaluations, const Output& output);

}  // namespace nbayes
