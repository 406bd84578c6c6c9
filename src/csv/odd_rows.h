#pragma once

// Rows that spreadsheets add around the data and that parse as if they were data.

#include <optional>
#include <string>

#include "nbayes/csv/block.h"

namespace nbayes {

/// If the first row of a file's first block holds units such as "kg" above numbers, the column of one.
std::optional<size_t> find_units(const Block& block, size_t width);

/// Whether that row holds only dashes and empty cells, as a row of units does where there are none.
bool starts_with_dashes(const Block& block, size_t width);

struct Totals {
  std::string word;
  bool only_numbers;  // beside the word, which leaves no doubt
};

/// If the block's last row has numbers beside a word such as "Total" that is new to its column.
std::optional<Totals> find_totals(const Block& block, size_t width);

}  // namespace nbayes
