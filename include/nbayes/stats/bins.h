#pragma once

#include <cstdint>
#include <span>

namespace nbayes {

/// Sets each value's bin, or -1 for NaN. Bin i holds cuts[i - 1] <= value < cuts[i].
void find_bins(std::span<const double> cuts, std::span<const double> values, int32_t* bins);

inline int32_t bin_of(std::span<const double> cuts, double value) {
  int32_t bin = 0;
  find_bins(cuts, {&value, 1}, &bin);
  return bin;
}

}  // namespace nbayes
