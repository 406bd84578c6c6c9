#include "nbayes/cell/level.h"

#include <fmt/core.h>

#include "nbayes/cell/number.h"
#include "nbayes/cell/unicode.h"

namespace nbayes {

std::string canonical_level(std::string_view text) {
  text = trim(text);
  if (text.ends_with('0')) {
    const size_t point = text.find_last_not_of('0');
    if (point != std::string_view::npos && point + 1 < text.size() && text[point] == '.') {
      const std::string_view whole = text.substr(0, point);
      if (is_all_digits(whole.substr(whole.starts_with('-') || whole.starts_with('+')))) text = whole;
    }
  }
  std::string level = to_nfc(text);
  if (level.find('\r') == std::string::npos) return level;
  std::string unix_lines;
  for (size_t at = 0; at < level.size(); ++at) {
    if (level[at] != '\r' || level[at + 1] != '\n') unix_lines += level[at] == '\r' ? '\n' : level[at];
  }
  return unix_lines;
}

std::string canonical_level(std::string_view text, DecimalMark mark) {
  if (mark != DecimalMark::kComma || !read_number(text).is_ambiguous()) return canonical_level(text);
  std::string respelled(text);
  if (const size_t comma = respelled.find(','); comma != std::string::npos)
    respelled.insert(respelled.begin() + comma + 4, '0');
  std::erase(respelled, '.');
  return canonical_level(respelled);
}

std::optional<bool> read_flag(std::string_view level) {
  const std::string plain = fold(plain_whole_number(level));
  if (plain == "1" || plain == "true") return true;
  if (plain == "0" || plain == "false") return false;
  return std::nullopt;
}

std::string plain_whole_number(std::string_view level) {
  if (is_all_digits(level)) return std::string(level);
  const NumberReading reading = read_number(level);
  const double value = reading.under(reading.is_ambiguous() ? DecimalMark::kPoint : DecimalMark::kEither);
  const bool whole = value == std::trunc(value) && std::abs(value) < 1e15 && !reading.percent;
  return whole ? fmt::format("{}", static_cast<int64_t>(value)) : std::string(level);
}

}  // namespace nbayes
