#include "nbayes/network/inference.h"

#include <algorithm>
#include <cmath>

#include "nbayes/network/junction_tree.h"

namespace nbayes {
namespace {

// A variable with nothing observed or wanted below it sums to 1, so only ancestors need a place in the tree.
class Planner {
 public:
  Planner(const Network& network, std::span<const int> evidence)
      : network_(network), evidence_(evidence), graph_(network.graph()) {
    for (size_t variable = 0; variable < network.size(); ++variable) {
      if (evidence[variable] != kUnobserved) observed_.push_back(variable);
    }
  }

  // One tree usually serves best. In a dense network, a tree for each lowest variable can be far smaller.
  std::vector<SumPlan> plans_for(std::span<const int> wanted) const {
    constexpr double kCellsPerVariablePlanned = 300;
    SumPlan whole = plan_for(wanted);
    std::vector<bool> pending(network_.size());
    for (const int variable : wanted) pending[variable] = true;
    std::vector<SumPlan> parts;
    double cost = 0;
    std::vector<int> lowest_first = topological_order(graph_);
    std::ranges::reverse(lowest_first);
    for (const int variable : lowest_first) {
      if (!pending[variable]) continue;
      const SumPlan& part = parts.emplace_back(plan_for({&variable, 1}));
      for (const int covered : part.tables) pending[covered] = false;
      cost += part.triangulation.cells + kCellsPerVariablePlanned * part.tables.size();
      if (cost >= whole.triangulation.cells) return {std::move(whole)};
    }
    return parts.empty() ? std::vector{std::move(whole)} : parts;
  }

 private:
  SumPlan plan_for(std::span<const int> wanted) const {
    std::vector<int> needed = observed_;
    needed.insert(needed.end(), wanted.begin(), wanted.end());
    return {network_, with_ancestors(graph_, needed), evidence_};
  }

  const Network& network_;
  std::span<const int> evidence_;
  Graph graph_;
  std::vector<int> observed_;
};

}  // namespace

Posteriors infer(const Network& network, std::span<const int> evidence, std::span<const int> wanted) {
  Posteriors posteriors;
  std::vector<std::vector<double>> marginals(network.size());
  for (const SumPlan& plan : Planner(network, evidence).plans_for(wanted)) {
    posteriors.log_evidence = std::min(JunctionTree(network, plan).log_sum(evidence, &marginals), 0.0);
    if (posteriors.log_evidence == -INFINITY) return posteriors;
  }
  if (std::ranges::count(evidence, kUnobserved) == std::ssize(evidence)) posteriors.log_evidence = 0;
  for (const int variable : wanted) {
    std::vector<double>& marginal = posteriors.marginals.emplace_back(marginals[variable]);
    if (!marginal.empty()) continue;
    marginal.resize(network.states_of(variable));  // it was observed, or has only one state
    marginal[std::max(evidence[variable], 0)] = 1;
  }
  return posteriors;
}

}  // namespace nbayes
