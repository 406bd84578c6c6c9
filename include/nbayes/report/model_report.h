#pragma once

#include <optional>
#include <vector>

#include "nbayes/model/scorer.h"
#include "nbayes/report/output.h"

namespace nbayes {

/// What `show` was asked for.
struct ModelView {
  std::vector<size_t> features;  // only these; empty for all
  std::optional<size_t> top;     // only so many features, and so many levels or words of each
  bool all = false;              // every feature, level and word, however many
  bool estimates = false;
};

/// What a model has learned, for a person to read.
void write_model_report(const Scorer& scorer, const ModelView& view, const Output& output);

/// The same as CSV, TSV or JSON.
void write_model_data(const Scorer& scorer, const ModelView& view, const Output& output);

}  // namespace nbayes
