#pragma once

#include "nbayes/csv/cut_block.h"

namespace nbayes {

/// Indexes a cut block and lists its rows, up to the first fault. Empty rows, repeats of the header and,
/// if reading is lenient, damaged rows become gaps.
void find_rows(CutBlock& cut, const Layout& layout, const ReadOptions& options);

}  // namespace nbayes
