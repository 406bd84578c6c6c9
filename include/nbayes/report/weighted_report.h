#pragma once

#include "nbayes/report/model_report.h"

namespace nbayes {

/// A weighted model for a person to read: its biases, then its terms from the strongest down.
void write_weighted_report(const Scorer& scorer, const ModelView& view, const Output& output);

}  // namespace nbayes
