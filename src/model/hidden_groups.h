#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "nbayes/network/junction_tree.h"

namespace nbayes {

/// Missing variables that must be summed out together, and the tables that mention them.
struct HiddenGroup {
  std::vector<int> hidden;  // ascending
  std::vector<int> tables;  // ascending

  auto operator<=>(const HiddenGroup&) const = default;
};

/// Sums the missing values of rows out of a network. Any number of threads may share it.
class HiddenGroups {
 public:
  /// `network` must outlive this.
  explicit HiddenGroups(const Network& network);

  /// The groups of one row. A missing variable with nothing observed below it sums to 1 and is in none.
  std::vector<HiddenGroup> find(std::span<const int> states) const;

  /// The tree that sums a group of the row `states`. It is kept for later rows with the same group.
  std::shared_ptr<const JunctionTree> tree_for(const HiddenGroup& group, std::span<const int> states) const;

 private:
  const Network& network_;
  Graph children_;
  mutable std::mutex mutex_;
  mutable size_t tables_kept_ = 0;
  mutable std::map<HiddenGroup, std::shared_ptr<const JunctionTree>> trees_;
};

}  // namespace nbayes
