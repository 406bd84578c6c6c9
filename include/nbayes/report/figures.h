#pragma once

// Numbers and bars for a person to read.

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

}  // namespace nbayes
