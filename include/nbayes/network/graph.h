#pragma once

#include <span>
#include <string>
#include <vector>

namespace nbayes {

/// A directed graph: the parents of each node.
using Graph = std::vector<std::vector<int>>;

Graph children_of(const Graph& graph);

/// Every node after its parents. Nodes on or below a cycle are left out.
std::vector<int> topological_order(const Graph& graph);

/// Throws an Error that starts with `where` and names the nodes of a cycle, if there is one.
void refuse_cycle(const Graph& graph, const std::vector<std::string>& names, const std::string& where);

/// `nodes` and all their ancestors, in ascending order.
std::vector<int> with_ancestors(const Graph& graph, std::span<const int> nodes);

}  // namespace nbayes
