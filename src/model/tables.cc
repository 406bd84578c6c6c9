#include "nbayes/model/tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/naive_terms.h"
#include "nbayes/stats/bins.h"

namespace nbayes {
namespace {

// The weight, in rows, that Friedman, Geiger and Goldszmidt give to P(state | class).
constexpr double kRowsPerAlpha = 5;

std::vector<std::string> bin_names(const std::vector<double>& cuts) {
  if (cuts.empty()) return {"any"};
  std::vector<std::string> names = {fmt::format("<{}", cuts.front())};
  for (size_t at = 1; at < cuts.size(); ++at) names.push_back(fmt::format("{}..{}", cuts[at - 1], cuts[at]));
  names.push_back(fmt::format(">={}", cuts.back()));
  return names;
}

double row_total(const std::vector<double>& counts, size_t cell, size_t states) {
  const auto first = counts.begin() + (cell - cell % states);
  return std::accumulate(first, first + states, 0.0);
}

// The class is the last parent, so `by_class` lines up with the rows for each state of the other.
std::vector<double> shrunk_table(const std::vector<double>& counts, size_t states, double alpha,
                                 const std::vector<double>& by_class) {
  const double pull = kRowsPerAlpha * alpha;
  std::vector<double> table;
  for (size_t first = 0; first < counts.size(); first += states) {
    const double total = row_total(counts, first, states) + pull;
    for (size_t cell = first; cell < first + states; ++cell) {
      const double toward = by_class[cell % by_class.size()];
      table.push_back(total > 0 ? (counts[cell] + pull * toward) / total : toward);
    }
  }
  return table;
}

}  // namespace

std::vector<double> flattened(const std::vector<std::vector<double>>& rows) {
  std::vector<double> cells;
  for (const std::vector<double>& row : rows) cells.insert(cells.end(), row.begin(), row.end());
  return cells;
}

std::vector<double> laplace_table(const std::vector<double>& counts, size_t states, double alpha) {
  std::vector<double> overall(states);
  for (size_t cell = 0; cell < counts.size(); ++cell) overall[cell % states] += counts[cell];
  const double rows = row_total(overall, 0, states);
  std::vector<double> table;
  for (size_t first = 0; first < counts.size(); first += states) {
    const double total = row_total(counts, first, states);
    for (size_t state = 0; state < states; ++state) {
      const double share = rows > 0 ? overall[state] / rows : 1.0 / states;
      table.push_back(smoothed(counts[first + state], total, alpha, states, share));
    }
  }
  return table;
}

int TableNode::state(const Model& model, const Evidence& evidence, size_t row) const {
  const size_t position = feature.value_or(0);
  const EncodedColumn& column = evidence.columns[position];
  if (model.features[position].has_levels()) return std::max(column.levels[row], kUnobserved);
  return bin_of(cuts, column.numbers[row]);
}

void TableNode::find_states(const Model& model, const Evidence& evidence, std::vector<int>& states) const {
  const size_t position = feature.value_or(0);
  const EncodedColumn& column = evidence.columns[position];
  states.resize(evidence.rows);
  if (model.features[position].has_numbers()) return find_bins(cuts, column.numbers, states.data());
  std::ranges::transform(column.levels, states.begin(),
                         [](int level) { return std::max(level, kUnobserved); });
}

std::vector<size_t> Tables::features() const {
  std::vector<size_t> positions;
  for (const TableNode& node : nodes) {
    if (node.feature) positions.push_back(*node.feature);
  }
  return positions;
}

Network Tables::outline(const Model& model) const {
  Network network;
  for (const TableNode& node : nodes) {
    Variable& variable = network.variables.emplace_back(Variable{model.target, {}, node.parents, {}});
    if (node.feature) {
      const Feature& feature = model.features[*node.feature];
      variable.name = feature.name;
      variable.states = feature.has_levels() ? feature.levels.texts() : bin_names(node.cuts);
    } else {
      variable.states = model.classes;
    }
  }
  return network;
}

TableEstimates::TableEstimates(const Model& model, const Tables& tables)
    : tables_(tables), alpha_(model.options.alpha), network_(tables.outline(model)) {
  for (size_t at = 0; at < network_.size(); ++at) {
    const TableNode& node = tables.nodes[at];
    const size_t states = network_.states_of(at);
    const std::vector<double>& by_class = by_class_.emplace_back(
        model.options.method == Method::kTan ? laplace_table(node.counts_by_class, states, alpha_)
                                             : std::vector<double>());
    network_.variables[at].table = by_class.empty() ? laplace_table(node.counts, states, alpha_)
                                                    : shrunk_table(node.counts, states, alpha_, by_class);
  }
  Variable& target = network_.variables.back();
  if (target.parents.empty()) target.table = model.class_probabilities({});
}

std::string TableEstimates::working(int node, size_t cell) const {
  const std::vector<double>& counts = tables_.nodes[node].counts;
  const std::vector<double>& by_class = by_class_[node];
  const double total = row_total(counts, cell, network_.states_of(node));
  if (alpha_ == 0 && total == 0) return by_class.empty() ? "its share in all rows" : "its share in the class";
  if (by_class.empty() || alpha_ == 0)
    return smoothed_working(counts[cell], total, alpha_, network_.states_of(node));
  return fmt::format("({0:.10g} + {1:g} · {2:.3g}) / ({3:.10g} + {1:g})", counts[cell],
                     kRowsPerAlpha * alpha_, by_class[cell % by_class.size()], total);
}

}  // namespace nbayes
