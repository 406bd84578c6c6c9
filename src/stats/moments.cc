#include "nbayes/stats/moments.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "stats/moments.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nbayes::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

// Value i goes to running sum i mod 8 whatever the vector width, so every processor rounds alike.
constexpr size_t kSums = 8;
using Tag = hn::CappedTag<double, kSums>;

HWY_INLINE double total(const double* sums) {
  return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

// Calls visit(values, weights) on the vectors that begin at `lane` of each eight values. Past the end, values
// are NaN.
template <class Visit>
HWY_INLINE void for_each_vector(std::span<const double> values, const double* weights, size_t lane,
                                const Visit& visit) {
  const Tag tag;
  const auto weights_at = [&](size_t at) HWY_ATTR {
    return weights == nullptr ? hn::Set(tag, 1) : hn::LoadU(tag, weights + at);
  };
  size_t at = lane;
  for (; at + hn::Lanes(tag) <= values.size(); at += kSums)
    visit(hn::LoadU(tag, &values[at]), weights_at(at));
  if (at >= values.size()) return;
  visit(hn::IfThenElse(hn::FirstN(tag, values.size() - at), hn::LoadU(tag, &values[at]), hn::Set(tag, NAN)),
        weights_at(at));
}

HWY_INLINE Moments moments_of(std::span<const double> values, const double* weights) {
  const Tag tag;
  double counts[kSums];
  double sums[kSums];
  Moments moments;
  auto low = hn::Set(tag, moments.min);
  auto high = hn::Set(tag, moments.max);
  for (size_t lane = 0; lane < kSums; lane += hn::Lanes(tag)) {
    auto count = hn::Zero(tag);
    auto sum = hn::Zero(tag);
    for_each_vector(values, weights, lane, [&](auto value, auto weight) HWY_ATTR {
      const auto missing = hn::IsNaN(value);
      count += hn::IfThenZeroElse(missing, weight);
      sum += hn::IfThenZeroElse(missing, weight * value);
      low = hn::Min(low, hn::IfThenElse(missing, hn::Set(tag, HUGE_VAL), value));
      high = hn::Max(high, hn::IfThenElse(missing, hn::Set(tag, -HUGE_VAL), value));
    });
    hn::StoreU(count, tag, counts + lane);
    hn::StoreU(sum, tag, sums + lane);
  }
  moments.count = total(counts);
  if (moments.count == 0) return {};
  moments.min = hn::GetLane(hn::MinOfLanes(tag, low)) + 0.0;  // -0 + 0 is 0
  moments.max = hn::GetLane(hn::MaxOfLanes(tag, high)) + 0.0;
  moments.mean = std::clamp(total(sums) / moments.count, moments.min, moments.max);

  for (size_t lane = 0; lane < kSums; lane += hn::Lanes(tag)) {
    auto squares = hn::Zero(tag);
    for_each_vector(values, weights, lane, [&](auto value, auto weight) HWY_ATTR {
      const auto distance = value - hn::Set(tag, moments.mean);
      squares += hn::IfThenZeroElse(hn::IsNaN(value), weight * distance * distance);
    });
    hn::StoreU(squares, tag, sums + lane);
  }
  moments.squares = total(sums);
  return moments;
}

}  // namespace

Moments moments_kernel(std::span<const double> values, const double* weights) {
  return weights == nullptr ? moments_of(values, nullptr)
                            : moments_of(values, weights);  // each is compiled apart
}

}  // namespace nbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nbayes {

Moments Moments::of(std::span<const double> values, const double* weights) {
  return NBAYES_DISPATCH(moments_kernel)(values, weights);
}

void Moments::add(const Moments& other) {
  if (other.count == 0) return;
  const double share = other.count / (count + other.count);
  const double shift = other.mean - mean;
  squares += other.squares + shift * shift * count * share;
  count += other.count;
  min = std::min(min, other.min);
  max = std::max(max, other.max);
  mean = std::clamp(mean + shift * share, min, max);
}

// The variance is kept a normal double, so that no score can be NaN.
LogNormal::LogNormal(double centre, double spread_squared)
    : mean(centre),
      variance(std::clamp(spread_squared, 1e-307, 1e307)),
      per_width(1 / std::sqrt(2 * variance)),
      log_peak(-std::log(2 * std::numbers::pi * variance) / 2) {}

}  // namespace nbayes
#endif
