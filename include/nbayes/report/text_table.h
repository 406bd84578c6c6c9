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
  void add(std::vector<std::string> cells);

  /// A line across the table.
  void add_rule() { rows_.emplace_back(); }

  size_t width() const;

  /// The rows added since the last call. Columns never narrow, so a table can be printed in pieces.
  std::string render(std::string_view indent = "");

 private:
  std::string alignments_;
  std::vector<std::vector<std::string>> rows_;
  std::vector<size_t> widths_;
};

}  // namespace nbayes
