#pragma once

#include "nbayes/learn/joint_counter.h"
#include "nbayes/network/graph.h"

namespace nbayes {

/// Tree-augmented naive Bayes (Friedman, Geiger and Goldszmidt, 1997). Every column but `target` gets
/// `target` as its last parent, after at most one other: its neighbour in the maximum spanning tree on
/// I(A; B | target), rooted at the column that tells most about the target.
Graph augmenting_tree(const CodeTable& table, int target);

/// A graph with a high BIC, log P(rows | graph) − ½ · parameters · log(rows), by tabu search with restarts.
Graph search_structure(const CodeTable& table, size_t max_parents);

}  // namespace nbayes
