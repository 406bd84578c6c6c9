#include <algorithm>
#include <array>
#include <numeric>

#include "nbayes/learn/structure.h"

namespace nbayes {
namespace {

// N · I(A; B | C) = N · I(A; B, C) − N · I(A; C), from counts laid out as [B][C][A].
double conditional_information(std::span<const double> counts, size_t a_states, size_t classes) {
  std::vector<double> without_b(classes * a_states);
  for (size_t first = 0; first < counts.size(); first += without_b.size()) {
    for (size_t i = 0; i < without_b.size(); ++i) without_b[i] += counts[first + i];
  }
  return information(counts, a_states) - information(without_b, a_states);
}

// A column with only a few rows to a level, such as a ticket number, seems to tell all about every other.
bool has_sparse_levels(std::span<const double> counts, size_t states) {
  constexpr size_t kManyLevels = 32;
  constexpr double kLeastRowsPerLevel = 5;
  return states > kManyLevels &&
         std::accumulate(counts.begin(), counts.end(), 0.0) < kLeastRowsPerLevel * states;
}

}  // namespace

// Prim's algorithm: each column that joins the tree offers itself as the parent of all those outside.
Graph augmenting_tree(const CodeTable& table, int target) {
  constexpr double kRoundingError = 1e-7;
  const size_t classes = table.states[target];
  JointCounter counter(table);
  const auto fits = [&](double cells) { return cells * classes <= JointCounter::kMaxCells; };
  Graph graph(table.columns.size());
  std::vector<int> outside;
  std::vector<double> best_link(graph.size(), kRoundingError);
  std::vector<double> relevance(graph.size());
  counter.set_base({&target, 1});
  for (int column = 0; column < std::ssize(graph); ++column) {
    if (column == target) continue;
    graph[column] = {target};
    if (!fits(table.states[column])) continue;
    const auto counts = counter.count_with(column);
    if (has_sparse_levels(counts, table.states[column])) continue;
    outside.push_back(column);
    relevance[column] = information(counts, classes);
  }
  while (!outside.empty()) {
    const int joined =
        *std::ranges::max_element(outside, {}, [&](int c) { return std::pair(best_link[c], relevance[c]); });
    std::erase(outside, joined);
    counter.set_base(std::array{target, joined});
    for (const int column : outside) {
      if (!fits(static_cast<double>(table.states[joined]) * table.states[column])) continue;
      const double link = conditional_information(counter.count_with(column), table.states[joined], classes);
      if (link <= best_link[column] + kRoundingError) continue;
      best_link[column] = link;
      graph[column] = {joined, target};
    }
  }
  return graph;
}

}  // namespace nbayes
