#include "nbayes/network/dot.h"

#include <fmt/core.h>

#include "nbayes/io/error.h"

namespace nbayes {
namespace {

// Graphviz reads backslash sequences and HTML entities in a label.
std::string label_of(const std::string& name) {
  std::string label;
  for (const char c : printable(name)) {
    if (c == '"' || c == '\\') label += '\\';
    label += c;
    if (c == '&') label += "amp;";
  }
  return label;
}

}  // namespace

std::string write_dot(const Graph& graph, const std::vector<std::string>& names, int marked) {
  std::string text = "digraph network {\n";
  for (int node = 0; node < std::ssize(graph); ++node) {
    text += fmt::format("  n{} [label=\"{}\"{}];\n", node, label_of(names[node]),
                        node == marked ? ", style=filled" : "");
  }
  for (size_t node = 0; node < graph.size(); ++node) {
    for (const int parent : graph[node]) text += fmt::format("  n{} -> n{};\n", parent, node);
  }
  return text + "}\n";
}

}  // namespace nbayes
