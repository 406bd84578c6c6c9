#include "nbayes/stats/value_summary.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "nbayes/stats/bins.h"
#include "nbayes/stats/kernel_density.h"
#include "nbayes/stats/mdl_cuts.h"

namespace nbayes {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<double> uniform_values(size_t count, double offset) {
  std::mt19937_64 random(1);
  std::vector<double> values(count);
  for (double& value : values) value = offset + std::ldexp(random() >> 11, -53);
  return values;
}

TEST(ValueSummary, IsExactWhileTheDistinctValuesFit) {
  ValueSummary summary(4);
  for (int i = 0; i < 100; ++i) {
    summary.add(2.5, 1);
    summary.add(-1, 0, 0.5);
    summary.add(i % 2 ? 0.0 : -0.0, 0);
    summary.add(2.5, 0);
    summary.add(7, 0, 0);
  }
  EXPECT_THAT(summary.runs(), ElementsAre(ValueRun{-1, -1, 50, 0}, ValueRun{0, 0, 100, 0},
                                          ValueRun{2.5, 2.5, 100, 0}, ValueRun{2.5, 2.5, 100, 1}));
}

TEST(ValueSummary, KeepsItsResolutionBesideAnOffsetAndAnOutlier) {
  ValueSummary summary(256);
  summary.add(-1e300, 0);
  for (const double value : uniform_values(20000, 1e9)) summary.add(value, 0);
  const auto runs = summary.runs();
  EXPECT_LE(runs.size(), 256);
  double total = runs[0].weight;
  for (size_t i = 1; i < runs.size(); ++i) {
    EXPECT_LT(runs[i - 1].high, runs[i].low);
    EXPECT_LT(runs[i].high - runs[i].low, 0.01);
    total += runs[i].weight;
  }
  EXPECT_EQ(total, 20001);
}

TEST(ValueSummary, MergedBlocksEqualOneSummary) {
  const auto values = uniform_values(6000, -0.5);
  for (const size_t block_rows : {50, 2000}) {
    ValueSummary whole(256);
    ValueSummary merged(256);
    for (size_t first = 0; first < values.size(); first += block_rows) {
      ValueSummary block(256);
      for (size_t i = first; i < first + block_rows; ++i) {
        whole.add(values[i], static_cast<int>(i % 2));
        block.add(values[i], static_cast<int>(1 - i % 2));
      }
      merged.merge(block, std::vector{1, 0});
    }
    EXPECT_EQ(merged.runs(), whole.runs());
  }
}

TEST(CutBetween, IsShortAndSeparates) {
  EXPECT_EQ(cut_between(0.1, 0.2), 0.15);
  EXPECT_EQ(cut_between(1.9, 3), 2.45);
  EXPECT_EQ(cut_between(1, std::nextafter(1, 2)), std::nextafter(1, 2));
  EXPECT_EQ(cut_between(-1.7e308, 1.7e308), 0);
}

// Row i has the value i and the class that the i-th digit names.
std::vector<double> cuts_of(std::string_view labels, size_t max_bins = 10) {
  ValueSummary summary;
  for (size_t i = 0; i < labels.size(); ++i) summary.add(i, labels[i] - '0');
  return mdl_cuts(summary.runs(), max_bins);
}

TEST(MdlCuts, SplitsOnlyWhereThatSavesBits) {
  // 0011 saves 4 bits and costs log2(3) + log2(7) - 2 = 2.39. 0101 saves 1.25 and costs 4.23.
  EXPECT_THAT(cuts_of("0011"), ElementsAre(1.5));
  EXPECT_THAT(cuts_of("0101"), IsEmpty());
  EXPECT_THAT(cuts_of("0000"), IsEmpty());
  EXPECT_THAT(cuts_of(""), IsEmpty());
}

TEST(MdlCuts, MakesTheBestSplitsFirst) {
  EXPECT_THAT(cuts_of("000011111122222222"), ElementsAre(3.5, 9.5));
  EXPECT_THAT(cuts_of("000011111122222222", 2), ElementsAre(9.5));
}

TEST(KernelDensity, InterpolatesALargeTableClosely) {
  WeightedValues points{uniform_values(2000, 0), std::vector<double>(2000, 1)};
  std::ranges::sort(points.values);
  const KernelDensity density(points, 0.02);
  for (int step = -20; step < 120; ++step) {
    const double x = step * 0.0101;
    double sum = 0;
    for (const double value : points.values) sum += std::exp(-std::pow((x - value) / 0.02, 2) / 2);
    EXPECT_NEAR(density.log_at(x), std::log(sum / 2000 / 0.02 / std::sqrt(2 * M_PI)), 1e-5) << x;
  }
}

TEST(BinOf, CountsTheCutsAtOrBelowTheValue) {
  std::vector<double> cuts;
  for (size_t size = 0; size < 10; cuts.push_back(++size)) {
    for (size_t value = 0; value < 12; ++value) EXPECT_EQ(bin_of(cuts, value), std::min(value, size));
  }
}

}  // namespace
}  // namespace nbayes
