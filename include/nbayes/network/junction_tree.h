#pragma once

#include <span>
#include <vector>

#include "nbayes/network/network.h"
#include "nbayes/network/projection.h"
#include "nbayes/network/triangulation.h"

namespace nbayes {

/// The most cells that a junction tree's cliques may hold in all, at 8 bytes each.
constexpr double kMaxJunctionTreeCells = 1 << 27;

/// How to sum the product of some of a network's tables over their unobserved variables.
/// Making a plan takes no memory for tables, so it tells the cost beforehand.
struct SumPlan {
  /// `states` gives each variable's state or kUnobserved; the plan depends only on which are observed.
  SumPlan(const Network& network, std::vector<int> tables, std::span<const int> states);

  /// Throws an Error if the cliques would pass kMaxJunctionTreeCells.
  void refuse_if_too_dense() const;

  std::vector<int> tables;  // by variable
  std::vector<int> hidden;  // the variables summed over, ascending; the triangulation refers to these
  Triangulation triangulation;
};

/// Exact inference by passing messages between cliques (the Hugin scheme).
///
/// There is a clique for each hidden variable. On the way up, a clique multiplies its tables and its
/// children's messages, and sums its own variable out; what is left is its message. On the way down it is
/// rescaled to agree with its parent, and then holds P(its variables, evidence).
class JunctionTree {
 public:
  /// `network` must outlive the tree.
  JunctionTree(const Network& network, const SumPlan& plan);

  /// The log of the sum, for any states of the variables that the plan took as observed. It never underflows.
  /// With `marginals`, also sets (*marginals)[v] to P(v | evidence) for each hidden v, unless the sum is 0.
  double log_sum(std::span<const int> states, std::vector<std::vector<double>>* marginals = nullptr) const;

 private:
  struct Table {
    const double* cells = nullptr;
    std::vector<std::pair<int, size_t>> observed;  // variable, stride
    Projection from_clique;
  };
  struct Clique {
    int variable = kUnobserved;  // the slowest axis; none for the root, which has one cell
    size_t states = 1;
    size_t message_cells = 1;
    size_t start = 0;  // of the cells in the workspace; the message follows them
    size_t parent = 0;
    Projection from_parent;
    std::vector<Table> tables;

    size_t cells() const { return states * message_cells; }
  };

  template <typename Number>
  Number collect(std::span<const int> states, std::vector<Number>& workspace) const;
  template <typename Number>
  void distribute(std::vector<Number>& workspace, std::vector<std::vector<double>>& marginals) const;

  std::vector<Clique> cliques_;  // children before parents, the root last
};

}  // namespace nbayes
