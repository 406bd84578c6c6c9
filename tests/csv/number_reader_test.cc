#include <fmt/core.h>

#include <random>

#include "support/block_visitor.h"
#include "support/each_instruction_set.h"

namespace nbayes {
namespace {

using NumberReader = EachInstructionSet;
NBAYES_FOR_EACH_INSTRUCTION_SET(NumberReader);

NumberFindings read_column(const std::string& rows, std::vector<double>& values) {
  ReadOptions one_block;
  one_block.block_bytes = rows.size();
  TableReader reader(Input::from_text("t.csv", "x,y\n" + rows), one_block);
  NumberFindings found;
  reader.run([&] {
    return std::make_unique<BlockVisitor>(
        [&](const Block& block) { found = read_numbers(block.column(0), {}, {}, values); });
  });
  return found;
}

void expect_as_strtod(const std::vector<std::string>& cells, bool quoted) {
  std::string rows;
  for (const std::string& cell : cells) rows += (quoted ? '"' + cell + '"' : cell) + ",k\n";
  std::vector<double> values;
  read_column(rows, values);
  ASSERT_EQ(values.size(), cells.size());
  for (size_t at = 0; at < cells.size(); ++at)
    ASSERT_EQ(values[at], std::strtod(cells[at].c_str(), nullptr)) << cells[at];
}

TEST_P(NumberReader, ReadsNumbersAsStrtodDoes) {
  std::mt19937_64 random(1);
  for (size_t longest = 1; longest <= 26; ++longest) {
    std::vector<std::string> cells(700);
    for (std::string& cell : cells) {
      for (size_t digits = 1 + random() % longest; digits > 0; --digits)
        cell += static_cast<char>('0' + random() % 10);
      if (random() % 4 > 0) cell.insert(random() % (cell.size() + 1), ".");
      if (random() % 3 == 0) cell.insert(0, "-");
      const int exponent = static_cast<int>(random() % 60) - 30;
      if (longest % 3 == 0 && random() % 2 == 0)
        cell += random() % 2 == 0 ? fmt::format("e{}", exponent) : fmt::format("E{:+03}", exponent);
    }
    expect_as_strtod(cells, longest % 5 == 0);
  }
}

// Halfway between two doubles, and the shortest spellings of random ones.
TEST_P(NumberReader, RoundsLongNumbersCorrectly) {
  std::mt19937_64 random(5);
  std::vector<std::string> cells;
  for (int row = 0; row < 3000; ++row) {
    const double value = std::ldexp(static_cast<double>(random()), -40 - static_cast<int>(random() % 40));
    const uint64_t tie = (uint64_t{1} << 53) + 2 * (random() % 1'000'000) + 1;
    cells.insert(cells.end(), {fmt::format("{}", value), fmt::format("{:.18e}", -value),
                               fmt::format("{}", tie), fmt::format("{}.00", tie)});
  }
  expect_as_strtod(cells, false);
}

TEST_P(NumberReader, TakesNoNearMissForANumber) {
  // The first cells decide how many characters the vectors take.
  for (const std::string first : {"1", "123456789.5", "1.2345678901234567e-3"}) {
    std::string rows = fmt::format("{0},k\n{0},k\n", first);
    for (const std::string cell : {"1.2.3", "1-2", "--1", "1:", "/1", "-.", "1.2345678.9", "1e", "1e+", "e5",
                                   "-e5", ".e5", "1e1.5", "1e2e3", "", "-", "."})
      rows += cell + ",k\n";
    std::vector<double> values;
    const NumberFindings found = read_column(rows, values);
    EXPECT_EQ(found.strays, 14);
    EXPECT_EQ(found.missing, 3);
  }
}

}  // namespace
}  // namespace nbayes
