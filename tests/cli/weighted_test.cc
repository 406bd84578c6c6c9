#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "support/workspace.h"

namespace nbayes {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

class Weighted : public Workspace {
 protected:
  Weighted() { write("v1.json", fixture_); }

  json parsed(const std::string& command) const { return json::parse(out(command + " --format json")); }

  // The class is "yes" where `side` agrees with the sign of x. Neither column says anything alone.
  void write_agreement(size_t rows) const {
    std::mt19937 random(1);
    std::string text = "side,x,noise,y\n";
    for (size_t row = 0; row < rows; ++row) {
      const bool right = random() % 2 == 0;
      const int x = static_cast<int>(random() % 2000) - 1000;
      text += fmt::format("{},{}.5,n{},{}\n", right ? "right" : "left", x, random() % 5,
                          right == (x >= 0) ? "yes" : "no");
    }
    write("agree.csv", text);
  }

  const std::string fixture_ = read_file(NBAYES_SOURCE_DIR "/tests/fixtures/weighted-v1.json");
};

TEST_F(Weighted, ScoresASavedModelAsWorkedByHand) {
  // k is 1. Blurred, the first bin of x holds 3 and 1. In p, a=u (3 of 4) and that bin (2 of 4) expect 1.5.
  const double p = std::log(0.5) + 0.25 + 0.5 * std::log(4 / 3.0) + std::log(4 / 3.0) +
                   0.75 * std::log(5 / 3.0) + 0.1 * std::log(1 / 3.0) + 2 * std::log(3 / 2.5);
  const double q = std::log(0.5) - 0.25 + 0.5 * std::log(2 / 3.0) + std::log(2 / 3.0) +
                   0.75 * std::log(1 / 3.0) + 0.1 * std::log(5 / 3.0);
  const json scores = parsed("nbayes predict v1.json a=u x=1 't=good bad good new'")["log_scores"];
  EXPECT_NEAR(scores["p"], p, 1e-6);
  EXPECT_NEAR(scores["q"], q, 1e-6);
}

TEST_F(Weighted, CountsMissingAsAValueOnlyWhereTrainingMetIt) {
  const json lines = parsed("nbayes explain v1.json t=good")["contributions"];
  EXPECT_EQ(lines[1]["status"], "missing");
  EXPECT_NEAR(lines[2]["log_likelihood"]["q"], std::log(3 / 2.0), 1e-6);
  EXPECT_EQ(lines[4]["status"], "missing");
  EXPECT_EQ(parsed("nbayes explain v1.json a=w x=1")["contributions"][4]["status"], "unseen");
}

TEST_F(Weighted, ExplainsAndShowsWeightsAndPairs) {
  EXPECT_THAT(out("nbayes explain v1.json a=u x=1 --steps"),
              HasSubstr("f(a=u, x=1; p) = ((2 + 1) / (1.5 + 1))^2 = 1.44"));
  EXPECT_THAT(out("nbayes explain v1.json a=u x=1"),
              testing::ContainsRegex("a & x +u, 1 +2.00 +0.365 +0.000"));
  const std::string shown = out("nbayes show v1.json");
  EXPECT_THAT(shown, testing::ContainsRegex("under 2 +2 rows +favours p +×2.00"));
  EXPECT_THAT(shown, testing::ContainsRegex("u & under 2 +2 rows +favours p +×1.44"));
  EXPECT_THAT(out("nbayes show v1.json t"), Not(HasSubstr("a & x")));
}

TEST_F(Weighted, AnExplanationAddsUpToThePrediction) {
  out("nbayes train watermelon.csv --method weighted -o m.json");
  const json explained = parsed("nbayes explain m.json watermelon-test.csv");
  const json predicted = parsed("nbayes predict m.json watermelon-test.csv");
  for (const char* label : {"是", "否"}) {
    double sum = explained["log_prior"][label];
    for (const json& line : explained["contributions"]) sum += line["log_likelihood"][label].get<double>();
    EXPECT_NEAR(sum, predicted["log_scores"][label], 1e-12);
  }
}

TEST_F(Weighted, LearnsWhatTwoColumnsSayTogether) {
  write_agreement(600);
  write("test.csv", "side,x,noise\nleft,-500,n1\nleft,500,n1\nright,-500,n2\nright,500,n2\n");
  out("nbayes train agree.csv --method weighted -o m.json");
  EXPECT_EQ(out("nbayes predict m.json test.csv --labels"), "yes\nno\nno\nyes\n");
}

TEST_F(Weighted, CountsEveryRowOfAFileLargerThanItsSampleOnAnyThreads) {
  write_agreement(140'000);
  const std::string model = out("nbayes train agree.csv --method weighted -j 2");
  EXPECT_TRUE(model == out("cat agree.csv | nbayes train --method weighted -j 1"));
  const json terms = json::parse(model)["fitted"][0]["terms"];
  ASSERT_FALSE(terms.empty());
  for (const json& term : terms) {
    double rows = 0;
    for (const json& of_class : term["counts"]) {
      for (const double count : of_class) rows += std::max(count, 0.0);
    }
    EXPECT_EQ(rows, 140'000);
  }
}

TEST_F(Weighted, ARowWeightRepeatsTheRow) {
  write("counted.csv", "a,n,y\nu,30,p\nu,10,q\nv,15,p\nv,45,q\n");
  out("awk -F, 'NR == 1 {print \"a,y\"} {for (i = 0; i < $2 + 0; i++) print $1 \",\" $3}' counted.csv > "
      "all.csv");
  out("nbayes train counted.csv --weight n --method weighted -o counted.json");
  out("nbayes train all.csv --method weighted -o all.json");
  const double counted = parsed("nbayes predict counted.json a=u")["probabilities"]["p"];
  EXPECT_NEAR(counted, parsed("nbayes predict all.json a=u")["probabilities"]["p"], 1e-3);
  EXPECT_NEAR(counted, 0.75, 0.05);
}

TEST_F(Weighted, GivesFiniteScoresOnDegenerateTables) {
  for (const char* table :
       {"x,y\n1.5,p\n2.5,q\n", "x,y\nu,p\nu,q\n", "x,z,y\n1e140,,p\n-1e140,0.5,q\n0.5,,r\n0.5,1,r\n"}) {
    write("t.csv", table);
    const json row = parsed("nbayes train t.csv --method weighted | nbayes explain - t.csv --row 1");
    for (const json& score : row["log_scores"]) EXPECT_TRUE(score.is_number()) << table;
  }
}

TEST_F(Weighted, RefusesWhatDoesNotApply) {
  EXPECT_THAT(err("nbayes train loans.csv --method weighted --alpha 2", 2),
              HasSubstr("--alpha does not apply"));
  EXPECT_THAT(err("nbayes show v1.json --estimates", 2), HasSubstr("--estimates does not apply"));
  EXPECT_THAT(err("nbayes merge v1.json v1.json"), HasSubstr("v1.json"));
}

TEST_F(Weighted, RefusesTooManyColumnsTimesClasses) {
  out("awk 'BEGIN {for (r = 0; r <= 2004; r++) {for (c = 0; c < 1000; c++) printf \"%s,\", r ? (r + c) % 2 : "
      "\"x\" c;"
      " print \"k\" r % 1002}}' > huge.csv");
  EXPECT_THAT(err("nbayes train huge.csv --method weighted"),
              HasSubstr("1000 columns times 1002 classes is past"));
}

TEST_F(Weighted, NamesTheFaultInADamagedModel) {
  const std::vector<std::tuple<std::string, json, std::string>> faults = {
      {"/biases", {1}, "biases"},
      {"/columns/0/name", "b", "is not a column that the model uses"},
      {"/columns/0/levels", {"u", "u"}, "must be one or more distinct levels"},
      {"/columns/0/levels/0", "w", "is not among the column's own"},
      {"/columns/1/cuts", {2, 1}, "must rise"},
      {"/terms/0/axes", json::array(), "must have 1 to 8 items"},
      {"/terms/0/axes/0/groups", 3, "groups"},
      {"/terms/0/weight", 1e300, "is beyond the limit"},
      {"/terms/0/counts/0", {1, -1e15, 1}, "must cover 2 cells"},
      {"/terms/0/counts/0", {1, -0.5}, "must hold counts"},
      {"/terms/0/word_weights", {1}, "has more items than there are words"},
      {"/terms/1/axes/0/blur", 1, "must be below 1"},
      {"/terms/3/axes/0/column", "t", "is text"},
      {"/terms/3/axes/1/splits", {2}, "splits"},
  };
  for (const auto& [path, value, message] : faults) {
    json model = json::parse(fixture_);
    model[json::json_pointer("/fitted/0" + path)] = value;
    write("bad.json", model.dump());
    EXPECT_THAT(err("nbayes predict bad.json a=u"), HasSubstr(message)) << path;
  }
}

TEST_F(Weighted, BeatsTheTextbookOnPublicData) {
  // scikit-learn on the same folds: gradient boosting on bank, and multinomial naive Bayes on the messages.
  for (const auto& [name, accuracy, log_loss] : {std::tuple("tabular/bank.csv", 0.89, 0.2378),
                                                 std::tuple("text/sms-spam.csv", 0.9858, 0.7 * 0.0960)}) {
    const std::string path = public_data(name);
    if (path.empty()) GTEST_SKIP() << "the public data sets are absent";
    const json result = parsed("nbayes evaluate --method weighted --folds 5 --split interleaved " + path);
    EXPECT_GE(result["accuracy"], accuracy) << name;
    EXPECT_LE(result["log_loss"], log_loss) << name;
  }
}

}  // namespace
}  // namespace nbayes
