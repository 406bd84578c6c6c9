#pragma once

#include <string>
#include <string_view>

namespace nbayes {

/// The offset of the first byte that is not UTF-8, or npos.
size_t find_invalid_utf8(std::string_view text);

bool is_ascii(std::string_view text);

/// Takes the first character off `text`, which must not be empty. An invalid byte gives U+FFFD.
char32_t take_character(std::string_view& text);

/// `text` without outer spaces, no-break and ideographic ones included.
std::string_view trim(std::string_view text);

/// Normal form C: a letter and its accent become one character.
std::string to_nfc(std::string_view text);

/// `text` with case and width folded away: "Ａb" becomes "ab".
std::string fold(std::string_view text);

/// The columns that `text` fills on a terminal.
size_t display_width(std::string_view text);

}  // namespace nbayes
