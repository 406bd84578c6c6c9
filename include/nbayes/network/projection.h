#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace nbayes {

/// Pairs each cell of a table with the cell that agrees with it in a table over fewer variables. Multiplying
/// one factor into another and summing variables out are both a walk over these pairs.
class Projection {
 public:
  /// One variable of the larger table, the last changing fastest.
  struct Axis {
    size_t size;
    size_t stride;  // in the smaller table; 0 if that lacks the variable
  };

  Projection() = default;
  explicit Projection(std::span<const Axis> axes);

  /// Calls visit(cell of the larger table, cell of the smaller).
  template <typename Visit>
  void for_each(Visit visit) const {
    size_t cell = 0;
    for (const size_t outer : outer_) {
      for (const uint32_t inner : inner_) visit(cell++, outer + inner);
    }
  }

 private:
  // The offsets due to the slow axes and to the fast ones: two short lists stand for a long one.
  std::vector<uint32_t> outer_;
  std::vector<uint32_t> inner_;
};

}  // namespace nbayes
