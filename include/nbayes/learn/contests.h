#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace nbayes {

/// Evenly spread numbers from 0 to 1 that follow no short cycle in the rows.
double scatter(size_t i);

/// How far one term puts each rival class ahead of the true class.
struct Margins {
  std::vector<float> values;
  std::vector<uint32_t> at{};  // the contest of each value; empty if there is a value for every contest

  /// leads += weight · margins
  void add_to(std::span<float> leads, float weight) const;

  /// Σ margin · factor
  double dot(std::span<const float> factors) const;

  /// Σ margin² · factor
  double dot_squares(std::span<const float> factors) const;
};

/// What the weights are fitted on: rows, each set against rival classes. A row's loss is
///
///   -log P(true class) = log (1 + Σ exp lead),      lead = score(rival) - score(true class)
///
/// A small problem has every row and every rival. A large one has a draw that favours doubtful rows and
/// strong rivals, each counted so as to stand for those not drawn. Contest `r · rows + i` is row i's r-th.
struct Contests {
  std::vector<uint32_t> rows;    // positions in the sample
  std::vector<uint32_t> labels;  // of each row
  std::vector<float> weights;    // of each row
  std::vector<uint32_t> rivals;  // of each contest
  std::vector<float> offsets;    // of each contest: what is added to its lead to allow for the draw

  /// How many rivals each row gets.
  static size_t rivals_among(size_t classes);

  /// Draws about `most_rows` rows, given the current `scores` at [row · classes + class].
  static Contests draw(std::vector<float> scores, std::span<const uint32_t> labels,
                       std::span<const float> weights, size_t most_rows);

  size_t size() const { return rivals.size(); }

  /// The margins of a term whose tables are `as_rival` and `as_own`, given
  /// the cell of each row of the sample.
  Margins margins(std::span<const uint32_t> cells, std::span<const float> as_rival,
                  std::span<const float> as_own, size_t classes) const;

  /// The total loss. Replaces each of the `leads` by the loss's slope in it: row weight · P(rival).
  double loss(std::span<float> leads) const;

  /// The loss's second derivative in each lead, from its `slopes`: row weight · P(rival) · (1 - P(rival)).
  std::vector<float> curvatures(std::span<const float> slopes) const;
};

}  // namespace nbayes
