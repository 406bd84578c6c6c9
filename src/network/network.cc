#include "nbayes/network/network.h"

namespace nbayes {

Graph Network::graph() const {
  Graph graph;
  for (const Variable& variable : variables) graph.push_back(variable.parents);
  return graph;
}

std::vector<std::string> Network::names() const {
  std::vector<std::string> names;
  names.reserve(size());
  for (const Variable& variable : variables) names.push_back(variable.name);
  return names;
}

double Network::table_cells(int variable) const {
  double cells = states_of(variable);
  for (const int parent : variables[variable].parents) cells *= states_of(parent);
  return cells;
}

std::vector<int> Network::parent_states(int variable, size_t row) const {
  const std::vector<int>& parents = variables[variable].parents;
  std::vector<int> states(parents.size());
  for (size_t i = parents.size(); i-- > 0;) {
    states[i] = row % states_of(parents[i]);
    row /= states_of(parents[i]);
  }
  return states;
}

}  // namespace nbayes
