#include "nbayes/model/weighted_term.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "nbayes/stats/float_math.h"

namespace nbayes {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

Coding bin(const std::vector<double>& values, size_t bins) {
  return bin_numbers(values, std::vector<float>(values.size(), 1), bins);
}

Coding levels(uint32_t count) {
  Coding coding;
  coding.steps = count;
  return coding;
}

uint32_t code_of(const Coding& coding, double value) {
  return coding.code({{value}, {}, {}, {}}).codes.front();
}

TEST(FloatMath, AgreesWithTheCLibrary) {
  for (int step = 0; step <= 4000; ++step) {
    const float x = step / -100.F;
    float value = x;
    take_exps({&value, 1});
    EXPECT_NEAR(value / std::exp(x), 1, 5e-6) << x;
    value = std::exp(2 * x + 40);
    take_logs({&value, 1});
    EXPECT_NEAR(value, 2 * x + 40, 1e-5) << x;
  }
  EXPECT_EQ(dot(std::vector<float>(5003, 2), std::vector<float>(5003, 3)), 6 * 5003);
}

TEST(Coding, GivesFewValuesABinEach) {
  const Coding coding = bin({1, 3, 5, 3, kMissing, 7}, 8);
  EXPECT_THAT(coding.cuts, ElementsAre(2, 4, 6));
  EXPECT_EQ(code_of(coding, -100), 0);
  EXPECT_EQ(code_of(coding, 4), 2);
  EXPECT_EQ(code_of(coding, 100), 3);
  EXPECT_EQ(code_of(coding, kMissing), 4);
  EXPECT_EQ(coding.unknown(), 5);
}

TEST(Coding, SetsTheUsualValueApart) {
  const Coding coding = bin({0, 0, 0, -4, 0, 4}, 8);
  EXPECT_EQ(coding.usual, 0);
  EXPECT_EQ(code_of(coding, 0), 2);
  EXPECT_EQ(code_of(coding, 0.1), 1);
  EXPECT_EQ(code_of(coding, kMissing), coding.unknown());
}

TEST(Coding, CutsEvenValuesEvenly) {
  std::vector<double> values(100);
  for (size_t i = 0; i < values.size(); ++i) values[i] = i;
  const Coding coding = bin(values, 4);
  EXPECT_THAT(coding.cuts, Pointwise(testing::DoubleNear(1), {24.5, 49.5, 74.5}));
  EXPECT_THAT(coding.splits(2), ElementsAre(2));
}

TEST(Grid, LocatesRowsAndGroupsRareLevels) {
  const std::vector<Coding> codings{levels(2), levels(5)};
  const Grid grid({{0, 2}, {1, 3}}, codings);
  std::vector<uint32_t> cells;
  grid.locate(std::vector<CodeColumn>{{{1, 0, 1, 2, 0}, {}}, {{0, 1, 4, 0, 5}, {}}}, cells);
  EXPECT_THAT(cells, ElementsAre(1, 2, 5, 6, 6));
}

TEST(TermRatio, SetsOneColumnAgainstThePrior) {
  // The classes have 6 and 2 rows, so k is 1.5 and 0.5. The first level has 4 rows, so 3 and 1 are expected.
  const Grid grid({{0, 2}}, std::vector{levels(2)});
  const std::vector<double> expected{
      std::log(5.5 / 4.5), std::log(0.5 / 1.5), std::log(3.5 / 4.5), std::log(2.5 / 1.5), 0, 0};
  EXPECT_THAT(term_ratio(grid, std::vector<double>{4, 0, 2, 2}, 2).logs(),
              Pointwise(FloatNear(1e-6), expected));
}

TEST(TermRatio, BlursAcrossBinsButNotIntoMissing) {
  const Grid grid({{0, 4, 0.5}}, std::vector{bin({1, 2, 3, 4, kMissing}, 8)});
  EXPECT_THAT(term_ratio(grid, std::vector<double>{0, 8, 0, 0, 3}, 1).observed, ElementsAre(4, 8, 4, 2, 3));
}

TEST(TermRatio, SetsAPairAgainstIndependence) {
  const Grid grid({{0, 2}, {1, 2}}, std::vector{levels(2), levels(2)});
  // a is 0 in 6 rows of 10, and b in 5.
  const TermRatio ratio = term_ratio(grid, std::vector<double>{4, 1, 2, 3}, 1);
  EXPECT_THAT(ratio.expected, Pointwise(FloatNear(1e-6), {3, 2, 3, 2}));
  EXPECT_NEAR(ratio.logs()[0], std::log((4 + 2.0) / (3 + 2)), 1e-6);
}

TEST(TermRatio, LeavingARowOutEqualsCountingWithoutIt) {
  const std::vector<Coding> codings{bin({1, 2, 3}, 8), levels(2), bin({1, 2, 3, 4}, 8)};
  const Grid grid({{0, 3, 0.2}, {1, 2}, {2, 4, 0.4}}, codings);
  std::vector<double> counts(grid.cells() * 2);
  for (size_t i = 0; i < counts.size(); ++i) counts[i] = 1 + i * i % 7;
  const TermRatio left_out = term_ratio(grid, counts, 2, 1);
  for (size_t i = 0; i < counts.size(); ++i) {
    --counts[i];
    const TermRatio without = term_ratio(grid, counts, 2);
    ++counts[i];
    EXPECT_NEAR(left_out.observed[i], without.observed[i], 1e-4);
    EXPECT_NEAR(left_out.expected[i], without.expected[i], 1e-4);
  }
}

}  // namespace
}  // namespace nbayes
