#include "nbayes/stats/score_sums.h"

#include <cmath>
#include <numbers>

#include "io/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "stats/score_sums.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nbayes::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

using Tag = hn::CappedTag<double, padded_classes(1)>;

// Each loop is built for the three smallest widths, where it unrolls, and with `kWidth` 0 for any other.
template <class Loop>
Loop for_width(size_t width, Loop four, Loop eight, Loop twelve, Loop any) {
  return width == 4 ? four : width == 8 ? eight : width == 12 ? twelve : any;
}

template <size_t kWidth>
void add_rows(std::span<const int32_t> chosen, const double* table, size_t width, double* row) {
  const Tag tag;
  if (kWidth > 0) width = kWidth;
  HWY_UNROLL(4)
  for (const int32_t entry : chosen) {
    const double* terms = table + entry * static_cast<ptrdiff_t>(width);
    HWY_UNROLL(4)
    for (size_t at = 0; at < width; at += hn::Lanes(tag))
      hn::StoreU(hn::LoadU(tag, row + at) + hn::LoadU(tag, terms + at), tag, row + at);
    row += width;
  }
}

template <size_t kWidth>
void add_normals(std::span<const double> values, const double* HWY_RESTRICT means, size_t width,
                 double* HWY_RESTRICT row) {
  const Tag tag;
  if (kWidth > 0) width = kWidth;
  HWY_UNROLL(4)
  for (const double x : values) {
    const auto value = hn::Set(tag, x);
    const auto missing = hn::IsNaN(value);
    HWY_UNROLL(4)
    for (size_t at = 0; at < width; at += hn::Lanes(tag)) {
      const auto distance = (value - hn::LoadU(tag, means + at)) * hn::LoadU(tag, means + width + at);
      const auto term = hn::LoadU(tag, means + 2 * width + at) - distance * distance;
      const auto before = hn::LoadU(tag, row + at);
      hn::StoreU(hn::IfThenElse(missing, before, before + term), tag, row + at);
    }
    row += width;
  }
}

// A bit for each of `count` scores: whether it is `wanted`.
HWY_INLINE uint64_t equal_scores(const double* scores, size_t count, hn::Vec<Tag> wanted) {
  const Tag tag;
  uint64_t found = 0;
  HWY_UNROLL(4)
  for (size_t at = 0; at < count; at += hn::Lanes(tag)) {
    uint64_t bits = 0;
    hn::StoreMaskBits(tag, hn::LoadU(tag, scores + at) == wanted, reinterpret_cast<uint8_t*>(&bits));
    found |= bits << at;
  }
  return found;
}

template <size_t kWidth>
void place_highest(const double* row, size_t width, std::span<int32_t> best) {
  const Tag tag;
  if (kWidth > 0) width = kWidth;
  for (int32_t& place : best) {
    auto highest = hn::LoadU(tag, row);
    HWY_UNROLL(4)
    for (size_t at = 0; at < width; at += hn::Lanes(tag))
      highest = hn::Max(highest, hn::LoadU(tag, row + at));
    highest = hn::MaxOfLanes(tag, highest);
    place = -1;
    for (size_t first = 0; first < width && place < 0 && hn::GetLane(highest) > -HUGE_VAL; first += 64) {
      const uint64_t found = equal_scores(row + first, std::min<size_t>(width - first, 64), highest);
      if (found != 0) place = static_cast<int32_t>(first) + __builtin_ctzll(found);
    }
    row += width;
  }
}

// e^x = 2^k · e^r with |r| at most log 2 / 2, and e^r from its Taylor series, for x from -746 to 0. This is
// good to the last bit or so and, unlike the C library's, the same on every processor.
template <class Reals>
HWY_INLINE Reals exp_of(Reals x) {
  const hn::DFromV<Reals> tag;
  const auto all = [&](double value) HWY_ATTR { return hn::Set(tag, value); };
  const Reals shifted =
      x * all(std::numbers::log2e) + all(0x1.8p52 + 1023 + 64);  // its low bits are those of k + 1087
  const Reals k = shifted - all(0x1.8p52 + 1023 + 64);
  const Reals r = (x - k * all(0x1.62e42feep-1)) - k * all(0x1.a39ef35793c76p-33);  // log 2 in two parts
  const Reals r2 = r * r;
  const Reals r4 = r2 * r2;
  const auto four_terms = [&](double factorial, double n) HWY_ATTR {
    const auto pair = [&](double first, double m)
                          HWY_ATTR { return all(1 / first) + r * all(1 / (first * (m + 1))); };
    return pair(factorial, n) + r2 * pair(factorial * (n + 1) * (n + 2), n + 2);
  };
  const Reals tail = four_terms(2, 2) + r4 * (four_terms(720, 6) + r4 * four_terms(3628800, 10));
  const hn::RebindToUnsigned<decltype(tag)> bits;
  const Reals power =
      hn::BitCast(tag, hn::ShiftLeft<52>(hn::BitCast(bits, shifted)));  // 2^(k + 64), which is normal
  return (all(1) + (r + r2 * tail)) * power * all(0x1p-64);
}

