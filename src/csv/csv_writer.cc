#include "nbayes/csv/csv_writer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "nbayes/io/error.h"

namespace nbayes {
namespace {

bool is_formula(std::string_view text) {
  if (text.starts_with('=')) return true;
  return text.find_first_of("+-@") == 0 && text.find_first_of("(|!") != std::string_view::npos;
}

// The eight digits of `value` as characters, the first in the lowest byte: halved, then halved twice more.
inline uint64_t eight_digits(uint64_t value) {
  uint64_t parts = value / 10000 | (value % 10000) << 32;
  uint64_t upper = (parts * 10486 >> 20) & 0x0000007F0000007F;  // each part / 100
  parts = upper | (parts - 100 * upper) << 16;
  upper = (parts * 103 >> 10) & 0x000F000F000F000F;  // each part / 10
  return upper | (parts - 10 * upper) << 8 | 0x3030303030303030;
}

char* write_last_digits(char* out, uint64_t digits, int count) {
  digits >>= 8 * (8 - count);
  std::memcpy(out, &digits, sizeof digits);
  return out + count;
}

}  // namespace

void CsvStyle::append(std::string& out, std::string_view text) const {
  std::string shown;
  if (for_terminal) text = shown = printable(text);
  const bool quoted = std::any_of(text.begin(), text.end(), [&](char byte) {
    return byte == separator || byte == '"' || byte == '\n' || byte == '\r';
  });
  if (quoted) out += '"';
  if (!verbatim && is_formula(text)) out += '\'';
  if (!quoted) {
    out += text;
    return;
  }
  for (const char byte : text) out.append(byte == '"' ? 2 : 1, byte);
  out += '"';
}

std::string CsvStyle::line(const std::vector<std::string>& cells) const {
  std::string text;
  for (size_t at = 0; at < cells.size(); ++at) {
    if (at > 0) text += separator;
    append(text, cells[at]);
  }
  return text + '\n';
}

char* write_fixed(char* out, double value, int precision) {
  static constexpr std::array<double, 9> kPowers = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8};
  const double size = std::abs(value);
  // Scores are most of the output, and the library takes ten times as long as this for each.
  if (precision >= 1 && precision <= 8 && size < 1e7) {
    auto whole = static_cast<int64_t>(size);
    const double scaled = (size - static_cast<double>(whole)) * kPowers[precision];
    const auto fraction = static_cast<int64_t>(2 * scaled + 1) / 2;  // to the nearest
    // Too near a tie, the rounding of `scaled` itself could decide it.
    if (std::abs(scaled - static_cast<double>(fraction)) < 0.499999) {
      whole += static_cast<double>(fraction) == kPowers[precision];
      *out = '-';
      out += (value < 0) & ((whole | fraction) != 0);
      const uint64_t digits = eight_digits(whole);
      const int zeros = __builtin_ctzll((digits ^ 0x3030303030303030) | uint64_t{1} << 56) / 8;
      out = write_last_digits(out, digits, 8 - zeros);
      *out++ = '.';
      return write_last_digits(out, eight_digits(fraction == 100'000'000 ? 0 : fraction), precision);
    }
  }
  const auto format = size < 1e21 ? std::chars_format::fixed : std::chars_format::scientific;
  char* end = std::to_chars(out, out + kMostFixedBytes, value, format, precision).ptr;
  const bool negative_zero =
      *out == '-' && std::all_of(out + 1, end, [](char byte) { return byte == '0' || byte == '.'; });
  return negative_zero ? std::copy(out + 1, end, out) : end;
}

void append_fixed(std::string& out, double value, int precision) {
  std::array<char, kMostFixedBytes> digits;
  out.append(digits.data(), write_fixed(digits.data(), value, precision));
}

}  // namespace nbayes
