#pragma once

#include <cmath>
#include <limits>
#include <string_view>

namespace nbayes {

/// Stands for a missing number, and for text that is not a number.
inline constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();

/// Sums of squares of larger numbers could overflow.
inline constexpr double kLargestNumber = 1e145;

/// What a point and a comma mean in the numbers of one column of one file.
enum class DecimalMark {
  kPoint,      // 1,234.5
  kComma,      // 1.234,5
  kOnlyPoint,  // nothing shows what a comma would mean, so it is refused
  kEither,     // nothing shows either, so only numbers with one reading are taken
};

/// A cell's value under each decimal mark: "1,234" has two, "12,5" one, and "12" the same twice.
struct NumberReading {
  double with_point = kNoNumber;
  double with_comma = kNoNumber;
  bool percent = false;
  bool has_comma = false;

  bool is_number() const { return !std::isnan(with_point) || !std::isnan(with_comma); }
  bool is_ambiguous() const { return with_point < with_comma || with_point > with_comma; }

  /// The value, or kNoNumber if `mark` does not allow this spelling.
  double under(DecimalMark mark) const;
};

/// Reads trimmed text: exponents, signs, thousands separators, currency signs, 12% and full-width digits.
NumberReading read_number(std::string_view text);

bool is_all_digits(std::string_view text);

/// Digits with a leading zero, as in a postal code.
bool is_zero_padded(std::string_view text);

}  // namespace nbayes
