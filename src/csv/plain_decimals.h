#pragma once

#include <vector>

#include "nbayes/cell/number.h"
#include "nbayes/csv/block.h"

namespace nbayes {

/// The vector stores may write this many values past the last cell's.
inline constexpr size_t kDecimalsOverrun = 8;

/// Reads cells such as -12.5 or 3e-7, exactly and mostly several at a time. Empty cells become NaN.
/// Any other cell becomes infinity and is listed in `others`. Returns the number of empty cells.
size_t read_plain_decimals(const Cells& cells, DecimalMark mark, double* values,
                           std::vector<uint32_t>& others);

}  // namespace nbayes
