#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <map>

#include "nbayes/cell/level.h"
#include "nbayes/cell/missing.h"
#include "nbayes/cell/names.h"
#include "nbayes/cell/number.h"
#include "nbayes/cell/tokenizer.h"
#include "nbayes/cell/unicode.h"

namespace nbayes {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

TEST(Number, HasManySpellings) {
  const std::map<std::string, double> with_point = {
      {"+1", 1},           {"-.5", -0.5},          {"1.5E3", 1500},        {"1,234.5", 1234.5},
      {"1 234.5", 1234.5}, {"1'234", 1234},        {"$1,200", 1200},       {"-$3", -3},
      {"¥-3", -3},         {"12元", 12},           {"12.3%", 0.123},       {"１２．５", 12.5},
      {"−2", -2},          {"(1,200.5)", -1200.5}, {"12,34,567", 1234567}, {"1e-999", 0},
      {"12 %", 0.12}};
  for (const auto& [text, value] : with_point)
    EXPECT_EQ(read_number(text).under(DecimalMark::kPoint), value) << text;
  const std::map<std::string, double> with_comma = {
      {"12,5", 12.5}, {"1.234,5", 1234.5}, {"1\u00A0234,5 €", 1234.5}, {"1,5e2", 150}};
  for (const auto& [text, value] : with_comma)
    EXPECT_EQ(read_number(text).under(DecimalMark::kComma), value) << text;
}

TEST(Number, IsNotAWordOrADate) {
  for (const char* text : {"", "nan", "inf", "5+", "1,2,3", "1.2.3", "2024-01-05", "0x10", "1e", "--1",
                           "12 34", "(1)", "1e999", "3 kg"}) {
    EXPECT_FALSE(read_number(text).is_number()) << text;
  }
}

TEST(Number, WithTwoReadingsNeedsAMark) {
  const NumberReading reading = read_number("14,800");
  EXPECT_EQ(reading.under(DecimalMark::kPoint), 14800);
  EXPECT_EQ(reading.under(DecimalMark::kComma), 14.8);
  EXPECT_TRUE(std::isnan(reading.under(DecimalMark::kEither)));
  EXPECT_EQ(read_number("0,800").under(DecimalMark::kEither), 0.8);
}

TEST(Level, DropsOnlyAWholeNumbersTrailingZeros) {
  EXPECT_EQ(canonical_level(" 1.0\u00A0"), "1");
  EXPECT_EQ(canonical_level("-20.00"), "-20");
  for (const char* same : {"007", "1.10", "10", "v1.0", "hId"}) EXPECT_EQ(canonical_level(same), same);
  EXPECT_EQ(canonical_level("e\u0301\r\nx"), "\u00E9\nx");
}

TEST(Level, KnowsDatesFromOtherThings) {
  for (const char* date : {"2024-01-31", "31/01/2024", "1/31/24", "31.01.2024", "2024/1/5", "31 Jan 2024",
                           "January 5, 2024", "05-Jan-24", "2024年1月5日", "2024-01-31T10:05:00Z",
                           "2024-01-31 10:05:00.123+08:00", "10:05", "9:30 PM", "2024-01"}) {
    EXPECT_TRUE(is_date_or_time(date)) << date;
  }
  for (const char* other :
       {"1.2.3", "10-20", "may", "T03743", "555-12-3456", "16:9", "192.168.1.10", "10:00-11:00"}) {
    EXPECT_FALSE(is_date_or_time(other)) << other;
  }
}

TEST(Missing, LabelsAreMarkersOnlyAmongNumbers) {
  EXPECT_THAT(missing_labels({"0", "NA", "1"}), ElementsAre(1));
  EXPECT_THAT(missing_labels({"EU", "NA", "1"}), ElementsAre());
}

TEST(Unicode, MeasuresAndValidates) {
  EXPECT_EQ(display_width("a色e\u0301"), 4);
  EXPECT_EQ(fold("ＡbÉ"), "abé");
  EXPECT_EQ(find_invalid_utf8("好\xC0\x80"), 3);
  EXPECT_EQ(trim("\u3000好\u3000"), "好");
}

TEST(Names, MatchLooselyOnlyWhenOneFits) {
  const NameFinder names({"Age", "size", "SIZE"});
  EXPECT_EQ(names.find(" age "), 0);
  EXPECT_EQ(names.find("SIZE"), 2);
  EXPECT_TRUE(names.is_ambiguous("Size"));
}

std::vector<std::string> tokens_of(std::string_view text, int ngrams = 1) {
  Tokenizer tokenizer(ngrams);
  std::vector<std::string> tokens;
  for (const Tokenizer::Span token : tokenizer.split(text)) tokens.emplace_back(tokenizer.text_of(token));
  return tokens;
}

TEST(Tokenizer, FoldsWords) {
  EXPECT_THAT(tokens_of("I won't PAY_2 now!"), ElementsAre("i", "won", "t", "pay", "2", "now"));
  EXPECT_THAT(tokens_of("Ｆree CAFE\u0301 Straße, Мир"), ElementsAre("free", "caf\u00E9", "strasse", "мир"));
}

TEST(Tokenizer, PairsUnspacedCharactersWithTheirNeighbours) {
  EXPECT_THAT(tokens_of("很好，OK吧 行"),
              UnorderedElementsAre("很", "好", "很好", "好,", "ok", "ok吧", "吧", "行"));
  EXPECT_THAT(tokens_of("ｶﾞｽ"), UnorderedElementsAre("ガ", "ス", "ガス"));
  EXPECT_THAT(tokens_of("ดีมา"), UnorderedElementsAre("ดี", "ม", "า", "ดีม", "มา"));
}

TEST(Tokenizer, JoinsRunsOfWords) {
  EXPECT_THAT(tokens_of("not, so good", 2), UnorderedElementsAre("not", "so", "good", "not so", "so good"));
}

TEST(Tokenizer, TheAsciiPathAgreesWithTheGeneralOne) {
  EXPECT_TRUE(rc::check([] {
    const auto text = *rc::gen::container<std::string>(rc::gen::inRange<char>(0, 127));
    RC_ASSERT(tokens_of(text) == tokens_of("\u00A0" + text));
  }));
}

TEST(StringIndex, AgreesWithAMap) {
  EXPECT_TRUE(rc::check([](const std::vector<std::string>& texts) {
    StringIndex index;
    std::map<std::string, int32_t> expected;
    std::vector<TextKey> keys;
    for (const std::string& text : texts) {
      RC_ASSERT(index.add(text) == expected.emplace(text, expected.size()).first->second);
      keys.push_back(TextKey::of(text));
    }
    std::vector<int32_t> ids;
    ids.resize(keys.size());
    index.find_short(keys, ids.data());
    for (size_t at = 0; at < texts.size(); ++at) {
      RC_ASSERT(index[expected[texts[at]]] == texts[at]);
      RC_ASSERT(ids[at] == (texts[at].size() > 15 ? -1 : expected[texts[at]]));
    }
  }));
}

}  // namespace
}  // namespace nbayes
