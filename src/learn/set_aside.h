#pragma once

#include <optional>
#include <string_view>

#include "nbayes/cell/number.h"
#include "nbayes/io/spool.h"
#include "nbayes/stats/column_statistics.h"
#include "nbayes/stats/distinct_estimate.h"

namespace nbayes {

/// A column keeps at most this many levels unless the user says that it is categorical.
inline constexpr size_t kMostLevels = 1'000'000;

/// The cells of a column that so far are nearly all distinct. Counting them as levels would be slow and
/// most likely wasted, so they are only set aside, in case they do begin to repeat.
class SetAside {
 public:
  /// Starts from the levels counted so far.
  explicit SetAside(const ColumnStatistics& counted);

  void add(std::string_view text, uint32_t group, double weight);

  /// Call after each block. Returns the estimated share of the cells that are distinct.
  double review();

  /// False once there are too many distinct values for them ever to be levels.
  bool can_restore() const { return spool_.has_value(); }

  /// The level counts of all the cells.
  ColumnStatistics restore(size_t groups, DecimalMark mark);

 private:
  struct Entry {
    uint32_t group;
    uint32_t size;  // of the text that follows
    double weight;
  };

  DistinctEstimate distinct_;
  double cells_ = 0;
  std::string recent_;
  std::optional<Spool> spool_;
};

}  // namespace nbayes
