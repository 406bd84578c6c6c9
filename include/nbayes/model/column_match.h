#pragma once

#include <mutex>

#include "nbayes/cell/names.h"
#include "nbayes/csv/table_reader.h"
#include "nbayes/model/evidence.h"
#include "nbayes/model/model.h"

namespace nbayes {

/// The columns of a file that a model's features are in.
class ColumnMatch {
 public:
  /// A scored feature without a column is an error, unless `absent_is_missing`.
  ColumnMatch(const Model& model, const TableReader& table, bool absent_is_missing = false);

  /// `options`, with what the model knows that helps to read a file for it.
  static ReadOptions read_options(const Model& model, ReadOptions options, bool with_target = false);

  const Model& model() const { return model_; }
  const TableReader& table() const { return table_; }
  std::optional<size_t> column_of(size_t feature) const { return columns_[feature]; }
  bool is_scored(size_t feature) const { return scored_[feature]; }

  /// The column of a name that is no feature's, such as the target's.
  std::optional<size_t> find_other(const std::string& name) const;

  /// The one level of `feature` that differs from `level` only in case or width, if there is just one.
  int32_t find_folded(size_t feature, std::string_view level) const;

 private:
  struct FoldedLevels {
    std::once_flag made;
    StringIndex texts;
    std::vector<int32_t> levels;
  };

  std::optional<size_t> find(const NameFinder& columns, const std::string& name) const;

  const Model& model_;
  const TableReader& table_;
  std::vector<std::optional<size_t>> columns_;
  std::vector<bool> scored_;
  mutable std::vector<FoldedLevels> folded_;
};

}  // namespace nbayes
