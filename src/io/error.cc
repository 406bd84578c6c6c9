#include "nbayes/io/error.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace nbayes {
namespace {

// Control characters move the cursor; the directional marks reorder the text around them.
bool is_unprintable(int code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::u32string lower_case_characters(std::string_view text) {
  std::u32string characters;
  for (size_t at = 0; at < text.size();) {
    int code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const uint8_t*>(&text[at]), text.size() - at, &code);
    characters += size > 0 ? utf8proc_tolower(code) : U'?';
    at += std::max<ptrdiff_t>(size, 1);
  }
  return characters;
}

// Levenshtein distance, one row of the table at a time.
size_t edit_distance(const std::u32string& a, const std::u32string& b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char32_t letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = diagonal + (letter != b[j - 1]);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (size_t at = 0; at < text.size();) {
    int code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const uint8_t*>(&text[at]), text.size() - at, &code);
    if (size <= 0 || code < 0x80) code = static_cast<unsigned char>(text[at]);
    if (size > 0 && !is_unprintable(code)) {
      shown += text.substr(at, size);
    } else if (const size_t named = std::string_view("\n\r\t").find(text[at]); named != std::string::npos) {
      shown += {'\\', "nrt"[named]};
    } else {
      shown += size > 1 ? fmt::format("\\u{:04x}", code) : fmt::format("\\x{:02x}", code);
    }
    at += std::max<ptrdiff_t>(size, 1);
  }
  return shown;
}

std::string quote(std::string_view text) {
  size_t end = 60;
  if (text.size() <= end + 3) return "'" + printable(text) + "'";
  while (end > 56 && (text[end] & 0xC0) == 0x80) --end;  // back to the start of a character
  return "'" + printable(text.substr(0, end)) + "...'";
}

std::string amount(double count) {
  return fmt::format("{:.{}g}", count, count == std::trunc(count) ? 15 : 11);
}

std::string count_of(double count, std::string_view noun, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", noun);
  return plural.empty() ? fmt::format("{} {}s", amount(count), noun)
                        : fmt::format("{} {}", amount(count), plural);
}

std::string did_you_mean(std::string_view typed, const std::vector<std::string>& choices) {
  constexpr size_t kLongestCompared = 100;
  const std::u32string wanted = lower_case_characters(typed.substr(0, kLongestCompared));
  size_t nearest = std::min<size_t>((wanted.size() + 1) / 2, 2 + wanted.size() / 8) + 1;
  std::string suggestion;
  for (const std::string& choice : choices) {
    const size_t distance = edit_distance(wanted, lower_case_characters(choice.substr(0, kLongestCompared)));
    if (distance < nearest && distance < wanted.size()) {
      nearest = distance;
      suggestion = " Did you mean " + quote(choice) + "?";
    }
  }
  return suggestion;
}

}  // namespace nbayes
