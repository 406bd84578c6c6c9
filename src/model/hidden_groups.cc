#include "model/hidden_groups.h"

#include <algorithm>
#include <utility>

namespace nbayes {

HiddenGroups::HiddenGroups(const Network& network)
    : network_(network), children_(children_of(network.graph())) {}

std::vector<HiddenGroup> HiddenGroups::find(std::span<const int> states) const {
  // The tables that count are those of the observed variables and of their missing ancestors.
  enum Mark : char { kBarren, kCounts, kGrouped };
  std::vector<Mark> marks(states.size(), kBarren);
  std::vector<int> pending;
  pending.reserve(states.size());
  const auto mark_counting = [&](int variable) {
    if (std::exchange(marks[variable], kCounts) == kBarren) pending.push_back(variable);
  };
  for (size_t variable = 0; variable < states.size(); ++variable) {
    if (states[variable] != kUnobserved) mark_counting(variable);
  }
  while (!pending.empty()) {
    const int variable = pending.back();
    pending.pop_back();
    std::ranges::for_each(network_.variables[variable].parents, mark_counting);
  }

  // A group grows from a missing variable to its own and its children's
  // tables, and on to their missing parents.
  std::vector<HiddenGroup> groups;
  for (size_t first = 0; first < states.size(); ++first) {
    if (states[first] != kUnobserved || marks[first] != kCounts) continue;
    HiddenGroup& group = groups.emplace_back();
    const auto join = [&](int variable) {
      if (marks[variable] != kCounts) return;
      marks[variable] = kGrouped;
      group.tables.push_back(variable);
    };
    join(first);
    for (size_t next = 0; next < group.tables.size(); ++next) {
      const int member = group.tables[next];
      for (const int parent : network_.variables[member].parents) {
        if (states[parent] == kUnobserved) join(parent);
      }
      if (states[member] != kUnobserved) continue;
      group.hidden.push_back(member);
      std::ranges::for_each(children_[member], join);
    }
    std::ranges::sort(group.hidden);
    std::ranges::sort(group.tables);
  }
  return groups;
}

std::shared_ptr<const JunctionTree> HiddenGroups::tree_for(const HiddenGroup& group,
                                                           std::span<const int> states) const {
  constexpr size_t kMostTablesKept = 50'000;
  std::unique_lock lock(mutex_);
  if (const auto known = trees_.find(group); known != trees_.end()) return known->second;
  lock.unlock();
  auto tree = std::make_shared<const JunctionTree>(network_, SumPlan(network_, group.tables, states));
  lock.lock();
  if ((tables_kept_ += group.tables.size()) > kMostTablesKept) {
    trees_.clear();
    tables_kept_ = 0;
  }
  return trees_[group] = std::move(tree);
}

}  // namespace nbayes
