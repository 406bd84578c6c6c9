#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nbayes {

/// How cells are written as CSV or TSV.
struct CsvStyle {
  char separator = ',';
  bool verbatim = false;      // do not guard cells that a spreadsheet would run
  bool for_terminal = false;  // spell out control characters

  /// Appends `text` as one cell: quoted if need be, and behind a ' if it is a formula.
  void append(std::string& out, std::string_view text) const;

  /// The same, into at least `room_for(text)` bytes. Returns the end.
  char* write(char* out, std::string_view text) const;
  size_t room_for(std::string_view text) const { return (for_terminal ? 4 : 2) * text.size() + 3; }

  /// A whole line of text cells.
  std::string line(const std::vector<std::string>& cells) const;
};

}  // namespace nbayes
