#pragma once

#include "nbayes/learn/labeller.h"

namespace nbayes {

/// Sets the count of labels such as NA to 0 where the other labels are numbers, and says how many rows had no
/// label. `counts` has `folds` places for each of the labeller's classes.
void drop_missing_labels(const Labeller& labeller, const std::string& target, size_t folds,
                         std::vector<double>& counts, const Notify& notify);

/// Refuses a target with one class or, unless `trusted`, one that is a measurement or an identifier.
void check_target(const Labeller& labeller, const std::string& target, size_t folds,
                  const std::vector<double>& counts, bool trusted, const Notify& notify);

}  // namespace nbayes
