#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include <nlohmann/json.hpp>

#include "nbayes/learn/folds.h"
#include "nbayes/stats/ranking.h"
#include "support/workspace.h"

namespace nbayes {
namespace {

using nlohmann::json;
using testing::HasSubstr;

using Evaluate = Workspace;

// The model says A with 0.6 for red and B with 0.6 for white.
TEST_F(Evaluate, MetricsMatchAHandCalculation) {
  write("t.csv", "ball,box\nred,A\nred,A\nred,B\nwhite,B\nwhite,\n");
  const json result = json::parse(
      out("nbayes train boxes.csv --alpha 0 -o m.json; nbayes evaluate t.csv --model m.json --format json"));
  EXPECT_EQ(result["accuracy"], 0.75);
  EXPECT_EQ(result["baseline_accuracy"], 0.5);
  EXPECT_NEAR(result["log_loss"].get<double>(), -(3 * std::log(0.6) + std::log(0.4)) / 4, 1e-12);
  EXPECT_EQ(result["auc"], 0.75);
  EXPECT_EQ(
      result["classes"]["A"],
      json::parse(R"({"support": 2, "precision": 0.6666666666666666, "recall": 1, "f1": 0.8, "auc": 0.75})"));
  EXPECT_EQ(result["confusion"], json::parse(R"({"A": {"A": 2, "B": 0}, "B": {"A": 1, "B": 1}})"));
}

TEST_F(Evaluate, AClassThatTheModelNeverSawCountsAsWrong) {
  write("t.csv", "ball,box\nred,A\nred,C\n");
  const json result = json::parse(
      out("nbayes train boxes.csv --alpha 0 -o m.json; nbayes evaluate t.csv --model m.json --format json"));
  EXPECT_EQ(result["accuracy"], 0.5);
  EXPECT_NEAR(result["log_loss"].get<double>(), -(std::log(0.6) + std::log(1e-15)) / 2, 1e-12);
}

// Rare levels, rare words and a class of one row: each fold must know none of its own.
TEST_F(Evaluate, InterleavedFoldsEqualSeparateRuns) {
  std::mt19937 random(3);
  std::string text = "size,colour,flag,note,k\n";
  constexpr int kRows = 60;
  for (int row = 0; row < kRows; ++row) {
    const int label = row == 7 ? 2 : static_cast<int>(random() % 2);
    text += fmt::format("{},c{},{},w{} w{},k{}\n", label + random() % 300 / 100.0, random() % (15 + label),
                        row == 4 ? 1 : 0, random() % 40, random() % (3 + label), label);
  }
  write("t.csv", text);
  const std::string types =
      " --type size=gaussian --type colour=categorical --type flag=bernoulli --type note=text --min-count 2";
  for (const std::string method : {"naive", "tan"}) {
    double loss = 0;
    double correct = 0;
    for (int fold = 0; fold < 3; ++fold) {
      std::istringstream lines(out(fmt::format(
          "awk 'NR == 1 || (NR - 2) % 3 != {0}' t.csv | nbayes train --method {2} {1} -o m.json; "
          "awk 'NR == 1 || (NR - 2) % 3 == {0}' t.csv | nbayes predict m.json --keep k --format json",
          fold, types, method)));
      for (std::string line; std::getline(lines, line);) {
        const json row = json::parse(line);
        correct += row["prediction"] == row["k"];
        loss -= std::log(std::max(row["probabilities"].value(row["k"].get<std::string>(), 0.0), 1e-15));
      }
    }
    const json result = json::parse(out(
        fmt::format("cat t.csv | nbayes evaluate --folds 3 --split interleaved --format json --method {} {}",
                    method, types)));
    EXPECT_NEAR(result["accuracy"].get<double>(), correct / kRows, 1e-12) << method;
    EXPECT_NEAR(result["log_loss"].get<double>(), loss / kRows, 1e-9) << method;
  }
}

TEST_F(Evaluate, NamesAColumnThatGivesTheLabelAway) {
  std::string text = "noise,code,amount,refund,k\n";
  for (int row = 0; row < 40; ++row)
    text += fmt::format("n{},c{},{},{},k{}\n", row % 3, row % 4, row % 2 * 100 + row * 0.5,
                        row % 2 ? "yes" : "", row % 2);
  write("t.csv", text);
  EXPECT_EQ(json::parse(out("nbayes evaluate t.csv --format json"))["giveaways"],
            json({"code", "amount", "refund"}));
  EXPECT_THAT(out("nbayes evaluate t.csv"), HasSubstr("Column 'code' alone gives the label away."));
}

TEST_F(Evaluate, TextReachesItsAccuracyWithNoFlags) {
  const std::string folder = public_data("text");
  if (folder.empty()) GTEST_SKIP() << "the public data is absent";
  const auto accuracy = [&](const char* name) {
    return json::parse(out("nbayes evaluate --split interleaved --format json " + folder + name))["accuracy"];
  };
  EXPECT_GE(accuracy("/sms-spam.csv"), 0.985);
  EXPECT_GE(accuracy("/waimai-zh.csv.gz"), 0.880);
}

TEST(FoldDealer, KeepsEachClassEvenAndFollowsTheSeed) {
  const auto deal = [](uint64_t seed) {
    FoldDealer dealer({5, false, seed, {}});
    std::vector<uint32_t> folds;
    for (uint64_t row = 0; row < 100; ++row) folds.push_back(dealer.deal(row, row < 80 ? 0 : 1));
    return folds;
  };
  const std::vector<uint32_t> folds = deal(1);
  for (uint32_t fold = 0; fold < 5; ++fold) {
    EXPECT_EQ(std::count(folds.begin(), folds.begin() + 80, fold), 16);
    EXPECT_EQ(std::count(folds.begin() + 80, folds.end(), fold), 4);
  }
  EXPECT_NE(deal(2), folds);
}

// Where P(class) = p for p uniform on 0 to 1, the area is 5 / 6.
TEST(Ranking, StaysCloseOnceItBins) {
  std::mt19937 random(4);
  std::vector<double> probabilities;
  std::vector<int32_t> labels;
  for (int row = 0; row < 100'000; ++row) {
    probabilities.push_back(std::ldexp(random(), -32));
    labels.push_back(std::ldexp(random(), -32) < probabilities.back());
  }
  Ranking exact(200'000);
  Ranking binned(50'000);
  exact.add(probabilities, labels, 1, {});
  binned.add(probabilities, labels, 1, {});
  EXPECT_NEAR(exact.area().value_or(0), 5. / 6, 0.005);
  EXPECT_NEAR(binned.area().value_or(0), exact.area().value_or(0), 1e-5);
}

}  // namespace
}  // namespace nbayes
