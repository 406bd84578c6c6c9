#pragma once

#include <string>
#include <vector>

#include "nbayes/network/graph.h"

namespace nbayes {

/// The graph in Graphviz's language. The node `marked`, if there is one, is shaded.
std::string write_dot(const Graph& graph, const std::vector<std::string>& names, int marked = -1);

}  // namespace nbayes
