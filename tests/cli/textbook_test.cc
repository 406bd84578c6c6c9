// Worked examples, and values from scikit-learn.

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include <nlohmann/json.hpp>

#include "support/workspace.h"

namespace nbayes {
namespace {

using nlohmann::json;

class Textbook : public Workspace {
 protected:
  json predicted(const std::string& training, const std::string& sample) const {
    return json::parse(
        out("nbayes train " + training + " -o m.json && nbayes predict m.json --format json " + sample));
  }

  void expect_scores(const std::string& training, const std::string& sample,
                     const std::map<std::string, double>& expected) const {
    const json scores = predicted(training, sample)["log_scores"];
    for (const auto& [label, score] : expected)
      EXPECT_NEAR(scores.at(label).get<double>(), score, 1e-8) << training << ": " << label;
  }
};

double log_normal(double x, double mean, double variance) {
  return -std::log(2 * std::numbers::pi * variance) / 2 - (x - mean) * (x - mean) / (2 * variance);
}

TEST_F(Textbook, Watermelon) {
  expect_scores("watermelon.csv", "watermelon-test.csv", {{"是", -3.670509166}, {"否", -9.462940248}});
  expect_scores("watermelon.csv --prior laplace", "watermelon-test.csv",
                {{"是", -3.663951766}, {"否", -9.468805368}});
  expect_scores("watermelon.csv --alpha 0", "watermelon-test.csv",
                {{"是", -2.949254898}, {"否", -9.587447783}});
  const std::string first_row = "<(head -2 watermelon-traditional.csv)";
  expect_scores("watermelon-traditional.csv", first_row, {{"是", -3.670509166}, {"否", -9.617090928}});
  expect_scores("watermelon-traditional.csv --prior laplace --variance population", first_row,
                {{"是", -3.825788136}, {"否", -10.074614717}});
}

TEST_F(Textbook, LoansPatientsAndBoxes) {
  expect_scores("loans.csv --alpha 0", "有房=是 婚姻状况=已婚",
                {{"no", -1.360976553}, {"yes", -3.951243719}});
  expect_scores("loans.csv --alpha 0", "有房=否 婚姻状况=单身",
                {{"yes", -2.159484249}, {"no", -2.682732393}});
  const json patient = predicted("patients.csv --alpha 0", "症状=打喷嚏 职业=建筑工人");
  EXPECT_NEAR(patient["log_scores"]["感冒"].get<double>(), -2.197224577, 1e-8);
  EXPECT_TRUE(patient["log_scores"]["过敏"].is_null());
  EXPECT_EQ(patient["probabilities"]["感冒"], 1);
  EXPECT_NEAR(predicted("boxes.csv --alpha 0", "ball=red")["probabilities"]["A"].get<double>(), 0.6, 1e-12);
}

TEST_F(Textbook, Sentiment) {
  expect_scores("sentiment.csv", "文本=今天的电影很棒", {{"积极", -28.785510691}, {"消极", -33.395098159}});
  expect_scores("sentiment.csv --text-model bernoulli", "文本=今天的电影很棒",
                {{"积极", -22.794638891}, {"消极", -29.673994695}});
}

// Example 13.1 of Manning, Raghavan and Schütze, Introduction to Information Retrieval.
TEST_F(Textbook, WordsAndTheirCountsGiveTheSameScores) {
  write("words.csv",
        "text,china\nChinese Beijing Chinese,y\nChinese Chinese Shanghai,y\nChinese Macao,y\nTokyo Japan "
        "Chinese,n\n");
  write("counts.csv", "c,b,s,m,t,j,china\n2,1,0,0,0,0,y\n2,0,1,0,0,0,y\n1,0,0,1,0,0,y\n1,0,0,0,1,1,n\n");
  const std::string words = "'text=Chinese Chinese Chinese Tokyo Japan unseen'";
  const std::string counts = "c=3 b=0 s=0 m=0 t=1 j=1";
  const double yes = std::log(std::pow(3. / 7, 3) / 14 / 14);
  const double no = std::log(std::pow(2. / 9, 5));
  const std::map<std::string, double> multinomial = {{"y", std::log(0.75) + yes}, {"n", std::log(0.25) + no}};
  expect_scores("words.csv --type text=text", words, multinomial);
  expect_scores("counts.csv --type '*=multinomial'", counts, multinomial);
  const std::map<std::string, double> complement = {{"y", std::log(0.5) - no}, {"n", std::log(0.5) - yes}};
  expect_scores("words.csv --type text=text --text-model complement", words, complement);
  expect_scores("counts.csv --type '*=multinomial' --text-model complement", counts, complement);
  const std::map<std::string, double> bernoulli = {{"y", std::log(0.75 * 0.8 * 0.2 * 0.2 * std::pow(0.6, 3))},
                                                   {"n", std::log(0.25 * std::pow(2. / 3, 6))}};
  expect_scores("words.csv --type text=text --text-model bernoulli", words, bernoulli);
  expect_scores("counts.csv --type '*=bernoulli' --binarize 0", counts, bernoulli);
  // Only "chinese" is counted twice, and a vocabulary of one word says nothing.
  expect_scores("words.csv --type text=text --min-count 2", words, {{"y", std::log(0.75)}});
  // The tie for second place goes to "beijing": P(chinese | y) = 6 / 8.
  expect_scores("words.csv --type text=text --max-words 2", words,
                {{"y", std::log(0.75 * std::pow(0.75, 3))}});
}

TEST_F(Textbook, Poisson) {
  write("p.csv", "calls,k\n1,a\n3,a\n0,b\n0,b\n");
  expect_scores("p.csv --type calls=poisson", "calls=2",
                {{"a", std::log(0.5 * 2.5 * 2.5 * std::exp(-2.5) / 2)},
                 {"b", std::log(0.5 * 0.25 * std::exp(-0.5) / 2)}});
}

// The four values have mean 2.5 and sample variance 4 / 3.
TEST_F(Textbook, ClassesWithNoSpreadOrNoValues) {
  write("s.csv", "x,y,k\n1.5,u,a\n1.5,u,a\n3.5,u,b\n3.5,u,b\n,u,c\n");
  expect_scores(
      "s.csv", "x=2",
      {{"a", std::log(0.4) + log_normal(2, 1.5, 4. / 9)}, {"c", std::log(0.2) + log_normal(2, 2.5, 4. / 3)}});
}

TEST_F(Textbook, APriorFromAFileInTrainingOrPrediction) {
  write("prior.csv", "Prior;Class\r\n0,2;A\r\n\r\n0,8;b\r\n");
  const std::map<std::string, double> expected = {{"A", std::log(0.2 * 0.6)}, {"B", std::log(0.8 * 0.4)}};
  expect_scores("boxes.csv --alpha 0 --prior prior.csv", "ball=red", expected);
  expect_scores("boxes.csv --alpha 0", "ball=red --prior prior.csv", expected);
  write("half.csv", "class,prior\nA,1\n");
  EXPECT_EQ(err("nbayes train boxes.csv --prior half.csv"),
            "nbayes: --prior: the class 'B' has no prior. Add a line for it.\n");
}

// P(A | red) = 0.6, so predicting A costs 0.4 * 2 and predicting B costs 0.6.
TEST_F(Textbook, CostsAndAbstaining) {
  write("costs.csv", "actual,predicted,cost\nB,A,2\n");
  out("nbayes train boxes.csv --alpha 0 -o m.json");
  EXPECT_EQ(out("nbayes predict m.json ball=red --costs costs.csv --precision 2"),
            "prediction,probability,log_score:A,log_score:B\nB,0.40,-1.20,-1.61\n");
  EXPECT_EQ(out("nbayes predict m.json ball=red --labels --min-probability 0.59"), "A\n");
  EXPECT_EQ(out("nbayes predict m.json ball=red --labels --min-probability 0.61"), "\n");
}

TEST_F(Textbook, WeightsEqualRepeatedRows) {
  write("w.csv", "n,x,c,k\n2,1.5,u,a\n1,2.5,v,a\n0,9.5,w,a\n3,4.5,v,b\n1,6.5,u,b\n");
  write("r.csv", "x,c,k\n1.5,u,a\n1.5,u,a\n2.5,v,a\n4.5,v,b\n4.5,v,b\n4.5,v,b\n6.5,u,b\n");
  expect_scores("w.csv --weight n", "x=3 c=u",
                predicted("r.csv", "x=3 c=u")["log_scores"].get<std::map<std::string, double>>());
}

TEST_F(Textbook, TheSavedModelOfVersionOneStillScores) {
  const json scores = json::parse(out("nbayes predict " NBAYES_SOURCE_DIR
                                      "/tests/fixtures/naive-v1.json watermelon-test.csv --format json"));
  EXPECT_NEAR(scores["log_scores"]["是"].get<double>(), -3.670509166, 1e-8);
  const json words = json::parse(out("nbayes predict " NBAYES_SOURCE_DIR
                                     "/tests/fixtures/text-v1.json 文本=今天的电影很棒 --format json"));
  EXPECT_NEAR(words["log_scores"]["积极"].get<double>(), -28.785510691, 1e-8);
}

TEST_F(Textbook, EqualsScikitLearnOnPublicTables) {
  const std::string folder = public_data("tabular");
  if (folder.empty()) GTEST_SKIP() << "the public data is absent";
  const auto first_row = [&](const char* name) { return "<(head -2 " + folder + name + ")"; };
  expect_scores(folder + "/iris.csv --variance population", first_row("/iris.csv"),
                {{"setosa", 1.0626581243}, {"versicolor", -40.0779782166}, {"virginica", -56.8426548228}});
  expect_scores(folder + "/car.csv", first_row("/car.csv"),
                {{"acc", -19.6112902711},
                 {"good", -23.0583589497},
                 {"unacc", -6.5690599924},
                 {"vgood", -26.2432800360}});
  EXPECT_EQ(out("nbayes train " + folder + "/bank.csv"),
            out("nbayes train " + folder + "/bank-semicolon.csv"));
  out("for f in " + folder +
      "/*; do nbayes train $f -o m.json && nbayes predict m.json $f && nbayes explain m.json $f --row 1 || "
      "exit 1; done");
}

}  // namespace
}  // namespace nbayes
