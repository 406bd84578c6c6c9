#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nbayes {

/// Columns of text, aligned by the room that they take on a terminal.
class TextTable {
 public:
  /// A letter for each column, l or r, for its alignment. Further columns follow the last.
  explicit TextTable(std::string alignments) : alignments_(std::move(alignments)) {}

  /// The cells must be printable, and may be painted.
  void add(const std::vector<std::string>& cells);

  /// Adds whole lines of such cells, parted by tabs.
  void add_lines(std::string_view lines);

  /// A line across the table.
  void add_rule() { row_ends_.push_back(cells_.size()); }

  size_t width() const;

  /// The rows added since the last call. Columns never narrow, so a table can be printed in pieces.
  std::string render(std::string_view indent = "");

 private:
  struct Cell {
    size_t end;  // in `text_`
    size_t width;
  };

  void note_cell(size_t end, size_t width);

  std::string alignments_;
  std::string text_;  // each cell, and a byte after it
  std::vector<Cell> cells_;
  std::vector<size_t> row_ends_;
  std::vector<size_t> widths_;
};

/// The cells of one column of a TextTable, from the top.
using TextColumn = std::vector<std::string>;

/// The room that `columns` take side by side.
size_t width_of(const std::vector<TextColumn>& columns);

/// The cells on one line, empty where a column is shorter.
std::vector<std::string> line_of(const std::vector<TextColumn>& columns, size_t line);

}  // namespace nbayes
