#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include <nlohmann/json.hpp>

#include "support/workspace.h"

namespace nbayes {
namespace {

using nlohmann::json;
using testing::HasSubstr;

// Texts must be equal, and numbers equal to a relative 1e-9.
void expect_same(const json& actual, const json& expected, const std::string& path = "") {
  if (expected.is_number() && actual.is_number()) {
    EXPECT_NEAR(actual.get<double>(), expected.get<double>(), 1e-9 * std::abs(expected.get<double>()))
        << path;
  } else if (expected.is_structured() && actual.size() == expected.size()) {
    for (const auto& [key, value] : expected.items())
      expect_same(actual.is_array() ? actual.at(std::stoul(key)) : actual.at(key), value,
                  fmt::format("{}/{}", path, key));
  } else {
    EXPECT_EQ(actual, expected) << path;
  }
}

// Classes, levels and words drift with the row, so that every part lacks some. A tenth of the cells are
// empty.
std::string drifting_table(int rows) {
  std::mt19937 random(1);
  const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
  const auto cell = [&](const std::string& text) { return below(10) == 0 ? "" : text; };
  std::string table = "id,size,far,colour,grade,flag,sick,note,n1,n2,w,label\n";
  for (int row = 0; row < rows; ++row) {
    const int label = row * 3 / rows + below(2);
    const std::vector<std::string> cells = {
        std::to_string(row + 1),
        cell(fmt::format("{}.{}", label + below(5), below(1000))),
        cell(fmt::format("{}.{}", 100'000 + below(50), below(10))),
        cell(fmt::format("shade{}", row * 8 / rows + below(2))),
        cell(std::to_string(1 + below(3) + label)),
        cell(std::to_string(row < rows / 2 ? 0 : below(2))),
        cell(row < rows / 2 ? std::to_string(below(2)) : (below(2) == 0 ? "TRUE" : "false")),
        cell(fmt::format("\"the w{} and, w{} of k{}\"", below(40), row / 2, label)),
        std::to_string(below(30)),
        std::to_string(below(20 + 10 * label)),
        fmt::format("{}.{}", below(3), 1 + below(9))};
    for (const std::string& text : cells) table += text + ',';
    table += fmt::format("class{}\n", 3 - label);
  }
  return table;
}

class Merge : public Workspace {
 protected:
  // Cuts all.csv into part-*.csv, each with the header.
  void split(int rows_in_part) const {
    out(fmt::format(
        "tail -n +2 all.csv | split -l {} --filter='(head -n 1 all.csv; cat) > $FILE.csv' - part-",
        rows_in_part));
  }

  void expect_whole(const std::string& command) const {
    expect_same(json::parse(out(command)), json::parse(read("whole.json")));
  }
};

class MergeWithOptions : public Merge, public testing::WithParamInterface<const char*> {
 protected:
  MergeWithOptions() {
    write("all.csv", drifting_table(300));
    write("prior.csv", "class,prior\nclass0,1\nclass1,2\nclass2,3\nclass3,4\n");
    out(fmt::format("nbayes train all.csv {} -o whole.json", GetParam()));
    split(70);
  }
};

TEST_P(MergeWithOptions, PartsAddUpToOneTrainingInEitherOrder) {
  out("for part in part-*.csv; do nbayes train $part --like whole.json -o $part.json || exit; done");
  expect_whole("nbayes merge part-*.json");
  expect_whole("nbayes merge $(ls -r part-*.json)");
  const std::string scores = " all.csv --format json | paste -s -d , | sed 's/.*/[&]/'";
  expect_same(json::parse(out("nbayes merge part-*.json | nbayes predict -" + scores)),
              json::parse(out("nbayes predict whole.json" + scores)));
}

TEST_P(MergeWithOptions, UpdatesAddUpToOneTraining) {
  expect_whole(
      "nbayes train /dev/null --like whole.json -o sum.json && "
      "for part in part-*.csv; do nbayes train $part --update sum.json -o sum.json || exit; done && cat "
      "sum.json");
}

INSTANTIATE_TEST_SUITE_P(
    Options, MergeWithOptions,
    testing::Values("", "--weight w", "--type 'n?=multinomial'", "--type 'n?=poisson' --prior prior.csv",
                    "--type 'n?=bernoulli' --binarize 10 --missing shade3 --alpha 0.5 --variance population",
                    "--text-model bernoulli --ngrams 2 --weight w",
                    "--text-model complement --type 'n?=multinomial'", "-t colour --type sick=categorical"));

TEST_F(Merge, SumsMomentsAndCountsAsByHand) {
  write("a.csv", "x,colour,label\n1,red,p\n3,blue,p\n7,red,q\n");
  write("b.csv", "label,colour,x\np,green,8\nr,red,5\n");
  const json model = json::parse(out("nbayes train a.csv --type x=gaussian | nbayes train b.csv --update -"));
  EXPECT_EQ(model["class_counts"], json({3, 1, 1}));
  // p holds 1, 3 and 8: the mean is 4, and the squares are 9 + 1 + 16.
  expect_same(model["columns"][0]["moments"][0],
              {{"count", 3}, {"mean", 4}, {"squares", 26}, {"min", 1}, {"max", 8}});
  EXPECT_EQ(model["columns"][1]["levels"], json({"blue", "green", "red"}));
  EXPECT_EQ(model["columns"][1]["counts"], json({{1, 1, 1}, {0, 0, 1}, {0, 0, 1}}));
}

TEST_F(Merge, TakesPartsOfOneRowNoRowsOrNoBytesFromOneStream) {
  out("cp watermelon.csv all.csv && nbayes train all.csv -o whole.json");
  split(1);
  out("head -n 1 all.csv > part-0.csv && touch part-1.csv part-zz.csv");
  expect_whole("for part in part-*.csv; do nbayes train $part --like whole.json; done | nbayes merge -");
}

TEST_F(Merge, LikeInfersNothing) {
  write("first.csv", "code,size,label\nA,1.5,p\nB,2.5,q\nA,3.5,q\n");
  write("next.csv", "code,size,label\n1,0,p\n2,1,p\n3,1,p\n");
  const json part = json::parse(out("nbayes train first.csv --alpha 2 | nbayes train next.csv --like -"));
  EXPECT_EQ(part["options"]["alpha"], 2);
  EXPECT_EQ(part["classes"], json::array({"p"}));
  EXPECT_EQ(part["columns"][0]["levels"], json({"1", "2", "3"}));
  EXPECT_EQ(part["columns"][1]["type"], "gaussian");
}

TEST_F(Merge, DropsNaAmongNumberLabelsThoughAPartHoldsNothingElse) {
  write("all.csv", "colour,label\nred,NA\ngreen,NA\nred,1\nblue,2\nblue,1\nred,2\n");
  out("nbayes train all.csv -o whole.json");
  split(2);
  expect_whole("for part in part-*.csv; do nbayes train $part --like whole.json; done | nbayes merge -");
}

TEST_F(Merge, AddsAThousandPartsWithGrowingVocabularies) {
  write("first.csv", "note,label\nall n0,p\nall,q\n");
  const std::string first = out("nbayes train first.csv --type note=text");
  const size_t word = first.find("\"n0\"");
  ASSERT_NE(word, std::string::npos);
  std::string stream;
  for (int part = 0; part < 1000; ++part)
    stream += std::string(first).replace(word + 2, 1, std::to_string(part));
  write("parts.json", stream);
  const json sum = json::parse(out("nbayes merge parts.json"));
  EXPECT_EQ(sum["class_counts"], json({1000, 1000}));
  EXPECT_EQ(sum["columns"][0]["words"].size(), 1001);
  std::vector<int> counts(1001, 1);
  counts.front() = 1000;
  EXPECT_EQ(sum["columns"][0]["counts"][0], json(counts));
}

TEST_F(Merge, CountsExactlyPastTwoToThe32) {
  write("all.csv", "colour,label\nred,p\nblue,q\n");
  const json sum = json::parse(out(
      "nbayes train all.csv -o m.json && for i in {1..33}; do nbayes merge m.json m.json -o m.json; done && "
      "nbayes train all.csv --update m.json"));
  const int64_t rows = (int64_t{1} << 33) + 1;
  EXPECT_EQ(sum["class_counts"], json({rows, rows}));
  EXPECT_EQ(sum["columns"][0]["counts"], json({{0, rows}, {rows, 0}}));
}

TEST_F(Merge, RefusesASumThatCouldNotBeLoaded) {
  write("all.csv", "colour,w,label\nred,1e15,p\nblue,1e15,q\n");
  EXPECT_THAT(
      err("nbayes train -q all.csv --weight w -o m.json && cat $(yes m.json | head -n 501) | nbayes merge -"),
      HasSubstr("past the limit of 1e18 rows"));
}

TEST_F(Merge, BracesAndQuotesInNamesDoNotCutAStream) {
  write("all.csv", "a},label\n\"}\"\"}\",p\\\n{,q\n");
  const json sum =
      json::parse(out("nbayes train all.csv -o m.json && cat m.json m.json | gzip | nbayes merge -"));
  EXPECT_EQ(sum["classes"], json({"p\\", "q"}));
  EXPECT_EQ(sum["class_counts"], json({2, 2}));
}

TEST_F(Merge, RefusesADamagedStreamAndKeepsTheOldOutput) {
  out("nbayes train loans.csv -o m.json");
  write("sum.json", "old");
  EXPECT_THAT(err("(cat m.json; head -c 200 m.json) | nbayes merge - -o sum.json"),
              HasSubstr("model 2 of standard input is not a usable model: it ends too early"));
  EXPECT_THAT(err("nbayes merge m.json - -o sum.json"), HasSubstr("it is empty"));
  EXPECT_THAT(err("nbayes merge m.json loans.csv -o sum.json"),
              HasSubstr("loans.csv is not an nbayes model"));
  EXPECT_EQ(read("sum.json"), "old");
}

TEST_F(Merge, RefusesPartsThatDisagreeWithTheReason) {
  out("nbayes train watermelon.csv -o a.json");
  for (const auto& [training, reason] : std::vector<std::pair<std::string, std::string>>{
           {"watermelon.csv --alpha 2", R"(its options have "alpha": 2 against "alpha": 1)"},
           {"watermelon.csv --ignore 密度", "its column '密度' is ignore, not gaussian"},
           {"watermelon.csv -t 触感", "its target is '触感', not '好瓜'"},
           {"<(cut -d, -f2- watermelon.csv)", "it has 8 features, not 9"},
           {"<(sed 1s/色泽/colour/ watermelon.csv)", "it has no column '色泽'"}}) {
    EXPECT_THAT(err(fmt::format("nbayes train -q {} -o b.json && nbayes merge a.json b.json", training)),
                HasSubstr("b.json cannot be added to a.json: " + reason));
  }
}

TEST_F(Merge, RefusesWhatWasFittedOrPruned) {
  for (const auto& [training, reason] : std::vector<std::pair<std::string, std::string>>{
           {"watermelon.csv --method weighted", "it was fitted to its own rows (weighted)"},
           {"watermelon.csv --method tan", "it was fitted to its own rows (tables)"},
           {"watermelon.csv --method network", "it was fitted to its own rows (tables)"},
           {"watermelon.csv --numeric bins", "it was fitted to its own rows (tables)"},
           {"watermelon.csv --numeric kernel", "it was fitted to its own rows (kernels)"},
           {"sentiment.csv --max-words 5", "--min-count or --max-words dropped"}}) {
    out("nbayes train " + training + " -o m.json");
    for (const char* command : {"nbayes merge m.json m.json", "nbayes train /dev/null --update m.json"})
      EXPECT_THAT(err(command), HasSubstr("m.json cannot be added to another model: " + reason));
  }
}

TEST_F(Merge, AColumnWithNoValuesYetTakesItsTypeFromLaterRows) {
  for (const char* blank : {"", "NA"}) {
    for (const auto& [first, second] :
         {std::pair("1.5", "2.25"), {"red", "blue"}, {"true", "false"}, {"12%", "7.5%"}}) {
      SCOPED_TRACE(fmt::format("'{}', then {}", blank, first));
      write("early.csv", fmt::format("x,late,label\n0.5,{0},p\n0.7,{0},q\n", blank));
      write("later.csv", fmt::format("x,late,label\n0.1,{0},p\n0.2,{1},r\n0.4,{1},p\n", first, second));
      out("nbayes train early.csv later.csv -o whole.json && nbayes train early.csv -o early.json");
      expect_whole("nbayes train later.csv --update early.json");
      expect_whole("nbayes train later.csv --like early.json | nbayes merge - early.json");
    }
  }
}

TEST_F(Merge, SaysWhenTheTemplateMustChange) {
  out("printf 'x,label\\n7,p\\n7,q\\n7,q\\n' | nbayes train -o few.json");
  EXPECT_THAT(err("(echo x,label; seq -f '%g.5,p' 20) | nbayes train --like few.json", 0),
              HasSubstr("is categorical in the model, but has 20 different numbers here"));
  out("printf 'x,label\\n0.5,p\\n1.5,q\\n' | nbayes train -o numbers.json");
  EXPECT_THAT(err("printf 'x,label\\n2,p\\nlots,q\\n' | nbayes train --update numbers.json"),
              HasSubstr("taken from numbers.json, so give them when training that"));
}

TEST_F(Merge, FractionalWeightsAreReportedWithoutTheirRounding) {
  EXPECT_THAT(err("(echo x,w,label; yes $'a,0.1,p\\nb,0.07,q' | head -n 20002) | nbayes train --weight w; "
                  "test ${PIPESTATUS[1]} = 0",
                  0),
              HasSubstr("1700.17 rows, target label: p (1000.1), q (700.07)"));
}

TEST_F(Merge, RefusesAThirdLevelOfABernoulliColumn) {
  write("a.csv", "side,label\nleft,p\nright,q\n");
  write("b.csv", "side,label\nup,p\n");
  EXPECT_THAT(err("nbayes train -q a.csv --type side=bernoulli | nbayes train b.csv --update -"),
              HasSubstr("more than two levels"));
}

TEST_F(Merge, UpdateTakesNoModelOptionsAndLeavesItsModelAlone) {
  const std::string before = out("nbayes train loans.csv | tee m.json");
  EXPECT_THAT(err("nbayes train loans.csv --update m.json --alpha 2", 2),
              HasSubstr("--alpha does not apply"));
  EXPECT_NE(out("nbayes train loans.csv --update m.json"), before);
  EXPECT_EQ(read("m.json"), before);
}

// The recipes of docs/scale-out.md.
class GnuParallel : public Merge {
 protected:
  void SetUp() override {
    if (run("parallel --version | grep GNU").code != 0) GTEST_SKIP() << "GNU parallel is not installed";
    write("all.csv", drifting_table(600));
  }

  const std::string parallel_ = "PARALLEL_HOME=$PWD parallel -k --halt now,fail=1 --header : --block 9k ";
  const std::string train_ =
      " nbayes train -q -j 1 --like whole.json > parts.json && nbayes merge parts.json";
};

TEST_F(GnuParallel, TrainsAndPredictsAsOneProcessDoes) {
  out("nbayes train all.csv -o whole.json");
  expect_whole(parallel_ + "--pipepart -a all.csv" + train_);
  EXPECT_GE(std::stoi(out("grep -c nbayes-model parts.json")), 4);
  EXPECT_EQ(out(parallel_ + "--pipepart -a all.csv nbayes predict whole.json --labels"),
            out("nbayes predict whole.json all.csv --labels"));
}

TEST_F(GnuParallel, LineBreaksInQuotesAreRefusedUnlessRecordsAreKeptWhole) {
  out(R"(sed -i 's/$/\r/; s/ and/\n&/; s/ of/\n&/' all.csv && nbayes train all.csv -o whole.json)");
  // One job at a time: parallel may halt before it prints the message of a job that fails out of turn.
  EXPECT_THAT(err(parallel_ + "-j 1 --pipepart -a all.csv" + train_), HasSubstr("quote"));
  expect_whole(parallel_ + R"(--pipepart -a all.csv --recend '\r\n')" + train_);
  expect_whole(R"(awk '{ n += gsub(/"/, "&"); printf "%s%s", $0, n % 2 ? " " : "\n" }' all.csv | )" +
               parallel_ + "--pipe" + train_);
}

}  // namespace
}  // namespace nbayes
