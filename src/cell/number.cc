#include "nbayes/cell/number.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <string>

#include "nbayes/cell/unicode.h"

namespace nbayes {
namespace {

constexpr size_t kLongestNumber = 400;

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text = trim(text.substr(prefix.size()));
  return true;
}

bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text = trim(text.substr(0, text.size() - suffix.size()));
  return true;
}

bool take_currency(std::string_view& text) {
  static constexpr std::array<std::string_view, 13> kSigns = {"US$", "HK$", "NT$", "R$",  "$",  "€", "£",
                                                              "¥",   "₹",   "₩",   "₽", "元", "円"};
  // Most cells that come here are words, and every sign holds a $ or a byte past ASCII.
  if (std::ranges::none_of(text, [](char byte) { return byte == '$' || (byte & 0x80) != 0; })) return false;
  return std::any_of(kSigns.begin(), kSigns.end(), [&](std::string_view sign) {
    return take_prefix(text, sign) || take_suffix(text, sign);
  });
}

// -1 or +1 for a sign, and 0 for none.
int take_sign(std::string_view& text) {
  if (text.starts_with('-') || text.starts_with('+')) {
    const int sign = text.front() == '-' ? -1 : 1;
    text.remove_prefix(1);
    return sign;
  }
  return take_prefix(text, "−") ? -1 : 0;
}

// Full-width characters and typeset spaces and apostrophes, as their ASCII twins.
std::string narrowed(std::string_view text) {
  std::string narrow;
  while (!text.empty()) {
    const std::string_view rest = text;
    const char32_t code = take_character(text);
    if (code >= U'！' && code <= U'～') {
      narrow += static_cast<char>(code - U'！' + '!');
    } else if (code == U'\u00A0' || code == U'\u202F' || code == U'\u2009') {
      narrow += ' ';
    } else if (code == U'’' || code == U'￥' || code == U'￡') {
      narrow += code == U'’' ? "'" : "$";
    } else {
      narrow += rest.substr(0, rest.size() - text.size());
    }
  }
  return narrow;
}

// Whether `whole` is digits in groups of three, or in India's groups of two before the last three.
bool is_grouped(std::string_view whole, char separator) {
  const size_t first = whole.find(separator);
  if (first == 0 || first > 3 || whole.front() == '0') return false;
  const size_t inner = separator == ',' && first < 3 && whole.find(separator, first + 1) == first + 3 ? 2 : 3;
  for (size_t at = first; at < whole.size();) {
    const size_t next = std::min(whole.find(separator, at + 1), whole.size());
    if (next - at - 1 != (next == whole.size() ? 3 : inner)) return false;
    at = next;
  }
  return true;
}

// Unsigned `text` with `mark` as its decimal mark.
double read_digits(std::string_view text, char mark, bool percent) {
  const size_t whole_size =
      std::find_if(text.begin(), text.end(),
                   [&](char byte) { return byte == mark || byte == 'e' || byte == 'E'; }) -
      text.begin();
  const std::string_view whole = text.substr(0, whole_size);
  const auto* other = std::find_if_not(whole.begin(), whole.end(), is_digit);
  const char separator = other == whole.end() ? '\0' : *other;
  const bool separates = separator == '.' || separator == ',' || separator == ' ' || separator == '\'';
  if (other != whole.end() && !(separates && is_grouped(whole, separator))) return kNoNumber;

  std::array<char, kLongestNumber + 4> plain;
  char* end = plain.data();
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '.' && mark != '.' && at >= whole_size) return kNoNumber;
    if (at >= whole_size || !separates || text[at] != separator) *end++ = text[at] == mark ? '.' : text[at];
  }
  // Moving the point, rather than dividing, makes 12.3% the very number that 0.123 is.
  const bool shifted = percent && text.find_first_of("eE") == std::string_view::npos;
  if (shifted) end = std::copy_n("e-2", 3, end);
  *end = '\0';

  double value = 0;
  const auto [stop, failure] = std::from_chars(plain.data(), end, value);
  if (stop != end || failure == std::errc::invalid_argument) return kNoNumber;
  if (failure == std::errc::result_out_of_range)
    return std::strtod(plain.data(), nullptr) < 1 ? 0 : kNoNumber;
  return percent && !shifted ? value / 100 : value;
}

}  // namespace

double NumberReading::under(DecimalMark mark) const {
  switch (mark) {
    case DecimalMark::kPoint:
      return with_point;
    case DecimalMark::kComma:
      return with_comma;
    case DecimalMark::kOnlyPoint:
      return has_comma && (is_ambiguous() || std::isnan(with_point)) ? kNoNumber : with_point;
    case DecimalMark::kEither:
      return is_ambiguous() ? kNoNumber : std::fmax(with_point, with_comma);
  }
  return kNoNumber;
}

NumberReading read_number(std::string_view text) {
  NumberReading reading;
  if (text.size() > kLongestNumber) return reading;
  std::string narrow;
  if (!is_ascii(text)) text = narrow = narrowed(text);
  if (std::none_of(text.begin(), text.end(), is_digit)) return reading;

  // Accountants write a negative amount as (1,234.50).
  const bool bracketed = take_prefix(text, "(");
  if (bracketed && !take_suffix(text, ")")) return reading;
  int sign = take_sign(text);
  const bool money = take_currency(text);
  if (money && sign == 0) sign = take_sign(text);
  if (bracketed && (sign != 0 || (!money && is_all_digits(text)))) return reading;
  reading.percent = !money && take_suffix(text, "%");
  if (text.empty() || !(is_digit(text.front()) || text.front() == '.' || text.front() == ',')) return reading;

  const double factor = sign < 0 || bracketed ? -1 : 1;
  reading.has_comma = text.find(',') != std::string_view::npos;
  reading.with_point = factor * read_digits(text, '.', reading.percent);
  const bool marked = reading.has_comma || text.find('.') != std::string_view::npos;
  reading.with_comma = marked ? factor * read_digits(text, ',', reading.percent) : reading.with_point;
  // Thousands are not written before an exponent, so 1.234e5 has one reading.
  if (reading.is_ambiguous() && text.find_first_of("eE") != std::string_view::npos) {
    (reading.has_comma ? reading.with_point : reading.with_comma) = kNoNumber;
  }
  return reading;
}

bool is_all_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

bool is_zero_padded(std::string_view text) {
  return text.size() > 1 && text.front() == '0' && is_all_digits(text);
}

}  // namespace nbayes
