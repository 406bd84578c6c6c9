#include <cmath>
#include <random>

#include "nbayes/stats/score_sums.h"
#include "support/each_instruction_set.h"

namespace nbayes {
namespace {

using Kernels = EachInstructionSet;
NBAYES_FOR_EACH_INSTRUCTION_SET(Kernels);

TEST_P(Kernels, MomentsPassOverMissingValuesAndWhatFollowsTheEnd) {
  for (size_t count = 1; count < 20; ++count) {
    std::vector<double> values = {NAN};
    for (size_t value = 1; value <= count; ++value) values.push_back(static_cast<double>(value));
    values.resize(values.size() + Moments::kOverread, 1e9);
    const std::vector<double> twos(values.size(), 2);
    for (const double weight : {1, 2}) {
      const Moments moments = Moments::of({values.data(), count + 1}, weight == 1 ? nullptr : twos.data());
      const auto n = static_cast<double>(count);
      EXPECT_EQ(std::tuple(moments.count, moments.mean, moments.min, moments.max),
                std::tuple(weight * n, (n + 1) / 2, 1.0, n));
      EXPECT_EQ(moments.squares, weight * n * (n * n - 1) / 12);
    }
  }
}

TEST_P(Kernels, TheHighestScoreIsTheFirstOfATieOrNone) {
  for (const size_t width : {4, 8, 12, 16, 200}) {
    // Row i ties from place i on. The last row has no place left.
    std::vector<double> scores((width + 1) * width, -HUGE_VAL);
    for (size_t row = 0; row < width; ++row) std::fill_n(&scores[row * width + row], width - row, -3);
    std::vector<int32_t> best(width + 1);
    find_highest(scores.data(), width, best);
    for (int row = 0; row < std::ssize(best); ++row)
      EXPECT_EQ(best[row], row + 1 < std::ssize(best) ? row : -1);
  }
}

TEST_P(Kernels, ProbabilitiesAgreeWithLongDoubleDownToTheLeastNumber) {
  std::mt19937_64 random(4);
  for (int trial = 0; trial < 20'000; ++trial) {
    const double gap = std::ldexp(static_cast<double>(random() >> 11), -43 - static_cast<int>(random() % 12));
    const std::array<double, 8> scores = {-gap, 0, -HUGE_VAL, -HUGE_VAL};
    std::array<double, 8> shares{};
    normalise_exps(scores.data(), 4, std::array{1}, shares.data());
    const auto expected = static_cast<double>(1 / (1 + std::exp(static_cast<long double>(gap))));
    ASSERT_NEAR(shares[0], expected, 5e-16 * expected + 5e-324) << gap;
    ASSERT_EQ(shares[2], 0);
  }
}

}  // namespace
}  // namespace nbayes
