#include "nbayes/network/triangulation.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <set>
#include <tuple>

namespace nbayes {
namespace {

// One run of the greedy rule: sum out the variable that links the fewest neighbours not yet linked, each
// link counting as the product of its ends' sizes (weighted min-fill).
class GreedyElimination {
 public:
  // Each variable's fill is multiplied by its `bias`, so that runs can differ.
  GreedyElimination(const std::vector<size_t>& sizes, const std::vector<std::vector<int>>& scopes,
                    const std::vector<double>& bias, double max_cells)
      : sizes_(sizes), bias_(bias), max_cells_(max_cells), neighbours_(sizes.size()), costs_(sizes.size()) {
    for (const std::vector<int>& scope : scopes) link_all(scope);
    for (size_t variable = 0; variable < sizes.size(); ++variable) stale_.push_back(variable);
  }

  Triangulation run() {
    Triangulation result;
    std::vector<size_t> step_of(sizes_.size());
    for (size_t step = 0; step < sizes_.size(); ++step) {
      refresh_costs();
      const auto [fill, cells, variable] = queue_.extract(queue_.begin()).value();
      result.cells += cells;
      if (result.cells > max_cells_) return {{}, INFINITY};
      step_of[variable] = step;
      result.cliques.push_back(eliminate(variable));
    }
    for (std::vector<int>& clique : result.cliques) {
      std::ranges::sort(clique, {}, [&](int variable) { return step_of[variable]; });
    }
    return result;
  }

 private:
  using Cost = std::tuple<double, double, int>;  // fill, the clique's cells, the variable

  bool linked(int a, int b) const { return std::ranges::binary_search(neighbours_[a], b); }

  void link(int a, int b) {
    if (neighbours_[a].size() > neighbours_[b].size()) std::swap(a, b);
    for (const int other : neighbours_[a]) {
      if (linked(b, other)) stale_.push_back(other);
    }
    neighbours_[a].insert(std::ranges::lower_bound(neighbours_[a], b), b);
    neighbours_[b].insert(std::ranges::lower_bound(neighbours_[b], a), a);
  }

  void link_all(const std::vector<int>& variables) {
    for (const int a : variables) {
      for (const int b : variables) {
        if (a < b && !linked(a, b)) link(a, b);
      }
    }
  }

  Cost cost_of(int variable) const {
    double cells = sizes_[variable];
    for (const int other : neighbours_[variable]) {
      cells *= sizes_[other];
      if (cells > max_cells_) return {INFINITY, INFINITY, variable};
    }
    double fill = 0;
    for (const int a : neighbours_[variable]) {
      for (const int b : neighbours_[variable]) {
        if (a < b && !linked(a, b)) fill += sizes_[a] * sizes_[b];
      }
    }
    return {fill * bias_[variable], cells, variable};
  }

  void refresh_costs() {
    std::ranges::sort(stale_);
    stale_.erase(std::unique(stale_.begin(), stale_.end()), stale_.end());
    for (const int variable : stale_) {
      queue_.erase(costs_[variable]);
      queue_.insert(costs_[variable] = cost_of(variable));
    }
    stale_.clear();
  }

  std::vector<int> eliminate(int variable) {
    std::vector<int> clique = std::move(neighbours_[variable]);
    for (const int other : clique) {
      neighbours_[other].erase(std::ranges::lower_bound(neighbours_[other], variable));
      stale_.push_back(other);
    }
    link_all(clique);
    clique.push_back(variable);
    return clique;
  }

  const std::vector<size_t>& sizes_;
  const std::vector<double>& bias_;
  double max_cells_;
  std::vector<std::vector<int>> neighbours_;  // sorted
  std::vector<Cost> costs_;
  std::set<Cost> queue_;
  std::vector<int> stale_;  // variables whose cost may have changed
};

}  // namespace

Triangulation triangulate(const std::vector<size_t>& sizes, const std::vector<std::vector<int>>& scopes,
                          double max_cells) {
  // Runs with other biases often halve the tables. Try them while that is cheap beside filling the tables.
  constexpr int kMostRuns = 32;
  const double cells_per_run = 4000.0 * sizes.size();
  std::vector<double> bias(sizes.size(), 1);
  Triangulation best = GreedyElimination(sizes, scopes, bias, max_cells).run();
  std::minstd_rand random;
  for (int run = 1; run < kMostRuns && run * cells_per_run < std::min(best.cells, max_cells); ++run) {
    for (double& factor : bias) factor = 1 + random() % 1024 / 1024.0;
    Triangulation other = GreedyElimination(sizes, scopes, bias, std::min(best.cells, max_cells)).run();
    if (other.cells < best.cells) best = std::move(other);
  }
  return best;
}

}  // namespace nbayes
