#include "nbayes/network/graph.h"

#include <algorithm>

#include "nbayes/io/error.h"

namespace nbayes {

Graph children_of(const Graph& graph) {
  Graph children(graph.size());
  for (size_t node = 0; node < graph.size(); ++node) {
    for (const int parent : graph[node]) children[parent].push_back(node);
  }
  return children;
}

std::vector<int> topological_order(const Graph& graph) {
  const Graph children = children_of(graph);
  std::vector<size_t> parents_placed(graph.size());
  std::vector<int> order;
  for (size_t node = 0; node < graph.size(); ++node) {
    if (graph[node].empty()) order.push_back(node);
  }
  for (size_t next = 0; next < order.size(); ++next) {
    for (const int child : children[order[next]]) {
      if (++parents_placed[child] == graph[child].size()) order.push_back(child);
    }
  }
  return order;
}

void refuse_cycle(const Graph& graph, const std::vector<std::string>& names, const std::string& where) {
  std::vector<bool> placed(graph.size());
  for (const int node : topological_order(graph)) placed[node] = true;
  size_t node = std::find(placed.begin(), placed.end(), false) - placed.begin();
  if (node == graph.size()) return;

  // A node that was not placed has a parent that was not placed, so climbing comes round to a cycle.
  std::vector<int> reached_from(graph.size(), -1);
  for (bool again = false; !again;) {
    const int parent = *std::ranges::find_if(graph[node], [&](int p) { return !placed[p]; });
    again = reached_from[parent] >= 0;
    reached_from[parent] = node;
    node = parent;
  }
  std::string cycle = quote(names[node]);
  size_t next = node;
  do {
    next = reached_from[next];
    cycle += " -> " + quote(names[next]);
  } while (next != node);
  throw Error(where + ": the edges form a cycle: " + cycle + ". Remove or reverse one of them.");
}

std::vector<int> with_ancestors(const Graph& graph, std::span<const int> nodes) {
  std::vector<bool> seen(graph.size());
  std::vector<int> found;
  for (std::vector<int> pending(nodes.begin(), nodes.end()); !pending.empty();) {
    const int node = pending.back();
    pending.pop_back();
    if (seen[node]) continue;
    seen[node] = true;
    found.push_back(node);
    pending.insert(pending.end(), graph[node].begin(), graph[node].end());
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace nbayes
