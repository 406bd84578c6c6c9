#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "nbayes/model/evidence.h"
#include "nbayes/model/model.h"
#include "nbayes/network/network.h"

namespace nbayes {

class JsonValue;

/// A feature, or the target, as a variable with a few states.
struct TableNode {
  std::optional<size_t> feature;  // none for the target
  std::vector<double> cuts;       // of a number's bins
  std::vector<int> parents;       // positions among the nodes
  /// Of the rows that have the node and all its parents, laid out as Variable::table.
  std::vector<double> counts;
  /// A feature's counts by class alone, unless the target is its one parent and so `counts` are just that.
  std::vector<double> counts_by_class;

  /// A feature's state in one row: kUnobserved if the value is missing or was never seen.
  int state(const Model& model, const Evidence& evidence, size_t row) const;
  /// The same for every row.
  void find_states(const Model& model, const Evidence& evidence, std::vector<int>& states) const;
};

/// Moves each row's cell in a table on by its state of one more variable. A negative cell or state gives -1.
inline void add_to_cells(std::span<int> cells, std::span<const int> states, int stride) {
  for (size_t row = 0; row < cells.size(); ++row)
    cells[row] = (cells[row] | states[row]) < 0 ? -1 : cells[row] + states[row] * stride;
}

/// Counted probability tables over a graph: one binned number, a tree-augmented model or a whole network.
struct Tables : FittedPart {
  static constexpr std::string_view kKind = "tables";

  /// The target is the last. Unless it has parents it has no counts here, since the prior stands for them.
  std::vector<TableNode> nodes;
  /// Set if the graph was searched for.
  std::optional<size_t> max_parents;

  int target() const { return static_cast<int>(nodes.size()) - 1; }

  const std::vector<double>& counts_by_class(int node) const {
    return nodes[node].counts_by_class.empty() ? nodes[node].counts : nodes[node].counts_by_class;
  }

  /// The variables, their states and their parents, with empty tables.
  Network outline(const Model& model) const;

  std::string_view kind() const override { return kKind; }
  std::vector<size_t> features() const override;
  void write(const Model& model, JsonWriter& json) const override;
  std::unique_ptr<Term> make_term(const Model& model) const override;

  static std::shared_ptr<const FittedPart> read(const JsonValue& json, const Model& model);
};

/// The rows of a table one after another.
std::vector<double> flattened(const std::vector<std::vector<double>>& rows);

/// Rows of `states` counts each, smoothed by `alpha`. With alpha 0, an empty
/// row takes the shares of all rows.
std::vector<double> laplace_table(const std::vector<double>& counts, size_t states, double alpha);

/// The probabilities that the counts give.
///
///   P(state | parents)       = (count + α) / (the row's count + α · states)
///   P(state | parent, class) = (count + 5α · P(state | class)) / (the row's count + 5α)      in TAN
class TableEstimates {
 public:
  /// `tables` must outlive this.
  TableEstimates(const Model& model, const Tables& tables);

  const Network& network() const { return network_; }

  /// One cell of a node's table as a formula with its numbers filled in.
  std::string working(int node, size_t cell) const;

 private:
  const Tables& tables_;
  double alpha_;
  Network network_;
  std::vector<std::vector<double>> by_class_;  // P(state | class), for the nodes that are smoothed toward it
};

}  // namespace nbayes
