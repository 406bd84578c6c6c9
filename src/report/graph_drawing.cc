#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "nbayes/io/error.h"
#include "nbayes/report/figures.h"
#include "nbayes/report/network_report.h"

namespace nbayes {
namespace {

class Drawing {
 public:
  Drawing(const ModelNetwork& source, const Screen& screen)
      : source_(source), screen_(screen), graph_(source.network.graph()), below_(graph_.size()) {}

  std::string draw() {
    size_t edges = 0;
    for (const std::vector<int>& parents : graph_) edges += parents.size();
    text_ = fmt::format("{}, {}\n", count_of(graph_.size(), "variable"), count_of(edges, "edge"));
    const int hub = source_.target;
    const bool has_hub = hub >= 0 && children_of(graph_)[hub].size() + 1 == graph_.size();
    if (has_hub) {
      for (std::vector<int>& parents : graph_) std::erase(parents, hub);
      text_ += wrapped(name(hub) + " is a parent of every other variable. The other edges:", screen_.width);
    }
    text_ += '\n';
    std::vector<int> roots = hang_nodes();
    if (has_hub) std::erase(roots, hub);
    std::vector<std::string> alone;
    const Graph children = children_of(graph_);
    for (const int root : roots) children[root].empty() ? alone.push_back(name(root)) : tops_.push_back(root);
    // Drawing a tree may put off a branch that is too deep, which adds a top.
    for (; !tops_.empty(); tops_.pop_front()) {
      const int top = tops_.front();
      text_ += "  " + name(top) +
               (graph_[top].empty() ? elsewhere(top, children[top]) : faint("  continued")) + '\n';
      draw_branches(top, "  ", 1);
    }
    if (!alone.empty())
      text_ +=
          wrapped(fmt::format("  {} {}", faint("unlinked:"), fmt::join(alone, ", ")), screen_.width, "    ");
    return text_;
  }

 private:
  std::string name(int node) const {
    return screen_.paint(node == source_.target ? Screen::Ink::kBold : Screen::Ink::kPlain,
                         fitted(source_.network.variables[node].name, screen_.width * 3 / 8));
  }
  std::string faint(std::string_view text) const { return screen_.paint(Screen::Ink::kFaint, text); }

  // Puts each node under its deepest parent, and returns the nodes that have none.
  std::vector<int> hang_nodes() {
    std::vector<int> roots;
    std::vector<size_t> depths(graph_.size());
    for (const int node : topological_order(graph_)) {
      std::vector<int>& parents = graph_[node];
      if (parents.empty()) {
        roots.push_back(node);
        continue;
      }
      const auto deepest = std::ranges::max_element(parents, {}, [&](int parent) { return depths[parent]; });
      std::rotate(parents.begin(), deepest, deepest + 1);
      depths[node] = depths[parents.front()] + 1;
      below_[parents.front()].push_back(node);
    }
    return roots;
  }

  // A root whose children all stand under other parents would otherwise look unlinked.
  std::string elsewhere(int root, const std::vector<int>& children) const {
    return below_[root].empty() ? faint("  → ") + name(children.front()) + (children.size() > 1 ? ", …" : "")
                                : "";
  }

  void draw_branches(int node, const std::string& margin, size_t depth) {
    for (const int child : below_[node]) {
      const bool is_last = child == below_[node].back();
      const std::string inner = margin + (is_last ? "   " : "│  ");
      const bool put_off = 3 * depth > screen_.width * 3 / 8 && !below_[child].empty();
      std::string line =
          faint(margin + (is_last ? "└→ " : "├→ ")) + name(child) + (put_off ? faint(" …") : "");
      for (size_t at = 1; at < graph_[child].size(); ++at) {
        const std::string other = faint("  ← ") + name(graph_[child][at]);
        if (painted_width(line + other) > screen_.width) {
          text_ += line + '\n';
          line = faint(inner + (below_[child].empty() || put_off ? " " : "│"));
        }
        line += other;
      }
      text_ += line + '\n';
      put_off ? tops_.push_back(child) : draw_branches(child, inner, depth + 1);
    }
  }

  const ModelNetwork& source_;
  const Screen& screen_;
  Graph graph_;  // with the parent that a node stands under first
  Graph below_;
  std::deque<int> tops_;
  std::string text_;
};

}  // namespace

std::string draw_graph(const ModelNetwork& source, const Screen& screen) {
  return Drawing(source, screen).draw();
}

}  // namespace nbayes
