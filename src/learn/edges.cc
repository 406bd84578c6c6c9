#include "nbayes/learn/edges.h"

#include <fmt/core.h>

#include <algorithm>

#include "nbayes/cell/names.h"

namespace nbayes {

Graph graph_of_edges(const SmallTable& edges, const std::vector<std::string>& nodes, const Model& model) {
  const NameFinder finder(nodes);
  const auto node_in = [&](const SmallTable::Line& line, size_t column) {
    const std::string& name = line.cells[column];
    if (const auto node = finder.find(name)) return static_cast<int>(*node);
    const auto position = NameFinder(model.feature_names()).find(name);
    if (!position)
      edges.fail(line, column, fmt::format("the data has no column {}.{}", quote(name), finder.advice(name)));
    const Feature& feature = model.features[position.value_or(0)];
    if (feature.type != ColumnType::kIgnore && !feature.is_scored()) {
      edges.fail(
          line, column,
          fmt::format("{} is empty or constant, so it cannot have an edge. Remove this line.", quote(name)));
    }
    edges.fail(
        line, column,
        fmt::format("{} has the type {}, and edges join only categories and bins. Change it with --type.",
                    quote(name), name_of(feature.type)));
  };
  Graph graph(nodes.size());
  for (const SmallTable::Line& line : edges.lines) {
    const int from = node_in(line, 0);
    std::vector<int>& parents = graph[node_in(line, 1)];
    if (std::ranges::count(parents, from) == 0) parents.push_back(from);
  }
  refuse_cycle(graph, nodes, edges.file);
  return graph;
}

}  // namespace nbayes
