#include "nbayes/csv/spellings.h"

#include <fmt/core.h>

#include <random>

#include "support/block_visitor.h"
#include "support/each_instruction_set.h"

namespace nbayes {
namespace {

using LevelMatching = EachInstructionSet;
NBAYES_FOR_EACH_INSTRUCTION_SET(LevelMatching);

// Reads `cells` in small blocks. Each must come to mean its own text. Returns how many were interpreted.
size_t expect_own_meanings(const std::vector<std::string>& cells, size_t most_kept = Spellings::kMostKept) {
  std::string text = "x,y\n";
  for (const std::string& cell : cells) text += cell + ",k\n";
  ReadOptions options;
  options.has_header = true;
  options.block_bytes = 4000;
  TableReader reader(Input::from_text("t.csv", text), options);
  Spellings spellings(most_kept);
  std::vector<std::string> meant;
  std::vector<std::string> found;
  std::vector<int32_t> numbers;
  const auto read = [&](const Block& block) {
    spellings.read(block.column(0), numbers);
    spellings.look_up(block.column(0), {}, [&](std::string_view spelled, size_t /*at*/) {
      meant.emplace_back(spelled);
      return static_cast<int32_t>(meant.size() - 1);
    });
    spellings.translate(numbers);
    for (const int32_t number : numbers) found.push_back(meant.at(number));
  };
  reader.run([&] { return std::make_unique<BlockVisitor>(read); });
  EXPECT_TRUE(found == cells);
  return meant.size();
}

std::vector<std::string> drawn_from(const std::vector<std::string>& levels, size_t count) {
  std::mt19937_64 random(3);
  std::vector<std::string> cells = levels;
  while (cells.size() < count) cells.push_back(levels[random() % levels.size()]);
  return cells;
}

TEST_P(LevelMatching, TellsApartCellsThatDifferInOneByteOrInLength) {
  for (const size_t longest : {1, 7, 8, 9, 16, 17, 32, 33, 60, 61, 64, 65, 130}) {
    std::vector<std::string> levels = {""};
    for (size_t at = 0; at < longest; ++at) {
      levels.emplace_back(at + 1, 'a');
      levels.emplace_back(longest, 'a').at(at) = 'b';
    }
    EXPECT_EQ(expect_own_meanings(drawn_from(levels, 5000)), levels.size()) << longest;
  }
}

TEST_P(LevelMatching, GoesOnWhenThereAreTooManyToKeep) {
  std::vector<std::string> levels(6000);
  for (size_t level = 0; level < levels.size(); ++level) levels[level] = fmt::format("v{}", level);
  std::vector<std::string> cells = drawn_from(levels, 12'000);
  cells.resize(40'000, "the same from here on");
  for (const size_t most_kept : {2048, 8, 0}) expect_own_meanings(cells, most_kept);
}

}  // namespace
}  // namespace nbayes
