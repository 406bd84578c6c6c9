#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "nbayes/cell/string_index.h"
#include "nbayes/stats/moments.h"

namespace nbayes {

/// All that naive Bayes needs to know of a column, for each class. Two of these add up to that of
/// their rows together, which is what makes blocks, folds and `merge` work.
struct ColumnStatistics {
  StringIndex levels;                       // or words
  std::vector<std::vector<double>> counts;  // [class][level]
  std::vector<double> documents;            // [class], for text: the cells that are not missing
  std::vector<Moments> moments;             // [class], for numbers

  /// Gives `counts` a place for every level and each of `classes`.
  void fit_counts(size_t classes);

  /// A level's count over all classes.
  double total(size_t level) const;
  std::vector<double> totals() const;

  /// A class's rows in which the cell is not missing.
  double present(size_t label) const;

  Moments overall_moments() const;

  /// Adds `other`, whose class c is our class `classes[c]`, or is left out if that is negative.
  void add(const ColumnStatistics& other, std::span<const int> classes, size_t class_count);

  /// Gives each level the name that `rename` returns. Levels given one name are
  /// joined, and those given none go.
  void rename_levels(const std::function<std::optional<std::string>(std::string_view)>& rename);

  /// Keeps only the levels numbered `kept`, in byte order.
  void keep_sorted(std::vector<uint32_t> kept);
};

}  // namespace nbayes
