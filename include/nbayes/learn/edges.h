#pragma once

#include <optional>

#include "nbayes/csv/small_table.h"
#include "nbayes/model/model.h"
#include "nbayes/network/graph.h"

namespace nbayes {

/// How `--method network` gets its graph.
struct StructureOptions {
  size_t max_parents = 4;
  std::optional<SmallTable> edges;  // from,to; given instead of searching
};

/// The graph that `edges` draw over `nodes`, which are named as the model's columns are.
Graph graph_of_edges(const SmallTable& edges, const std::vector<std::string>& nodes, const Model& model);

}  // namespace nbayes
