#pragma once

#include <cstddef>
#include <vector>

namespace nbayes {

/// The multiples from `low` to `high` of the least step that gives at most `most` + 1 of them. A step is 1, 2
/// or 5 times a power of ten, and no less than `least_step`.
std::vector<double> round_numbers(double low, double high, size_t most, double least_step = 0);

}  // namespace nbayes
