#pragma once

#include <optional>
#include <string>

#include "nbayes/cell/string_index.h"

namespace nbayes {

/// A remark on levels that differ only in case, width or a final full stop, and so may be slips.
std::optional<std::string> find_similar_levels(const StringIndex& levels);

}  // namespace nbayes
