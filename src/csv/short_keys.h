#pragma once

#include "nbayes/cell/string_index.h"
#include "nbayes/csv/block.h"

namespace nbayes {

/// The keys of raw cells, or false at a cell that is too long for a key to hold.
/// Making all keys before looking any up keeps each loop's chain of reads short.
[[gnu::noinline]] inline bool make_short_keys(const Cells cells, TextKey* keys) {
  for (size_t at = 0; at < cells.size(); ++at) {
    const std::string_view raw = cells.raw(at);
    if (raw.size() > TextKey::kLongestInline) return false;
    keys[at] = TextKey::of_padded(raw);
  }
  return true;
}

}  // namespace nbayes
