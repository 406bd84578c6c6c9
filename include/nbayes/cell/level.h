#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "nbayes/cell/number.h"

namespace nbayes {

/// The text by which labels and levels compare: trimmed, in NFC, with line breaks as \n,
/// and without a whole number's trailing ".0".
std::string canonical_level(std::string_view text);

/// The same for a column with this decimal mark. Where that is a comma, a number that a point would read
/// otherwise is respelled, so that it keeps its value: 2.000 becomes 2000 and 1,250 becomes 1,2500.
std::string canonical_level(std::string_view text, DecimalMark mark);

/// 1, 0, true or false in any case or spelling.
std::optional<bool> read_flag(std::string_view level);

/// The plain digits of a whole number however it is spelled ("+3", "3,0", "３"), and otherwise `level`.
/// Zero-padded codes stay as they are.
std::string plain_whole_number(std::string_view level);

/// A date, a time of day or both, in any common order and spelling.
bool is_date_or_time(std::string_view text);

}  // namespace nbayes
