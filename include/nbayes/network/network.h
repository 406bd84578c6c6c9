#pragma once

#include <span>
#include <string>
#include <vector>

#include "nbayes/network/graph.h"

namespace nbayes {

/// The state of a variable that was not observed.
constexpr int kUnobserved = -1;

/// The most probabilities that a network's tables may hold in all.
constexpr size_t kMaxNetworkCells = size_t{1} << 25;

struct Variable {
  std::string name;
  std::vector<std::string> states;
  std::vector<int> parents;
  /// P(state | parents): a row for each combination of the parents' states, the last parent changing fastest.
  std::vector<double> table;

  bool operator==(const Variable&) const = default;
};

/// A discrete Bayesian network: P(all variables) is the product of P(variable | its parents).
struct Network {
  std::vector<Variable> variables;

  size_t size() const { return variables.size(); }
  size_t states_of(int variable) const { return variables[variable].states.size(); }
  Graph graph() const;
  std::vector<std::string> names() const;

  /// How many cells the variable's table needs. A double, since it may be far too many.
  double table_cells(int variable) const;

  /// Where the table's row for the parents' states starts. `states` holds a state for every variable.
  size_t row_start(int variable, std::span<const int> states) const {
    size_t row = 0;
    for (const int parent : variables[variable].parents) row = row * states_of(parent) + states[parent];
    return row * states_of(variable);
  }

  /// The states of the variable's parents in one row of its table.
  std::vector<int> parent_states(int variable, size_t row) const;

  bool operator==(const Network&) const = default;
};

}  // namespace nbayes
