#include "nbayes/network/projection.h"

namespace nbayes {
namespace {

std::vector<uint32_t> offsets_of(std::span<const Projection::Axis> axes) {
  std::vector<uint32_t> offsets = {0};
  for (size_t axis = axes.size(); axis-- > 0;) {
    const size_t known = offsets.size();
    offsets.resize(known * axes[axis].size);
    for (size_t i = known; i < offsets.size(); ++i) offsets[i] = offsets[i - known] + axes[axis].stride;
  }
  return offsets;
}

}  // namespace

Projection::Projection(std::span<const Axis> axes) {
  size_t slow_cells = 1;
  for (const Axis& axis : axes) slow_cells *= axis.size;
  size_t slow_axes = axes.size();
  for (size_t fast_cells = 1; slow_axes > 0 && (fast_cells < 32 || fast_cells < slow_cells);) {
    fast_cells *= axes[--slow_axes].size;
    slow_cells /= axes[slow_axes].size;
  }
  outer_ = offsets_of(axes.first(slow_axes));
  inner_ = offsets_of(axes.subspan(slow_axes));
}

}  // namespace nbayes
