#pragma once

// The loops that add a term to the scores of many rows, a few classes at a time.

#include <cstdint>
#include <new>
#include <span>
#include <vector>

#include "nbayes/stats/moments.h"

namespace nbayes {

/// The room that a number for each class takes in a row of scores or of a table: whole vectors of four.
constexpr size_t padded_classes(size_t classes) { return (classes + 3) / 4 * 4; }

/// Memory that starts on a cache line, so that no vector of four lies across two.
template <class T>
struct LineAllocator : std::allocator<T> {
  static T* allocate(size_t count) {
    return static_cast<T*>(operator new (count * sizeof(T), std::align_val_t{64}));
  }
  static void deallocate(T* items, size_t /*count*/) { operator delete (items, std::align_val_t{64}); }
};
using ScoreArray = std::vector<double, LineAllocator<double>>;

/// Adds `table[chosen[row]]` to each row of `scores`. The rows of both are `width`
/// wide, and `chosen` may be negative.
void add_table_rows(std::span<const int32_t> chosen, const double* table, size_t width, double* scores);

/// A normal density for each class.
class ClassNormals {
 public:
  ClassNormals() = default;
  explicit ClassNormals(const std::vector<LogNormal>& normals);

  /// Adds each class's `LogNormal::at(values[row])` to a row of `scores`, unless the value is NaN.
  void add_to(std::span<const double> values, double* scores) const;

 private:
  ScoreArray parameters_;  // a padded row of means, one of `per_width` and one of `log_peak`
};

/// Sets `best` to the place of each row's highest score, the first on a tie, or -1 if all are minus infinity.
void find_highest(const double* scores, size_t width, std::span<int32_t> best);

/// Sets each of `shares` to exp(score) over its row's sum of these. It may write up to four more.
void normalise_exps(const double* scores, size_t width, std::span<const int32_t> best, double* shares);

}  // namespace nbayes
