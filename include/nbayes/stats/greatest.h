#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace nbayes {

/// The positions of the greatest `most` of `sizes`: the greatest first, and
/// the earlier of two that are equal.
inline std::vector<size_t> greatest(const std::vector<double>& sizes, size_t most) {
  std::vector<size_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  const auto end = order.begin() + static_cast<ptrdiff_t>(std::min(most, order.size()));
  std::ranges::partial_sort(order, end, {}, [&](size_t at) { return std::pair(-sizes[at], at); });
  order.erase(end, order.end());
  return order;
}

}  // namespace nbayes
