#include "nbayes/report/figures.h"

#include <gtest/gtest.h>

#include <cmath>

#include <numbers>
#include "nbayes/report/screen.h"

#include "nbayes/stats/round_numbers.h"

namespace nbayes {
namespace {

TEST(Figures, KeepSignificantDigits) {
  EXPECT_EQ(significant(4.0 / 11, 3), "0.364");
  EXPECT_EQ(significant(0.7, 3), "0.700");
  EXPECT_EQ(significant(0.99996, 3), "1.00");
  EXPECT_EQ(significant(5006, 3), "5006");
  EXPECT_EQ(significant(0.0000777, 3), "7.77e-05");
  EXPECT_EQ(decimals(-0.0001, 3), "0.000");
  EXPECT_EQ(measure(0.000123, 3), "1.23e-04");
}

TEST(Figures, PrintProductsBeyondADouble) {
  EXPECT_EQ(power_of_e(-1000, 3), "5.08e-435");  // bc: e(-1000) = 5.0759e-435
  EXPECT_EQ(power_of_e(1000, 3), "1.97e+434");
  EXPECT_EQ(power_of_e(std::log(9.999) - 500 * std::numbers::ln10, 3), "1.00e-499");
  EXPECT_EQ(power_of_e(-2e30, 3), "e^-2.00e+30");
  EXPECT_EQ(power_of_e(-HUGE_VAL, 3), "0");
}

TEST(Figures, NeverRoundToCertainty) {
  EXPECT_EQ(percent(0.99996), ">99.9%");
  EXPECT_EQ(percent(1e-9), "<0.1%");
  EXPECT_EQ(percent(1), "100%");
  EXPECT_EQ(percent(0.324), "32.4%");
}

TEST(Figures, DrawBarsInEighths) {
  EXPECT_EQ(bar(2.5), "██▌");
  EXPECT_EQ(leftward_bar(2.5), "▐██");
  EXPECT_EQ(bar(0), "");
}

TEST(Figures, WrapByColumnsOnTheScreen) {
  EXPECT_EQ(wrapped("one two three", 10, "  "), "one two\n  three\n");
  EXPECT_EQ(wrapped("一二三四五六", 9), "一二三四\n五六\n");
  EXPECT_EQ(wrapped("\x1b[1mone\x1b[0m two", 7), "\x1b[1mone\x1b[0m two\n");
}

TEST(RoundNumbers, AreTheNearestDoubles) {
  EXPECT_EQ(round_numbers(0.05, 0.45, 5), (std::vector{0.1, 0.2, 0.3, 0.4}));
  EXPECT_EQ(round_numbers(-30, 120, 3), (std::vector{0.0, 50.0, 100.0}));
  EXPECT_EQ(round_numbers(0, 2, 100, 1), (std::vector{0.0, 1.0, 2.0}));
}

}  // namespace
}  // namespace nbayes
