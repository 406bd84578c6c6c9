#pragma once

#include <cmath>
#include <cstdlib>

#include "nbayes/model/model_file.h"
#include "nbayes/predict/predict.h"

namespace nbayes {

/// Scores and itemizes every row, and aborts on a score that is NaN or plus infinity.
inline void predict_all(const Model& model, const Dataset& data) try {
  struct Checker : RowFormatter {
    explicit Checker(const Model& model) : scorer(model) {}
    void format(const ScoredRows& rows, std::string& /*out*/) const override {
      for (size_t at = 0; at < rows.rows.size(); ++at) {
        scorer.itemize(rows.evidence, at, at == 0);
        for (const double score : rows.scores.row(at)) {
          if (!(score < HUGE_VAL)) std::abort();
        }
      }
    }
    void write(std::string_view /*text*/) override {}
    size_t bytes_per_row() const override { return 0; }

    Scorer scorer;
  };
  Checker checker(model);
  checker.scorer.describe();
  predict(checker.scorer, data, {}, checker);
} catch (const Error&) {
  return;
}

}  // namespace nbayes
