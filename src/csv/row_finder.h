#pragma once

#include "nbayes/csv/block_cutter.h"

namespace nbayes {

/// Indexes a cut block and lists its rows, up to the first fault. Empty rows, repeats of the header and,
/// if reading is lenient, damaged rows become gaps.
void find_rows(CutBlock& cut, const Layout& layout, const ReadOptions& options);

/// The error for the fault in `cut`, whose first line is known.
LineError error_for(const CutBlock& cut, const std::string& file, const Layout& layout);

}  // namespace nbayes
