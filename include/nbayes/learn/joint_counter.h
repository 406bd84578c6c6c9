#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace nbayes {

/// Rows held in memory as small codes, from which a structure is learned.
struct CodeTable {
  std::vector<size_t> states;             // how many each column has
  std::vector<std::vector<int>> columns;  // each row's state, or kUnobserved
  std::vector<double> weights;            // of each row
};

/// Counts the rows of a CodeTable by the states of some columns, the base, and of one more column.
///
/// Structure learning asks this for one base and many other columns. The base's cell is found once for each
/// row; each other column then costs a visit only to the rows that lack its commonest state, whose counts
/// follow by subtraction.
class JointCounter {
 public:
  /// The most cells that a table of counts may have.
  static constexpr double kMaxCells = 1 << 20;

  /// `table` must outlive the counter.
  explicit JointCounter(const CodeTable& table);

  /// The base's counts, its last column changing fastest. Rows with a missing value in it are left out.
  std::span<const double> set_base(std::span<const int> columns);

  /// The base's counts for each state of `column` in turn, valid until the next call.
  std::span<const double> count_with(int column);

 private:
  struct RowsByCode {
    size_t commonest = 0;                     // a code is a state + 1, so that 0 is missing
    std::vector<std::vector<uint32_t>> rows;  // none for the commonest
  };

  void tally(const std::vector<uint32_t>& rows, std::span<double> counts) const;

  const CodeTable& table_;
  bool unweighted_;
  std::vector<uint32_t> all_rows_;
  std::vector<RowsByCode> sparse_;
  std::vector<uint32_t> cell_of_row_;  // one past the last cell if the row is left out
  std::vector<double> base_;
  std::vector<double> joint_;
};

/// N · I(A; B) in nats, from the counts of a table whose rows are A's states and
/// whose `width` columns are B's.
double information(std::span<const double> counts, size_t width);

}  // namespace nbayes
