#include "nbayes/io/error.h"

#include <gtest/gtest.h>

namespace nbayes {
namespace {

TEST(Printable, SpellsOutWhatATerminalWouldObey) {
  EXPECT_EQ(printable("a\x1b[31m\n好\xff"), "a\\x1b[31m\\n好\\xff");
  EXPECT_EQ(printable("\xc2\x9b"), "\\u009b");
}

TEST(Quote, ShortensLongTextBetweenCharacters) {
  EXPECT_EQ(quote(std::string(59, 'a') + "好好好"), "'" + std::string(59, 'a') + "...'");
}

TEST(DidYouMean, NamesOnlyANearChoice) {
  EXPECT_EQ(did_you_mean("trian", {"predict", "train"}), " Did you mean 'train'?");
  EXPECT_EQ(did_you_mean("色择", {"根蒂", "色泽"}), " Did you mean '色泽'?");
  EXPECT_EQ(did_you_mean("zebra", {"predict", "train"}), "");
}

}  // namespace
}  // namespace nbayes
