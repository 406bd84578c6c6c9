#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nbayes/stats/score_sums.h"

namespace nbayes {

/// A log score, or a probability, for each row and class. A row is padded with classes that are ruled out, so
/// that terms can add whole vectors.
class Scores {
 public:
  /// Starts every row at `log_prior`.
  void reset(size_t rows, std::span<const double> log_prior);

  size_t rows() const { return rows_; }
  size_t classes() const { return classes_; }
  size_t width() const { return padded_classes(classes_); }
  double* data() { return values_.data(); }
  std::span<double> row(size_t at) { return {values_.data() + at * width(), classes_}; }
  std::span<const double> row(size_t at) const { return {values_.data() + at * width(), classes_}; }

  /// Each row's best class, the first on a tie, or -1 if every class is ruled out.
  void find_best(std::vector<int32_t>& best) const;

  /// Bayes' rule: exp(score) over the row's sum of these. They are all 0 where `best` is -1.
  void find_probabilities(std::span<const int32_t> best, Scores& probabilities) const;

 private:
  void resize(size_t rows, size_t classes);

  size_t rows_ = 0;
  size_t classes_ = 0;
  ScoreArray values_;
};

}  // namespace nbayes
