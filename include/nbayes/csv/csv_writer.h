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

  /// A whole line of text cells.
  std::string line(const std::vector<std::string>& cells) const;
};

/// Appends `value` with `precision` decimals, never as -0.000.
void append_fixed(std::string& out, double value, int precision);

/// The same, into at least `kMostFixedBytes` of memory. Returns the end.
char* write_fixed(char* out, double value, int precision);
inline constexpr size_t kMostFixedBytes = 48;
inline constexpr int kMostPrecision = 17;

}  // namespace nbayes
