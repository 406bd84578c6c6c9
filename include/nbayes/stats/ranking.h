#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace nbayes {

/// How well probabilities rank the rows of one class above the rest: the area under the ROC curve.
/// Exact while few rows have been added; after that, near probabilities share a bin and count as ties.
class Ranking {
 public:
  /// The bins take about as much memory as `most_exact` rows do.
  explicit Ranking(size_t most_exact);

  /// Row i has `probabilities[i]`, and is in the class if `labels[i] == label`. No `weights` means all 1.
  void add(std::span<const double> probabilities, std::span<const int32_t> labels, int32_t label,
           std::span<const double> weights);

  /// P(a row of the class outranks another row), ties counting half. None
  /// unless there are rows of both kinds.
  std::optional<double> area() const;

 private:
  struct Row {
    double probability;
    double weight;
    bool in_class;
  };

  uint32_t place_of(const Row& row) const;

  size_t most_exact_;
  int mantissa_bits_;
  std::vector<Row> rows_;
  std::vector<double> bins_;  // in ascending order of probability: the weight outside the class, then inside
  // Rows of weight 1 are binned many at a time, since each visit brings the bins over from another core.
  std::vector<uint32_t> waiting_;
};

}  // namespace nbayes
