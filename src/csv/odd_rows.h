#pragma once

// Rows that spreadsheets add around the data and that parse as if they were data.

#include <optional>
#include <string>

#include "nbayes/cell/missing.h"
#include "nbayes/csv/block.h"

namespace nbayes {

/// A suspicious row, and the cell that shows it.
struct OddRow {
  Row row;
  size_t column;
  bool certain;
};

/// The first row of a file's first block, if it has units such as "kg", or only dashes, above numbers.
std::optional<OddRow> find_units(const Block& block, size_t width, const MissingWords& missing);

/// The last row of a file, if it has a word such as "Total" or the sums of its
/// columns. With both it is certain.
std::optional<OddRow> find_totals(const Block& block, size_t width);

/// The first row that starts with such a word and has only numbers beside it.
std::optional<OddRow> find_subtotals(const Block& block, size_t width);

}  // namespace nbayes
