#pragma once

#include <memory>
#include <string>
#include <vector>

#include "nbayes/predict/predict.h"
#include "nbayes/report/output.h"

namespace nbayes {

/// What a line of `predict` holds beside the prediction, its probability and the log scores.
struct PredictionColumns {
  bool probabilities = false;
  bool keep_all = false;
  std::vector<std::string> keep;  // names, globs or lists of them
};

/// Just the label, and an empty line for each line that has none.
std::unique_ptr<RowFormatter> make_label_formatter(const Model& model, const Output& output);

std::unique_ptr<RowFormatter> make_prediction_formatter(const Model& model, const Output& output,
                                                        const PredictionColumns& columns);

/// Writes "prediction", "log_scores" and "probabilities" of one row into the JSON object that is open.
void write_prediction(const ScoredRows& rows, size_t at, JsonWriter& json);

}  // namespace nbayes
