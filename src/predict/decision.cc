#include "nbayes/predict/decision.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "nbayes/cell/names.h"
#include "nbayes/csv/small_table.h"

namespace nbayes {

void DecisionRule::decide(const Scores& posteriors, std::span<const int32_t> best,
                          std::vector<int32_t>& decisions) const {
  decisions.assign(best.begin(), best.end());
  if (!needs_probabilities()) return;
  std::vector<double> risks(posteriors.classes());
  for (size_t row = 0; row < best.size(); ++row) {
    if (best[row] == kRuledOut) continue;
    const std::span<const double> probabilities = posteriors.row(row);
    if (!costs.empty()) {
      // The expected cost of predicting c is the sum of
      // P(actual) * cost(actual, c); the defaults give 1 - P(c).
      for (size_t label = 0; label < risks.size(); ++label) risks[label] = 1 - probabilities[label];
      for (const CostChange& cost : costs) risks[cost.predicted] += probabilities[cost.actual] * cost.change;
      decisions[row] = static_cast<int32_t>(std::min_element(risks.begin(), risks.end()) - risks.begin());
    }
    if (probabilities[decisions[row]] < min_probability) decisions[row] = kAbstained;
  }
}

std::vector<DecisionRule::CostChange> read_costs(const Input& input, const Model& model,
                                                 const std::string& encoding) {
  const SmallTable table = SmallTable::read(input, {"actual", "predicted", "cost"}, encoding);
  const NameFinder classes(model.classes);
  std::vector<DecisionRule::CostChange> costs;
  std::set<std::pair<size_t, size_t>> seen;
  for (const SmallTable::Line& line : table.lines) {
    const auto label = [&](size_t column) {
      const std::string& name = line.cells[column];
      if (const auto found = classes.find(name)) return *found;
      table.fail(line, column,
                 fmt::format("the model has no class {}.{}", quote(name), classes.advice(name)));
    };
    const size_t actual = label(0);
    const size_t predicted = label(1);
    if (!seen.emplace(actual, predicted).second)
      table.fail(line, 2, "this pair of classes already has a cost. Keep one line.");
    costs.push_back({actual, predicted, table.number(line, 2) - (actual != predicted)});
  }
  return costs;
}

}  // namespace nbayes
