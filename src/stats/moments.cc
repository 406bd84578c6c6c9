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
  return ((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7]));
}

}  // namespace

Moments moments_kernel(std::span<const double> values, const double* weights) {
  const Tag tag;
  const double* x = values.data();
  const size_t whole = values.size() / kSums * kSums;
  double counts[kSums];
  double sums[kSums];
  double lows[kSums];
  double highs[kSums];
  Moments moments;
  for (size_t lane = 0; lane < kSums; lane += hn::Lanes(tag)) {
    auto count = hn::Zero(tag);
    auto sum = hn::Zero(tag);
    auto low = hn::Set(tag, moments.min);
    auto high = hn::Set(tag, moments.max);
    for (size_t at = lane; at < whole; at += kSums) {
      const auto value = hn::LoadU(tag, x + at);
      const auto weight = hn::LoadU(tag, weights + at);
      const auto missing = hn::IsNaN(value);
      count += hn::IfThenZeroElse(missing, weight);
      sum += hn::IfThenZeroElse(missing, weight * value);
      low = hn::IfThenElse(value < low, value, low);
      high = hn::IfThenElse(value > high, value, high);
    }
    hn::StoreU(count, tag, counts + lane);
    hn::StoreU(sum, tag, sums + lane);
    hn::StoreU(low, tag, lows + lane);
    hn::StoreU(high, tag, highs + lane);
  }
  double sum = total(sums);
  moments.count = total(counts);
  for (size_t lane = 0; lane < kSums && whole > 0; ++lane) {
    moments.min = std::min(moments.min, lows[lane]);
    moments.max = std::max(moments.max, highs[lane]);
  }
  for (size_t at = whole; at < values.size(); ++at) {
    if (std::isnan(x[at])) continue;
    moments.count += weights[at];
    sum += weights[at] * x[at];
    moments.min = std::min(moments.min, x[at]);
    moments.max = std::max(moments.max, x[at]);
  }
  if (moments.count == 0) return {};
  moments.mean = std::clamp(sum / moments.count, moments.min, moments.max);

  for (size_t lane = 0; lane < kSums; lane += hn::Lanes(tag)) {
    auto squares = hn::Zero(tag);
    for (size_t at = lane; at < whole; at += kSums) {
      const auto distance = hn::LoadU(tag, x + at) - hn::Set(tag, moments.mean);
      squares += hn::IfThenZeroElse(hn::IsNaN(distance), hn::LoadU(tag, weights + at) * distance * distance);
    }
    hn::StoreU(squares, tag, sums + lane);
  }
  moments.squares = total(sums);
  for (size_t at = whole; at < values.size(); ++at) {
    if (!std::isnan(x[at])) moments.squares += weights[at] * (x[at] - moments.mean) * (x[at] - moments.mean);
  }
  return moments;
}

void normal_kernel(const LogNormal normal, std::span<const double> values, double* scores) {
  const Tag tag;
  size_t at = 0;
  for (; at + hn::Lanes(tag) <= values.size(); at += hn::Lanes(tag)) {
    const auto value = hn::LoadU(tag, &values[at]);
    const auto distance = (value - hn::Set(tag, normal.mean)) * hn::Set(tag, normal.per_width);
    const auto term =
        hn::IfThenZeroElse(hn::IsNaN(value), hn::Set(tag, normal.log_peak) - distance * distance);
    hn::StoreU(hn::LoadU(tag, scores + at) + term, tag, scores + at);
  }
  for (; at < values.size(); ++at) scores[at] += std::isnan(values[at]) ? 0 : normal.at(values[at]);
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

void LogNormal::add_to(std::span<const double> values, double* scores) const {
  NBAYES_DISPATCH(normal_kernel)(*this, values, scores);
}

}  // namespace nbayes
#endif
