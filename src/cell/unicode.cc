#include "nbayes/cell/unicode.h"

#include <simdjson.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

namespace nbayes {
namespace {

const uint8_t* bytes_of(std::string_view text) { return reinterpret_cast<const uint8_t*>(text.data()); }

std::string mapped(std::string_view text, int options) {
  uint8_t* result = nullptr;
  const auto size =
      utf8proc_map(bytes_of(text), text.size(), &result,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<uint8_t, decltype(&std::free)> owner(result, &std::free);
  if (size == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  return size < 0 ? std::string(text) : std::string(reinterpret_cast<char*>(result), size);
}

// Whether a character that starts with this byte cannot be a space. E4 to ED begin Chinese and Korean.
bool starts_solid(uint8_t byte) { return (byte > ' ' && byte < 0x7F) || (byte >= 0xE4 && byte <= 0xED); }

bool has_solid_edges(std::string_view text) {
  const bool ends_wide = text.size() >= 3 && static_cast<uint8_t>(text[text.size() - 3]) >= 0xE0;
  return starts_solid(text.front()) && starts_solid(text[text.size() - (ends_wide ? 3 : 1)]);
}

}  // namespace

size_t find_invalid_utf8(std::string_view text) {
  if (simdjson::validate_utf8(text)) return std::string_view::npos;
  size_t at = 0;
  int code = 0;
  for (ptrdiff_t size = 0; (size = utf8proc_iterate(bytes_of(text) + at, text.size() - at, &code)) > 0;)
    at += size;
  return at;
}

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char byte) { return (byte & 0x80) == 0; });
}

char32_t take_character(std::string_view& text) {
  int code = 0;
  const auto size = utf8proc_iterate(bytes_of(text), text.size(), &code);
  text.remove_prefix(std::max<ptrdiff_t>(size, 1));
  return size > 0 ? code : U'\uFFFD';
}

std::string_view trim(std::string_view text) {
  using namespace std::string_view_literals;
  // NUL pads fixed-width exports; the last two are the zero-width space and a stray byte order mark.
  static constexpr std::array kSpaces = {" "sv,      "\t"sv,     "\r"sv,     "\n"sv,     "\0"sv,
                                         "\u00A0"sv, "\u3000"sv, "\u202F"sv, "\u200B"sv, "\uFEFF"sv};
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    if (text.empty() || has_solid_edges(text)) break;
    for (const std::string_view space : kSpaces) {
      while (text.starts_with(space)) text.remove_prefix(space.size());
      while (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string to_nfc(std::string_view text) { return is_ascii(text) ? std::string(text) : mapped(text, 0); }

std::string fold(std::string_view text) {
  if (!is_ascii(text)) return mapped(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
  std::string lower(text);
  for (char& letter : lower) letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
  return lower;
}

size_t display_width(std::string_view text) {
  if (is_ascii(text)) return text.size();
  size_t width = 0;
  while (!text.empty()) width += utf8proc_charwidth(take_character(text));
  return width;
}

}  // namespace nbayes
