#pragma once

#include "nbayes/cell/number.h"
#include "nbayes/csv/block.h"

namespace nbayes {

/// Each column's decimal mark: `chosen`, or what its own numbers show, or else what the other columns' do.
std::vector<DecimalMark> find_decimal_marks(const Block& block, size_t width, char separator,
                                            std::optional<DecimalMark> chosen);

}  // namespace nbayes
