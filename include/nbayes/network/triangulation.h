#pragma once

#include <cstddef>
#include <vector>

namespace nbayes {

/// An order in which to sum variables out, as the clique that each step forms.
struct Triangulation {
  /// The variable summed out, then its neighbours at that moment, in the order in which they go later.
  std::vector<std::vector<int>> cliques;
  /// The cells of all the cliques' tables; infinite if the search gave up.
  double cells = 0;
};

/// Looks for an order with small cliques. Variable v has `sizes[v]` states, at least 2, and the members of
/// each of `scopes` share a table. Gives up on orders that need more than `max_cells`.
Triangulation triangulate(const std::vector<size_t>& sizes, const std::vector<std::vector<int>>& scopes,
                          double max_cells);

}  // namespace nbayes
