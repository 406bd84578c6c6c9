#include "nbayes/network/junction_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "nbayes/io/error.h"

namespace nbayes {
namespace {

// A probability held as its log: slow, but it cannot underflow.
struct LogNumber {
  double log = -INFINITY;

  LogNumber() = default;
  explicit LogNumber(double value) : log(std::log(value)) {}
  explicit operator double() const { return std::exp(log); }
  bool operator==(const LogNumber&) const = default;
  void operator*=(LogNumber other) { log += other.log; }
  void operator/=(LogNumber other) { log -= other.log; }
  void operator+=(LogNumber other) {
    if (other.log > log) std::swap(log, other.log);
    if (other.log != -INFINITY) log += std::log1p(std::exp(other.log - log));
  }
};

using Strides = std::vector<std::pair<int, size_t>>;  // variable, stride

// The layout of a table over `scope`, the last variable changing fastest.
Strides strides_of(const Network& network, std::span<const int> scope) {
  Strides strides;
  size_t stride = 1;
  for (size_t i = scope.size(); i-- > 0;) {
    strides.emplace_back(scope[i], stride);
    stride *= network.states_of(scope[i]);
  }
  return strides;
}

Projection project(const Network& network, const std::vector<int>& scope, const Strides& onto) {
  std::vector<Projection::Axis> axes;
  for (const int variable : scope) {
    const auto found = std::ranges::find(onto, variable, &Strides::value_type::first);
    axes.push_back({network.states_of(variable), found == onto.end() ? 0 : found->second});
  }
  return Projection(axes);
}

std::vector<int> family_of(const Network& network, int variable) {
  std::vector<int> family = network.variables[variable].parents;
  family.push_back(variable);
  return family;
}

// The position of `value` in `sorted`, or its size.
size_t position_in(const std::vector<int>& sorted, int value) {
  const auto found = std::ranges::lower_bound(sorted, value);
  return found != sorted.end() && *found == value ? found - sorted.begin() : sorted.size();
}

}  // namespace

SumPlan::SumPlan(const Network& network, std::vector<int> summed_tables, std::span<const int> states)
    : tables(std::move(summed_tables)) {
  std::vector<std::vector<int>> scopes;
  for (const int table : tables) {
    std::vector<int>& scope = scopes.emplace_back(family_of(network, table));
    std::erase_if(scope, [&](int v) { return states[v] != kUnobserved || network.states_of(v) == 1; });
    hidden.insert(hidden.end(), scope.begin(), scope.end());
  }
  std::ranges::sort(hidden);
  hidden.erase(std::unique(hidden.begin(), hidden.end()), hidden.end());
  for (std::vector<int>& scope : scopes) {
    for (int& variable : scope) variable = position_in(hidden, variable);
  }
  std::vector<size_t> sizes(hidden.size());
  std::ranges::transform(hidden, sizes.begin(), [&](int variable) { return network.states_of(variable); });
  triangulation = triangulate(sizes, scopes, kMaxJunctionTreeCells);
}

void SumPlan::refuse_if_too_dense() const {
  if (triangulation.cells <= kMaxJunctionTreeCells) return;
  throw Error(fmt::format(
      "the network is too dense for exact inference: summing over {} unobserved variables needs tables of "
      "more than {:.0f} million cells. Give the values of more variables, or use a network with fewer edges.",
      hidden.size(), kMaxJunctionTreeCells / 1e6));
}

JunctionTree::JunctionTree(const Network& network, const SumPlan& plan) : cliques_(plan.hidden.size() + 1) {
  plan.refuse_if_too_dense();
  const size_t root = plan.hidden.size();
  std::vector<std::vector<int>> scopes = plan.triangulation.cliques;
  std::vector<size_t> clique_of_hidden(root + 1, root);
  for (size_t i = 0; i < root; ++i) {
    clique_of_hidden[scopes[i][0]] = i;
    for (int& variable : scopes[i]) variable = plan.hidden[variable];
  }
  scopes.emplace_back();
  // An observed variable belongs to the root.
  const auto clique_of = [&](int variable) { return clique_of_hidden[position_in(plan.hidden, variable)]; };

  for (size_t i = 0; i < root; ++i) {
    Clique& clique = cliques_[i];
    const auto separator = std::span(scopes[i]).subspan(1);
    clique.variable = scopes[i][0];
    clique.states = network.states_of(clique.variable);
    for (const int variable : separator) clique.message_cells *= network.states_of(variable);
    clique.parent = separator.empty() ? root : clique_of(separator[0]);
    clique.from_parent = project(network, scopes[clique.parent], strides_of(network, separator));
    cliques_[i + 1].start = clique.start + clique.cells() + clique.message_cells;
  }
  // A table goes to the clique of the first of its variables to be summed out, which holds all the others.
  for (const int variable : plan.tables) {
    const Strides strides = strides_of(network, family_of(network, variable));
    Table table{network.variables[variable].table.data(), {}, {}};
    size_t home = root;
    for (const auto& [member, stride] : strides) {
      home = std::min(home, clique_of(member));
      if (clique_of(member) == root && network.states_of(member) > 1)
        table.observed.emplace_back(member, stride);
    }
    table.from_clique = project(network, scopes[home], strides);
    cliques_[home].tables.push_back(std::move(table));
  }
}

template <typename Number>
Number JunctionTree::collect(std::span<const int> states, std::vector<Number>& workspace) const {
  workspace.assign(cliques_.back().start + 1, Number(1));
  for (const Clique& clique : cliques_) {
    Number* cells = &workspace[clique.start];
    for (const Table& table : clique.tables) {
      const double* slice = table.cells;
      for (const auto& [variable, stride] : table.observed) slice += states[variable] * stride;
      table.from_clique.for_each([&](size_t cell, size_t from) { cells[cell] *= Number(slice[from]); });
    }
    if (&clique == &cliques_.back()) break;
    Number* message = cells + clique.cells();
    for (size_t i = 0; i < clique.message_cells; ++i) {
      Number sum = cells[i];
      for (size_t state = 1; state < clique.states; ++state) sum += cells[state * clique.message_cells + i];
      message[i] = sum;
    }
    Number* parent = &workspace[cliques_[clique.parent].start];
    clique.from_parent.for_each([&](size_t cell, size_t from) { parent[cell] *= message[from]; });
  }
  return workspace.back();
}

template <typename Number>
void JunctionTree::distribute(std::vector<Number>& workspace,
                              std::vector<std::vector<double>>& marginals) const {
  workspace.back() = Number(1);  // divides everything below by P(evidence)
  std::vector<Number> ratio;
  for (auto clique = cliques_.rbegin() + 1; clique != cliques_.rend(); ++clique) {
    Number* cells = &workspace[clique->start];
    const Number* message = cells + clique->cells();
    const Number* parent = &workspace[cliques_[clique->parent].start];
    ratio.assign(clique->message_cells, Number());
    clique->from_parent.for_each([&](size_t cell, size_t to) { ratio[to] += parent[cell]; });
    for (size_t i = 0; i < ratio.size(); ++i) {
      if (message[i] != Number()) ratio[i] /= message[i];
    }
    std::vector<double>& marginal = marginals[clique->variable];
    marginal.clear();
    for (size_t state = 0; state < clique->states; ++state, cells += ratio.size()) {
      Number sum{};
      for (size_t i = 0; i < ratio.size(); ++i) {
        cells[i] *= ratio[i];
        sum += cells[i];
      }
      marginal.push_back(std::min(static_cast<double>(sum), 1.0));
    }
  }
}

double JunctionTree::log_sum(std::span<const int> states, std::vector<std::vector<double>>* marginals) const {
  // Every cell is a probability, so what underflow loses is below 1e-308: nothing beside a sum of this size.
  constexpr double kSafeSum = 1e-250;
  constexpr size_t kCellsKept = 4096;
  // A small tree is summed once for each row of a table, so its workspace is kept between calls.
  thread_local std::vector<double> kept;
  std::vector<double> own;
  std::vector<double>& workspace = cliques_.back().start < kCellsKept ? kept : own;
  if (const double sum = collect(states, workspace); sum > kSafeSum) {
    if (marginals) distribute(workspace, *marginals);
    return std::log(sum);
  }
  own = std::vector<double>();
  std::vector<LogNumber> logs;
  const LogNumber sum = collect(states, logs);
  if (marginals && sum != LogNumber()) distribute(logs, *marginals);
  return sum.log;
}

}  // namespace nbayes