template <size_t kWidth>
void normalise(const double* scores, size_t width, std::span<const int32_t> best, double* shares) {
  const Tag tag;
  if (kWidth > 0) width = kWidth;
  // Taking the best score away first keeps exp from underflowing.
  for (size_t row = 0; row < best.size(); ++row) {
    const auto highest = hn::Set(tag, best[row] < 0 ? 0 : scores[row * width + best[row]]);
    for (size_t at = row * width; at < (row + 1) * width; at += hn::Lanes(tag))
      hn::StoreU(hn::LoadU(tag, scores + at) - highest, tag, shares + at);
  }
  const hn::CappedTag<double, 8> wide;
  for (size_t at = 0; at < best.size() * width; at += hn::Lanes(wide)) {
    const auto x = hn::LoadU(wide, shares + at);
    const auto vanishes = x < hn::Set(wide, -746);  // a result that underflows is slow to compute
    hn::StoreU(hn::IfThenZeroElse(vanishes, exp_of(hn::IfThenZeroElse(vanishes, x))), wide, shares + at);
  }
  for (double* row = shares; row < shares + best.size() * width; row += width) {
    double total = 0;
    for (size_t at = 0; at < width; at += 4) total += (row[at] + row[at + 1]) + (row[at + 2] + row[at + 3]);
    const auto divisor = hn::Set(tag, std::max(total, 1.0));
    for (size_t at = 0; at < width; at += hn::Lanes(tag))
      hn::StoreU(hn::LoadU(tag, row + at) / divisor, tag, row + at);
  }
}

}  // namespace

void shares_kernel(const double* scores, size_t width, std::span<const int32_t> best, double* shares) {
  for_width(width, normalise<4>, normalise<8>, normalise<12>, normalise<0>)(scores, width, best, shares);
}

void table_kernel(std::span<const int32_t> chosen, const double* table, size_t width, double* scores) {
  for_width(width, add_rows<4>, add_rows<8>, add_rows<12>, add_rows<0>)(chosen, table, width, scores);
}

void normal_kernel(std::span<const double> values, const double* means, size_t width, double* scores) {
  for_width(width, add_normals<4>, add_normals<8>, add_normals<12>, add_normals<0>)(values, means, width,
                                                                                    scores);
}

void highest_kernel(const double* scores, size_t width, std::span<int32_t> best) {
  for_width(width, place_highest<4>, place_highest<8>, place_highest<12>, place_highest<0>)(scores, width,
                                                                                            best);
}

}  // namespace nbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nbayes {

void add_table_rows(std::span<const int32_t> chosen, const double* table, size_t width, double* scores) {
  NBAYES_DISPATCH(table_kernel)(chosen, table, width, scores);
}

ClassNormals::ClassNormals(const std::vector<LogNormal>& normals) {
  for (const auto parameter : {&LogNormal::mean, &LogNormal::per_width, &LogNormal::log_peak}) {
    for (const LogNormal& normal : normals) parameters_.push_back(normal.*parameter);
    parameters_.resize(padded_classes(parameters_.size()));
  }
}

void ClassNormals::add_to(std::span<const double> values, double* scores) const {
  NBAYES_DISPATCH(normal_kernel)(values, parameters_.data(), parameters_.size() / 3, scores);
}

void normalise_exps(const double* scores, size_t width, std::span<const int32_t> best, double* shares) {
  NBAYES_DISPATCH(shares_kernel)(scores, width, best, shares);
}

void find_highest(const double* scores, size_t width, std::span<int32_t> best) {
  NBAYES_DISPATCH(highest_kernel)(scores, width, best);
}

}  // namespace nbayes
#endif
