#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/family_scores.h"
#include "nbayes/learn/structure.h"

namespace nbayes {
namespace {

// Scores closer than this are equal but for rounding.
constexpr double kTie = 1e-6;

class TabuSearch {
 public:
  TabuSearch(const CodeTable& table, size_t max_parents)
      : scores_(table),
        rows_(table.weights.size()),
        max_parents_(max_parents),
        graph_(table.columns.size()),
        candidates_(graph_.size()),
        family_score_(graph_.size()),
        gain_(graph_.size()),
        stale_(graph_.size(), true) {
    for (int child = 0; child < size(); ++child) choose_candidates(child);
  }

  Graph run() {
    refresh();
    best_ = graph_;
    best_score_ = total();
    climb();
    // Restart round the columns until none helps, or the counting has cost a few times the first climb's.
    constexpr int kMostRestarts = 200;
    const double budget = std::max(3.0 * scores_.counted(), 5e7 / rows_);
    for (int restart = 0, idle = 0; restart < kMostRestarts && idle < size(); ++restart, ++idle) {
      if (scores_.counted() > budget) break;
      const double before = best_score_;
      restart_with_root(restart % size());
      climb();
      if (best_score_ > before) idle = -1;
    }
    return best_;
  }

 private:
  struct Move {
    int from = -1;
    int to = -1;
    bool reverses = false;  // otherwise the edge is added, or removed if it is there
    double gain = -INFINITY;
  };

  int size() const { return graph_.size(); }
  double total() const { return std::accumulate(family_score_.begin(), family_score_.end(), 0.0); }
  bool has_edge(int from, int to) const { return std::ranges::count(graph_[to], from) > 0; }

  // In a wide table, only the columns that do best alone are tried as parents.
  void choose_candidates(int child) {
    constexpr size_t kMostCandidates = 64;
    std::vector<int>& candidates = candidates_[child];
    std::vector<double> alone(size());
    for (int other = 0; other < size(); ++other) {
      if (other == child) continue;
      candidates.push_back(other);
      alone[other] = scores_.score_toggling(child, {}, other);
    }
    std::ranges::stable_sort(candidates, std::greater(), [&](int other) { return alone[other]; });
    candidates.resize(std::min(candidates.size(), kMostCandidates));
    gain_[child].assign(size(), -INFINITY);
  }

  void toggle(int from, int to) {
    if (std::erase(graph_[to], from) == 0)
      graph_[to].insert(std::ranges::lower_bound(graph_[to], from), from);
    stale_[to] = true;
  }

  void refresh() {
    for (int child = 0; child < size(); ++child) {
      if (!stale_[child]) continue;
      stale_[child] = false;
      const std::vector<int>& parents = graph_[child];
      family_score_[child] = scores_.score(child, parents);
      for (const int other : candidates_[child]) {
        const bool allowed = parents.size() < max_parents_ || has_edge(other, child);
        gain_[child][other] =
            allowed ? scores_.score_toggling(child, parents, other) - family_score_[child] : -INFINITY;
      }
    }
  }

  // Whether a path of two edges or more leads from `from` to `to`.
  bool has_detour(int from, int to) {
    seen_.assign(size(), false);
    pending_ = graph_[to];
    std::erase(pending_, from);
    while (!pending_.empty()) {
      const int node = pending_.back();
      pending_.pop_back();
      if (node == from) return true;
      if (seen_[node]) continue;
      seen_[node] = true;
      pending_.insert(pending_.end(), graph_[node].begin(), graph_[node].end());
    }
    return false;
  }

  bool makes_cycle(const Move& move) {
    if (move.reverses) return has_detour(move.from, move.to);
    return !has_edge(move.from, move.to) && (has_edge(move.to, move.from) || has_detour(move.to, move.from));
  }

  // The best move, even if it lowers the score. A pair changed lately is tabu, unless it gives a new record.
  Move best_move(const std::vector<std::pair<int, int>>& tabu) {
    const double record_gain = best_score_ - total() + kTie;
    Move best;
    const auto consider = [&](const Move& move) {
      if (move.gain <= best.gain + kTie) return;
      const std::pair<int, int> pair = std::minmax(move.from, move.to);
      if (move.gain <= record_gain && std::ranges::count(tabu, pair) > 0) return;
      if (!makes_cycle(move)) best = move;
    };
    for (int to = 0; to < size(); ++to) {
      for (const int from : candidates_[to]) consider({from, to, false, gain_[to][from]});
      for (const int from : graph_[to]) consider({from, to, true, gain_[to][from] + gain_[from][to]});
    }
    return best;
  }

  void climb() {
    constexpr size_t kTenure = 10;
    constexpr int kPatience = 15;
    std::vector<std::pair<int, int>> tabu;
    double peak = total();
    for (int idle = 0; idle < kPatience; ++idle) {
      const Move move = best_move(tabu);
      if (move.from < 0) return;
      toggle(move.from, move.to);
      if (move.reverses) toggle(move.to, move.from);
      refresh();
      if (tabu.size() == kTenure) tabu.erase(tabu.begin());
      tabu.emplace_back(std::minmax(move.from, move.to));
      if (total() > peak + kTie) {
        peak = total();
        idle = -1;
      }
      if (total() > best_score_ + kTie) {
        best_score_ = total();
        best_ = graph_;
      }
    }
  }

  // Edges that point the wrong way hold each other in place, and no single move frees them. So go back to
  // the best graph, cut the edges into the parents of `root`, and turn round the edges into `root` itself.
  void restart_with_root(int root) {
    for (int child = 0; child < size(); ++child) stale_[child] = graph_[child] != best_[child];
    graph_ = best_;
    for (const int parent : best_[root]) {
      for (const int grandparent : best_[parent]) toggle(grandparent, parent);
      toggle(parent, root);
    }
    refresh();
    for (const int parent : best_[root]) {
      if (gain_[parent][root] > -INFINITY) toggle(root, parent);
    }
    refresh();
  }

  FamilyScores scores_;
  size_t rows_;
  size_t max_parents_;
  Graph graph_;
  Graph candidates_;
  std::vector<double> family_score_;
  // [to][from]: of adding that edge, or of removing it if it is there.
  std::vector<std::vector<double>> gain_;
  std::vector<bool> stale_;  // the parents have changed since the gains were found
  Graph best_;
  double best_score_ = 0;
  std::vector<bool> seen_;
  std::vector<int> pending_;
};

}  // namespace

Graph search_structure(const CodeTable& table, size_t max_parents) {
  return TabuSearch(table, max_parents).run();
}

}  // namespace nbayes
