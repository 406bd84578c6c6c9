#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "nbayes/cell/string_index.h"
#include "nbayes/model/coding.h"

// The terms of the weighted method. Each is a table of counts by class over one to five columns, and says
//
//   log (observed + k) / (expected + k),      k = kPseudoRows · P(class)
//
// where `observed` counts the class's training rows in a cell. For one column, `expected` is what the count
// would be if the column said nothing of the class, so the term is a smoothed log P(x | class) / P(x). For
// several, it is what the count would be if they were independent within the class, as naive Bayes assumes,
// so the term is a smoothed log P(a, b | class) / P(a | class) P(b | class).
namespace nbayes {

constexpr double kPseudoRows = 2;

/// One column of a term. Its states are `groups` groups of the coding's steps, then the coding's extras.
struct Axis {
  uint32_t column = 0;
  uint32_t groups = 0;
  double blur = 0;  // a row counts blur^d in the group that is d away from its own
  // The first step of each group after the first. Without them each step is a group, up to the last group,
  // which takes all the rest.
  std::vector<uint32_t> splits{};

  uint32_t states(const Coding& coding) const { return groups + coding.extras(); }
  uint32_t state_of(uint32_t code, const Coding& coding) const;

  /// "red", "2.5 to 4", "under 18", "missing"... `levels` are the feature's.
  std::string state_name(uint32_t state, const Coding& coding, const StringIndex& levels) const;
};

/// The cells of a term: every combination of its axes' states, the first axis changing fastest.
class Grid {
 public:
  Grid(std::vector<Axis> axes, std::span<const Coding> codings);

  const std::vector<Axis>& axes() const { return axes_; }
  uint32_t states(size_t axis) const { return states_[axis]; }
  uint32_t cells() const { return cells_; }

  /// Sets `found` to each row's cell, or to `cells()` for a row with an unknown code.
  void locate(std::span<const CodeColumn> columns, std::vector<uint32_t>& found) const;

 private:
  std::vector<Axis> axes_;
  std::vector<uint32_t> states_;
  std::vector<std::vector<uint32_t>> offsets_;  // what each code of each axis adds to the cell
  uint32_t cells_ = 1;
};

/// A term as it is learned and saved. That of a text column has a cell for each word, counts the rows that
/// hold the word, and is added once for each distinct word of a row.
struct WeightedTerm {
  /// How far a column's counts are blurred. In learning, terms of one view are expected to weigh alike.
  enum class View { kPlain, kBroad, kFine };

  Grid grid;
  View view = View::kPlain;
  std::vector<double> counts{};  // at [cell · classes + class]
  double weight = 0;
  std::vector<double> word_weights{};  // the commonest words have their own; `weight` is for the rest

  double weight_of(uint32_t cell) const { return cell < word_weights.size() ? word_weights[cell] : weight; }
};

/// log score(class) = log P(class) + bias(class) + Σ weight · term
struct WeightedSum {
  std::vector<Coding> codings;
  std::vector<WeightedTerm> terms;
  std::vector<double> biases;

  size_t classes() const { return biases.size(); }
  bool is_text(const WeightedTerm& term) const {
    return codings[term.grid.axes()[0].column].kind == Coding::Kind::kWords;
  }

  /// Calls visit(row, cell) for each row that has a cell in `term` or, for a text, for each of its words.
  template <class Visit>
  void for_each_cell(const WeightedTerm& term, std::span<const CodeColumn> columns, Visit visit) const {
    if (is_text(term)) {
      const CodeColumn& column = columns[term.grid.axes()[0].column];
      for (size_t row = 0; row < column.ends.size(); ++row) {
        for (const uint32_t word : column.words(row)) visit(row, word);
      }
      return;
    }
    std::vector<uint32_t> cells;
    term.grid.locate(columns, cells);
    for (size_t row = 0; row < cells.size(); ++row) {
      if (cells[row] < term.grid.cells()) visit(row, cells[row]);
    }
  }
};

/// Both sides of a term's ratio, at [cell · classes + class].
struct TermRatio {
  std::vector<float> observed;
  std::vector<float> expected;
  std::vector<float> pseudo_rows;  // k, for each class

  /// The term itself, followed by zeros for the cell of unknown codes.
  std::vector<float> logs() const;
};

/// The ratio for `counts`, at [cell · classes + class]. With `left_out` above 0, each entry is as it would be
/// without that much of a row of its own cell and class: what a training row would meet if it were new.
TermRatio term_ratio(const Grid& grid, std::span<const double> counts, size_t classes, float left_out = 0);

}  // namespace nbayes
