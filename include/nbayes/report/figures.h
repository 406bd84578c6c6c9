#pragma once

// Numbers, bars and paragraphs for a person to read.

#include <string>
#include <string_view>
#include <vector>

namespace nbayes {

inline constexpr double kAlmostOne = 1 - 1e-9;

/// `value` with `precision` decimals, or with an exponent if it is huge.
std::string decimals(double value, int precision);

/// `value` with at least `digits` significant digits: 0.364, 12.0, 5006, 7.77e-05.
std::string significant(double value, int digits);

/// `value` with `precision` decimals, or with more if it is so small that they would hide it.
std::string measure(double value, int precision);

/// A count, which weights can make a fraction.
std::string tally(double count);

/// e^log with `digits` significant digits, even where that is too small or large for a double.
std::string power_of_e(double log, int digits);

/// "99.7%". What would round to an end without being there is "<0.1%" or ">99.9%".
std::string percent(double probability);

/// A bar `cells` columns long that grows to the right, or to the left.
std::string bar(double cells);
std::string leftward_bar(double cells);

/// Printable text, which may be painted, as lines of at most `width` columns. Later lines start with
/// `indent`.
std::string wrapped(std::string_view text, size_t width, std::string_view indent = "");

/// The cells of one column of a TextTable, from the top.
using TextColumn = std::vector<std::string>;

/// The room that `columns` take side by side.
size_t width_of(const std::vector<TextColumn>& columns);

/// The cells on one line, empty where a column is shorter.
std::vector<std::string> line_of(const std::vector<TextColumn>& columns, size_t line);

}  // namespace nbayes
