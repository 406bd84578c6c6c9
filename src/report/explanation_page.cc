#include "report/explanation_page.h"

#include <fmt/core.h>

#include "nbayes/report/figures.h"

namespace nbayes {

std::string explanation_page(const ExplainedRow& row, Explanation explanation) {
  const Model& model = row.scorer.model();
  explanation.split_texts(row.view.top.value_or(10));
  return fmt::format("Row {}: {} = {}\n\n", explanation.number, fitted(model.target, 24),
                     explanation.is_decided ? fitted(model.classes[explanation.winner()], 24) : "?") +
         explanation_table(row, explanation);
}

}  // namespace nbayes
