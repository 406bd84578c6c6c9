#pragma once

#include <memory>

#include "nbayes/predict/explanation.h"
#include "nbayes/report/output.h"

namespace nbayes {

/// What `explain` was asked for. `with_working` gives the steps in place of the table.
struct ExplanationView : ExplainOptions {
  bool all = false;           // every class and word, however many
  bool numbers_rows = false;  // JSON says which row it is about
};

std::unique_ptr<RowFormatter> make_explanation_formatter(const Scorer& scorer, const Output& output,
                                                         const ExplanationView& view);

}  // namespace nbayes
