#include <algorithm>
#include <array>
#include <charconv>
#include <string>

#include "nbayes/cell/level.h"
#include "nbayes/cell/unicode.h"

namespace nbayes {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_or_abbreviates(std::string_view word, Words names) {
  return word.size() >= 3 && std::any_of(names.begin(), names.end(),
                                         [&](std::string_view name) { return name.starts_with(word); });
}

// M for a month, T for the T of ISO 8601, nothing for words that only decorate a date, ? for the rest.
std::string_view word_shape(std::string_view word) {
  if (is_or_abbreviates(word, {"january", "february", "march", "april", "may", "june", "july", "august",
                               "september", "october", "november", "december"})) {
    return "M";
  }
  const Words decorations = {"t", "z", "am", "pm", "utc", "gmt", "st", "nd", "rd", "th", "of", "at"};
  if (std::find(decorations.begin(), decorations.end(), word) != decorations.end() ||
      is_or_abbreviates(word,
                        {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"})) {
    return " ";
  }
  return "?";
}

// Y for a year, d for two digits up to 31, s for one digit, n for two other digits, 9 for the rest.
char number_shape(std::string_view digits) {
  int value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (digits.size() == 4 && value >= 1600 && value < 2400) return 'Y';
  if (digits.size() > 2) return '9';
  return digits.size() == 1 ? 's' : value <= 31 ? 'd' : 'n';
}

// "31 Jan 2024, 10:05" has the shape "d M Y d:d".
std::string shape_of(std::string_view text) {
  std::string shape;
  while (!text.empty()) {
    const auto run = [&](char first, char last) {
      const size_t size =
          std::find_if(text.begin(), text.end(), [&](char byte) { return byte < first || byte > last; }) -
          text.begin();
      const std::string_view taken = text.substr(0, size);
      text.remove_prefix(size);
      return taken;
    };
    if (const std::string_view digits = run('0', '9'); !digits.empty()) {
      shape += number_shape(digits);
    } else if (const std::string_view word = run('a', 'z'); !word.empty()) {
      shape += word_shape(word);
    } else {
      const char32_t code = take_character(text);
      const auto among = [&](std::u32string_view codes) {
        return codes.find(code) != std::u32string_view::npos;
      };
      shape += among(U"年月년월")          ? '/'
               : among(U"时時点分")        ? ':'
               : among(U",日号秒일上下午") ? ' '
               : code < 0x80               ? static_cast<char>(code)
                                           : '?';
    }
    if (shape.ends_with("  ") || shape.ends_with("/ ") || shape == " ") shape.pop_back();
  }
  return shape;
}

// In a pattern D is a day or month, N any one or two digits, and _ a space, dash, slash or point.
bool take_pattern(std::string_view& shape, std::string_view pattern) {
  const auto fits = [](char wanted, char found) {
    const std::string_view allowed = wanted == 'D'   ? "sd"
                                     : wanted == 'N' ? "sdn"
                                     : wanted == 'y' ? "dn"
                                     : wanted == '_' ? " -/."
                                                     : "";
    return found == wanted || allowed.find(found) != std::string_view::npos;
  };
  if (shape.size() < pattern.size() || !std::equal(pattern.begin(), pattern.end(), shape.begin(), fits))
    return false;
  shape.remove_prefix(pattern.size());
  return true;
}

}  // namespace

bool is_date_or_time(std::string_view text) {
  if (text.size() < 4 || text.size() > 48 || text.find_first_of("0123456789") == std::string_view::npos)
    return false;
  static constexpr auto kDates = std::to_array<std::string_view>(
      {"Y-D-D", "Y/D/D", "Y.D.D", "D/D/Y", "D-D-Y", "D.D.Y", "D/D/y", "D-D-y", "d.d.y", "D_M_Y",
       "D_M_y", "DMY",   "M_D_Y", "Y_M_D", "M_Y",   "Y-d",   "Y/D/",  "Y/d",   "d/Y",   "D/D/"});
  const std::string whole = shape_of(fold(text));
  std::string_view shape = whole;
  const bool dated =
      std::any_of(kDates.begin(), kDates.end(), [&](auto date) { return take_pattern(shape, date); });
  take_pattern(shape, " ");
  if (shape.empty()) return dated;
  // After the hour and minute may come seconds, their fraction and a zone.
  return take_pattern(shape, "D:y") && shape.find_first_not_of("sdn9Y:.+- ") == std::string_view::npos &&
         (dated || shape.find('-') == std::string_view::npos);
}

}  // namespace nbayes
