#include "nbayes/csv/csv_writer.h"

#include <fmt/core.h>

#include <cmath>
#include <random>

#include "nbayes/csv/fixed_numbers.h"
#include "support/each_instruction_set.h"

namespace nbayes {
namespace {

using ManyNumbers = EachInstructionSet;
NBAYES_FOR_EACH_INSTRUCTION_SET(ManyNumbers);

TEST_P(ManyNumbers, RoundAsPrintfDoes) {
  std::mt19937_64 random(2);
  std::vector<double> values = {0, -0.0, -1e-9, 0.5, 9'999'998.9999999, -9'999'999.5, 1e7, -1e15, -HUGE_VAL};
  for (int trial = 0; trial < 5000; ++trial) {
    const double exact =
        std::ldexp(static_cast<double>(random() % 100'000'000) - 5e7, -static_cast<int>(random() % 40));
    values.push_back(trial % 3 == 0 ? std::round(exact) - 1e-9 : exact);
  }
  for (int precision = 0; precision <= 10; ++precision) {
    FixedNumbers numbers(precision);
    numbers.add(values);
    numbers.spell();
    for (const double value : values) {
      std::array<char, FixedNumbers::kRoom> bytes{};
      std::snprintf(bytes.data(), bytes.size(), ",%.*f", precision, value);
      std::string expected = bytes.data();
      if (expected.find_first_not_of(",-0.") == std::string::npos) std::erase(expected, '-');
      ASSERT_EQ(std::string(bytes.data(), numbers.write(bytes.data(), 1, ',')), expected);
    }
  }
}

TEST(CsvWriter, GuardsFormulasButNotKeys) {
  EXPECT_EQ(CsvStyle().line({"=1+1", "+cmd|x", "@SUM(A1)", "@user", "-1", "a,\"b"}),
            "'=1+1,'+cmd|x,'@SUM(A1),@user,-1,\"a,\"\"b\"\n");
}

TEST(CsvWriter, HasRoomForACellOfNothingButEscapes) {
  std::string out;
  CsvStyle{',', false, true}.append(out, "=\"\x01\x02\x03\x04");
  EXPECT_EQ(out, R"("'=""\x01\x02\x03\x04")");
}

}  // namespace
}  // namespace nbayes
