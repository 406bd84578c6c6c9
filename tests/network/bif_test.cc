#include "nbayes/network/bif.h"

#include <gmock/gmock.h>

#include "nbayes/io/error.h"
#include "nbayes/network/dot.h"

namespace nbayes {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kTwoVariables =
    "variable a { type discrete [ 2 ] { yes, no }; }\n"
    "variable b { type discrete [ 2 ] { low, high }; }\n";
const std::string kFirstTable = kTwoVariables + "probability ( a ) { table 0.5, 0.5; }\n";

std::string refusal(const std::string& text) {
  try {
    read_bif(text, "x.bif");
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST(ReadBif, TakesTheSpellingsOfOtherPrograms) {
  const Network network = read_bif(R"(network "two words" { property note = "a; b" ; }
      // a comment
      variable Age { type discrete [ 3 ] { <5, 12+, Asy/Patch }; property position = (1, 2) ; }
      variable "b c" { /* another
      */ type discrete[2] {0 1}; }
      variable d { type discrete[2] {table, >=7.5}; }
      probability (Age) { table 0.3333333 0.3333333 3.333333e-1; }
      probability ("b c" Age) { table 0.125 0.25 1 0.875 0.75 0; }
      probability ( d | Age, "b c" ) { default 0.5, 0.5; (12+, 1) 1.0, 0.0; })",
                                   "x.bif");
  EXPECT_THAT(network.names(), ElementsAre("Age", "b c", "d"));
  EXPECT_THAT(network.variables[0].states, ElementsAre("<5", "12+", "Asy/Patch"));
  EXPECT_THAT(network.variables[0].table, testing::Each(testing::DoubleEq(1.0 / 3)));
  EXPECT_THAT(network.variables[1].table, ElementsAre(0.125, 0.875, 0.25, 0.75, 1, 0));
  EXPECT_THAT(network.variables[2].table, ElementsAre(.5, .5, .5, .5, .5, .5, 1, 0, .5, .5, .5, .5));
}

TEST(ReadBif, SaysWhatIsWrongAndWhere) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "line 1: the network has no variables."},
      {"a,b\n1,2\n", "line 1: expected 'network', 'variable' or 'probability' but found 'a'."},
      {"\n/* open", "line 2: this comment is never closed. End it with */."},
      {"variable \"a {\n", "line 1: a quote is not closed on this line."},
      {"variable a { }", "line 1: expected 'type' but found '}'."},
      {"variable a { type continuous; }", "line 1: expected 'discrete' but found 'continuous'."},
      {"variable a { type discrete [3] {x, y}; }", "line 1: 'a' is said to have 3 states but lists 2."},
      {"variable a { type discrete [2] {x, x}; }", "line 1: 'x' is declared twice. Rename or remove one."},
      {kFirstTable, "line 2: 'b' has no probability block."},
      {kFirstTable + "probability (a) {", "line 4: 'a' already has a table."},
      {kFirstTable + "probability (b | c) {", "line 4: no variable 'c' is declared above."},
      {kFirstTable + "probability (b | a) { (yse) 1, 0; }",
       "line 4: 'a' has no state 'yse'. Did you mean 'yes'?"},
      {kFirstTable + "probability (b | a) { (no, no) 1, 0; }",
       "line 4: this row names 2 states, but 'b' has 1 parent."},
      {kFirstTable + "probability (b | a) { (yes) 1, 0; }",
       "line 4: the probabilities of 'b' given 'a=no' are missing."},
      {kFirstTable + "probability (b | a) { (no) 1 0;\n(no) 1 0; }",
       "line 5: the probabilities of 'b' given 'a=no' are given twice."},
      {kFirstTable + "probability (b) { table 0.5, 0.6; }",
       "line 4: the probabilities of 'b' sum to 1.1, not 1."},
      {kFirstTable + "probability (b) { table 1; }", "line 4: expected 2 probabilities but found 1."},
      {kFirstTable + "probability (b) { table 2, -1; }", "line 4: expected a probability but found '-1'."},
      {kFirstTable + "probability (b) { table nan, 1; }", "line 4: expected a probability but found 'nan'."},
      {kFirstTable + "probability (b) { table 0, 1\n", "line 4: expected ';' but found the end of the file."},
  };
  for (const auto& [text, message] : cases) EXPECT_EQ(refusal(text), "x.bif, " + message);
}

TEST(ReadBif, NamesACycle) {
  EXPECT_EQ(
      refusal(kTwoVariables + "probability (a | b) { default 1 0; } probability (b | a) { default 1 0; }"),
      "x.bif: the edges form a cycle: 'b' -> 'a' -> 'b'. Remove or reverse one of them.");
}

TEST(ReadBif, RefusesAHugeTableBeforeMakingIt) {
  std::string text = kTwoVariables;
  std::string parents;
  for (int i = 0; i < 70; ++i) {
    text += "variable p" + std::to_string(i) + " { type discrete [2] {x, y}; }";
    parents += " p" + std::to_string(i);
  }
  EXPECT_THAT(refusal(text + "probability (a |" + parents + ") { default 1 0; }"), HasSubstr("the limit"));
}

TEST(WriteBif, RespellsNamesForOthersAndRestoresThemForUs) {
  const Network network{{
      {"色泽", {"青绿", "<2.5", "lt_2_5", "7"}, {}, {0.125, 0.25, 0.125, 0.5}},
      {"type", {"a\"; }\n", "-1"}, {0}, {1, 0, 0.1, 0.9, 1e-20, 1, 0.5, 0.5}},
  }};
  const std::string text = write_bif(network);
  EXPECT_EQ(text, R"(network unknown {
}
variable v1 {
  type discrete [ 4 ] { s1, _lt_2_5_2, lt_2_5, 7 };
  // nbayes names: "色泽" "青绿" "<2.5" "lt_2_5" "7";
}
variable _type {
  type discrete [ 2 ] { a, minus_1 };
  // nbayes names: "type" "a\x22\x3b\x20\x7d\x0a" "-1";
}
probability ( v1 ) {
  table 0.125, 0.25, 0.125, 0.5;
}
probability ( _type | v1 ) {
  (s1) 1, 0;
  (_lt_2_5_2) 0.1, 0.9;
  (lt_2_5) 1e-20, 1;
  (7) 0.5, 0.5;
}
)");
  EXPECT_EQ(read_bif(text, "x.bif"), network);
}

TEST(WriteDot, KeepsNamesAsText) {
  EXPECT_EQ(write_dot({{}, {0}}, {"好瓜", "a\"]; \\N&\n"}, 0), R"(digraph network {
  n0 [label="好瓜", style=filled];
  n1 [label="a\"]; \\N&amp;\\n"];
  n0 -> n1;
}
)");
}

}  // namespace
}  // namespace nbayes
