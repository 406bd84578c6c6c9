#include "nbayes/stats/float_math.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numbers>
#include <numeric>

namespace nbayes {
namespace {

constexpr float kLog2 = std::numbers::ln2_v<float>;
constexpr int kMantissaBits = 23;

}  // namespace

void add_scaled(std::span<float> sum, float scale, std::span<const float> x) {
  for (size_t i = 0; i < sum.size(); ++i) sum[i] += scale * x[i];
}

double dot(std::span<const float> a, std::span<const float> b) {
  constexpr size_t kLanes = 16;
  constexpr size_t kRun = 1024;  // floats lose digits in a longer sum
  const size_t whole = a.size() - a.size() % kLanes;
  double total = 0;
  for (size_t start = 0; start < whole; start += kRun) {
    std::array<float, kLanes> sums{};
    for (size_t i = start; i < std::min(whole, start + kRun); i += kLanes) {
      for (size_t lane = 0; lane < kLanes; ++lane) sums[lane] += a[i + lane] * b[i + lane];
    }
    total = std::accumulate(sums.begin(), sums.end(), total);
  }
  for (size_t i = whole; i < a.size(); ++i) total += a[i] * b[i];
  return total;
}

// x = 2^e · m with m between √½ and √2, and log m = 2 atanh z = 2 (z + z³/3 + ...) for z = (m - 1) / (m + 1).
void take_logs(std::span<float> values) {
  constexpr auto kRootHalf = std::bit_cast<int32_t>(std::numbers::sqrt2_v<float> / 2);
  for (float& x : values) {
    const auto bits = std::bit_cast<int32_t>(x);
    const int32_t e = (bits - kRootHalf) >> kMantissaBits;
    const auto m = std::bit_cast<float>(bits - (e << kMantissaBits));
    const float z = (m - 1) / (m + 1);
    const float zz = z * z;
    x = static_cast<float>(e) * kLog2 + z * (2 + zz * (2.F / 3 + zz * (2.F / 5 + zz * (2.F / 7))));
  }
}

// e^x = 2^e · e^r with |r| at most log 2 / 2, and e^r from its Taylor series.
void take_exps(std::span<float> values) {
  for (float& x : values) x = std::max(x, -40.F);
  for (float& x : values) {
    const auto e = static_cast<int32_t>(x * (1 / kLog2) - 0.5F);
    const float r = x - static_cast<float>(e) * kLog2;
    const float tail = 1.F / 6 + r * (1.F / 24 + r * (1.F / 120 + r * (1.F / 720)));
    x = (1 + r * (1 + r * (0.5F + r * tail))) * std::bit_cast<float>((e + 127) << kMantissaBits);
  }
}

}  // namespace nbayes
