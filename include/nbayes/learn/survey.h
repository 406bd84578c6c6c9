#pragma once

#include <optional>

#include "nbayes/learn/train.h"

namespace nbayes {

/// What one pass over the data found: each column's type, and its statistics for each class in each fold.
class Survey {
 public:
  /// `by_group` has the classes in order of appearance; its counts and
  /// statistics have `folds` places for each.
  Survey(Model by_group, size_t folds) : by_group_(std::move(by_group)), folds_(folds) {}

  /// The counted model of all rows but those of one fold.
  Model model(std::optional<size_t> without_fold = {}) const;

  /// The counted model of all rows, without a copy where there is one fold.
  Model take_model();

 private:
  Model by_group_;
  size_t folds_;
};

Survey survey(const Dataset& data, const TrainOptions& options, const FoldPlan& folds);

}  // namespace nbayes
