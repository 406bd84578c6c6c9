// `explain` and `show`.

#include <gmock/gmock.h>

#include <cmath>
#include <sstream>

#include <nlohmann/json.hpp>

#include "nbayes/report/screen.h"
#include "support/workspace.h"

namespace nbayes {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Screens : public Workspace {
 protected:
  void SetUp() override {
    write("mail.csv",
          "text,label\nwin cash now,spam\nwin win prize,spam\nlunch now,ham\nsee you at lunch,ham\n");
    out("nbayes train watermelon.csv -o melon.json && nbayes train mail.csv --type text=text -o mail.json");
  }

  json parsed(const std::string& command) const { return json::parse(out(command + " --format json")); }

  // The output on one line, for sentences that may be wrapped anywhere.
  std::string prose(const std::string& command) const { return out(command + " | tr -s ' \n' ' '"); }

  std::string on_terminal(const std::string& command) const {
    return out("TERM=xterm script -qec '" + command + "' /dev/null");
  }

  void expect_to_fit(const std::string& command) const {
    for (const size_t width : {80, 120}) {
      std::istringstream lines(out("COLUMNS=" + std::to_string(width) + " nbayes " + command));
      for (std::string line; std::getline(lines, line);) {
        EXPECT_LE(painted_width(line), width) << command << '\n' << line;
        EXPECT_THAT(line, Not(ContainsRegex("\\bnan\\b"))) << command;
      }
    }
  }
};

class Explain : public Screens {
 protected:
  const std::string melon_ = "nbayes explain melon.json watermelon-test.csv";
};
using Show = Screens;

TEST_F(Explain, JsonHoldsTheTextbooksTerms) {
  const json row = parsed(melon_);
  EXPECT_EQ(row.size(), 5);
  EXPECT_EQ(row["prediction"], "是");
  EXPECT_NEAR(row["log_scores"]["是"], -3.670509166, 1e-8);
  EXPECT_NEAR(row["log_prior"]["是"], std::log(8.0 / 17), 1e-12);
  const json& colour = row["contributions"][0];
  EXPECT_EQ(colour.size(), 3);
  EXPECT_EQ(colour["feature"], "色泽");
  EXPECT_EQ(colour["value"], "青绿");
  EXPECT_NEAR(colour["log_likelihood"]["是"], std::log(4.0 / 11), 1e-12);
  EXPECT_EQ(row["contributions"][6]["value"], 0.697);
}

TEST_F(Explain, TermsAddUpUnderEveryMethod) {
  for (const std::string method : {"naive", "tan", "network", "weighted"}) {
    out("nbayes train watermelon.csv -o m.json --method " + method);
    for (const std::string row :
         {"watermelon-test.csv", "watermelon-test.csv --top 2", "纹理=清晰 色泽=紫"}) {
      const json answer = parsed("nbayes explain m.json " + row);
      double sum = answer["log_prior"]["否"];
      for (const json& term : answer["contributions"]) sum += term["log_likelihood"]["否"].get<double>();
      EXPECT_NEAR(sum, answer["log_scores"]["否"], 1e-9) << method << ' ' << row;
      expect_to_fit("explain m.json " + row);
      expect_to_fit("explain m.json --steps " + row);
    }
  }
}

TEST_F(Explain, CsvHasALineForEachTerm) {
  // P(red | A) = 3/5 and P(red | B) = 2/5.
  EXPECT_EQ(out("nbayes train boxes.csv --alpha 0 | nbayes explain - ball=red --format csv --versus B"),
            "row,prediction,term,feature,value,class:A,class:B,evidence\n"
            "1,A,prior,,,-0.693147,-0.693147,0.000000\n"
            "1,A,feature,ball,red,-0.510826,-0.916291,0.405465\n"
            "1,A,total,,,-1.203973,-1.609438,0.405465\n"
            "1,A,posterior,,,0.600000,0.400000,\n");
}

TEST_F(Explain, TableGivesTheRunningProbability) {
  // After the colour: 8/17 · 4/11 against 9/17 · 4/12.
  EXPECT_THAT(out(melon_),
              AllOf(ContainsRegex("色泽 +青绿 +-1.012 +-1.099 [^\n]* \\+0.087 +49.2%"),
                    ContainsRegex("product +0.0255 +7.77e-05"), ContainsRegex("posterior +99.7% +0.3%")));
}

TEST_F(Explain, SaysWhatWasMissingOrUnseen) {
  const std::string command = "nbayes explain melon.json 色泽=紫";
  EXPECT_THAT(prose(command),
              AllOf(HasSubstr("色泽 紫 (unseen) 0.000 0.000"), HasSubstr("根蒂 (missing) 0.000")));
  EXPECT_THAT(prose(command + " --steps"), HasSubstr("色泽=紫 was not seen in training"));
  const json terms = parsed(command)["contributions"];
  EXPECT_EQ(terms[0]["status"], "unseen");
  EXPECT_EQ(terms[1]["status"], "missing");
  EXPECT_TRUE(terms[1]["value"].is_null());
}

TEST_F(Explain, StepsFillInTheNumbers) {
  // The book gives 1.959 for the density, from a mean of 0.574 and a deviation of 0.129.
  EXPECT_THAT(out(melon_ + " --steps"),
              AllOf(HasSubstr("P(色泽=青绿 | 是) = (3 + 1) / (8 + 3) = 0.364\n"),
                    HasSubstr("P(是) = 8 / 17 = 0.471\n"),
                    HasSubstr("exp(−(0.697 − 0.5737)² / (2 · 0.1292²)) / (0.1292 · √(2π)) = 1.96\n"),
                    HasSubstr("P(是 | this row) = 0.02546 / 0.02554 = 0.997\n")));
  EXPECT_THAT(out(melon_ + " --steps --prior laplace"), HasSubstr("P(是) = (8 + 1) / (17 + 2) = 0.474\n"));
  EXPECT_THAT(err(melon_ + " --steps --format json", 2), HasSubstr("--steps does not apply"));
}

TEST_F(Explain, StepsPointOutAZero) {
  out("nbayes train watermelon.csv --alpha 0 -o m.json");
  // With smoothing: 9/17 · 3/12 against 8/17 · 1/11.
  EXPECT_THAT(
      prose("nbayes explain m.json 敲声=清脆 --steps"),
      AllOf(HasSubstr("P(敲声=清脆 | 是) = 0 / 8 = 0 This zero rules out 是"),
            HasSubstr("With --alpha 1 it would be (0 + 1) / (8 + 3) = 0.0909"), HasSubstr("否 (75.6%)")));
}

TEST_F(Explain, CopesWithEveryClassRuledOut) {
  out("nbayes train patients.csv --alpha 0 -o m.json");
  const std::string command = "explain m.json 症状=头痛 职业=农夫";
  EXPECT_THAT(out("nbayes " + command), HasSubstr("no prediction"));
  EXPECT_TRUE(parsed("nbayes " + command)["prediction"].is_null());
  expect_to_fit(command);
  expect_to_fit(command + " --steps");
}

TEST_F(Explain, ProductsDoNotUnderflow) {
  // 1/2 · (4/14)^1000 = 4.275e-545.
  EXPECT_THAT(out("nbayes explain mail.json \"text=$(yes win | head -1000 | tr '\\n' ' ')\""),
              ContainsRegex("product +4.27e-545"));
}

TEST_F(Explain, PicksRows) {
  const std::string command = "nbayes explain melon.json watermelon.csv --row ";
  EXPECT_EQ(out(command + "9,2-3 --row 3 | grep -o '^Row [0-9]*'"), "Row 2\nRow 3\nRow 9\n");
  EXPECT_EQ(parsed(command + "17")["row"], 17);
  EXPECT_THAT(err(command + "18"), HasSubstr("only 17 rows"));
  for (const char* bad : {"0", "3-2", "x", "1,", "1-9999999999"})
    EXPECT_THAT(err(command + bad, 2), HasSubstr("--row"));
}

TEST_F(Explain, WeighsTheWinnerAgainstAnyClass) {
  out("nbayes train patients.csv -o m.json");
  const std::string command = "nbayes explain m.json 症状=打喷嚏 --versus ";
  const json row = parsed(command + "脑震荡");
  EXPECT_EQ(row["versus"], "脑震荡");
  EXPECT_NEAR(row["contributions"][0]["evidence"], std::log((3.0 / 5) / (1.0 / 4)), 1e-12);
  EXPECT_THAT(err(command + "感"), HasSubstr("no class '感'"));
}

TEST_F(Explain, FindsTheLevelThatFlips) {
  // 9/17 · 4/12 against 8/17 · 1/11.
  EXPECT_THAT(
      prose("nbayes explain melon.json 纹理=清晰"),
      HasSubstr("One change flips it: if 纹理 were 模糊 instead of 清晰, 否 (80.5%) would beat 是 (19.5%)."));
}

TEST_F(Explain, MovesANumberNoFurtherThanItMust) {
  // Equal spreads, so the border is midway between the means, at 5.005.
  write("x.csv", "x,y\n0.5,a\n1.5,a\n8.51,b\n9.51,b\n");
  EXPECT_THAT(prose("nbayes train x.csv | nbayes explain - x=4.5"),
              HasSubstr("if x were 5.01 instead of 4.5, b"));
}

TEST_F(Explain, SaysWhenNoChangeFlips) {
  // What is left after "win" is "cash": 2/14 against 1/14.
  EXPECT_THAT(prose("nbayes explain mail.json 'text=win cash'"),
              HasSubstr("No single change flips it. The nearest: without \"win\" in text, spam (66.7%) would "
                        "still lead ham (33.3%) by 0.693."));
}

TEST_F(Explain, BoundsTheSearchOnAWideTable) {
  out("{ seq -s, -f c%g 3001; for row in 1,a 2,a 7,b 8,b; do seq -s, -f %g.$row 3000 | sed 's/,[ab],/,/g'; "
      "done; } > wide.csv");
  EXPECT_THAT(
      prose("nbayes train wide.csv | nbayes explain - wide.csv --row 1 --top 3"),
      AllOf(HasSubstr("2997 other features"), HasSubstr("No single change of the strongest features")));
}

TEST_F(Explain, ListsTheStrongestWordsAndSumsUpTheRest) {
  // Each class has 6 words of a vocabulary of 8. win: (1/14)² and (4/14)²; the rest: 2/14 · 1/14 and 2/14 ·
  // 2/14.
  EXPECT_THAT(
      out("nbayes explain mail.json 'text=win now, win cash' --top 1 --format csv"),
      HasSubstr(
          "1,spam,word,text,win,-5.278115,-2.505526\n1,spam,rest,text,2 other words,-4.584967,-3.891820\n"));
}

TEST_F(Explain, CountsAbsentWordsUnderTheBernoulliModel) {
  // For spam, three absent words have 1 - 2/4 and four have 1 - 1/4.
  out("nbayes train mail.csv --type text=text --text-model bernoulli -o m.json");
  EXPECT_THAT(out("nbayes explain m.json text=win --steps"), HasSubstr("P(absent words | spam) = 0.0396\n"));
}

TEST_F(Explain, MarksWordsInTheText) {
  const std::string command = "nbayes explain mail.json \"text=WIN a lunch now\"";
  EXPECT_THAT(out(command), HasSubstr("text: [+WIN] a [-lunch] now\n  unseen, so left out: 'a'\n"));
  EXPECT_THAT(on_terminal("NO_COLOR= " + command),
              HasSubstr("\x1b[36mWIN\x1b[0m a \x1b[33mlunch\x1b[0m now"));
  EXPECT_THAT(on_terminal("NO_COLOR=1 " + command), Not(HasSubstr("\x1b")));
}

TEST_F(Explain, StreamsTheSameBytesOnAnyThreads) {
  out("{ head -1 watermelon.csv; for i in $(seq 600); do tail -n+2 watermelon.csv; done; } > many.csv");
  const std::string command = "nbayes explain melon.json many.csv --format json -j ";
  EXPECT_EQ(out(command + "1 | cksum"), out(command + "5 | cksum"));
  EXPECT_EQ(out(command + "2 | wc -l"), "10200\n");
}

TEST_F(Screens, KeepUsersTextAsText) {
  write("odd.csv", "\x1b[2Jname,y\n=1+1,\x1b[1ma\n=1+1,\x1b[1ma\nx\x07,b\nx\x07,b\n");
  out("nbayes train odd.csv -o m.json");
  for (const std::string command :
       {"explain m.json odd.csv", "explain m.json odd.csv --steps", "show m.json", "show m.json --estimates"})
    EXPECT_EQ(out("nbayes " + command).find_first_of("\x1b\x07"), std::string::npos) << command;
  EXPECT_THAT(out("nbayes explain m.json odd.csv --format csv"), HasSubstr(",'=1+1,"));
  EXPECT_THAT(out("nbayes show m.json --format csv"), HasSubstr(",'=1+1,"));
}

TEST_F(Screens, FitManyClassesAndLongNames) {
  std::string table = "a rather long name for a column of numbers,一个很长很长很长很长很长很长的名字,class\n";
  for (int row = 0; row < 104; ++row)
    table += std::to_string(row * 1.37) + ",a level with a long name " + std::to_string(row % 3) +
             ",the class numbered " + std::to_string(row % 26) + '\n';
  write("long.csv", table);
  out("nbayes train long.csv -o m.json");
  for (const char* options : {"", "--all", "--steps"})
    expect_to_fit(std::string("explain m.json long.csv --row 1 ") + options);
  for (const char* options : {"", "--estimates"}) expect_to_fit(std::string("show m.json ") + options);
  EXPECT_THAT(out("nbayes explain m.json long.csv --row 1"), HasSubstr("more classes"));
  EXPECT_EQ(out("nbayes explain m.json long.csv --row 1 --all | grep ^posterior | grep -o '[0-9]%' | wc -l"),
            "26\n");
}

TEST_F(Show, GivesPriorsCountsAndDensities) {
  EXPECT_THAT(out("nbayes show melon.json"),
              AllOf(ContainsRegex("是 +8 rows +0.471"), ContainsRegex("青绿 +3 +0.333 [^\n]* 3 +0.364"),
                    ContainsRegex("是 +8 +0.574 +0.129 [^\n]*█"), HasSubstr("Not used: '编号'.")));
  EXPECT_THAT(out("nbayes show melon.json 色泽 --format csv"),
              HasSubstr("色泽,categorical,0.108125,青绿,是,3,0.363636\n"));
  EXPECT_THAT(err("nbayes show melon.json 色则 || exit 1"), HasSubstr("色泽"));
}

TEST_F(Show, RanksFeaturesByInformation) {
  // The book's gains for the two levels; SciPy's integral for the pair of normal densities.
  const json features = parsed("nbayes show melon.json --top 3")["features"];
  ASSERT_EQ(features.size(), 3);
  const std::vector<std::pair<std::string, double>> expected = {
      {"纹理", 0.381}, {"脐部", 0.289}, {"含糖率", 0.2184}};
  for (size_t at = 0; at < expected.size(); ++at) {
    EXPECT_EQ(features[at]["feature"], expected[at].first);
    EXPECT_NEAR(features[at]["information"], expected[at].second, 5e-4);
  }
}

TEST_F(Show, DoesNotTakeAnOutlierForInformation) {
  out("{ echo x,y; yes $'0,a\\n0,b' | head -200; echo 90.5,a; echo 0.5,b; } > x.csv || true");
  EXPECT_LT(parsed("nbayes train x.csv --type x=gaussian | nbayes show -")["features"][0]["information"],
            0.02);
}

TEST_F(Show, ListsTellingWords) {
  // lunch: 3/14 against 1/14. win: 4/14 against 1/14.
  EXPECT_THAT(prose("nbayes show mail.json --top 1"), HasSubstr("lunch 2 ×3.00 win 3 ×4.00"));
}

TEST_F(Show, SetsTheTwoEstimatesSideBySide) {
  out("nbayes train balls.csv --weight draws -o m.json");
  EXPECT_THAT(prose("nbayes show m.json --estimates"),
              HasSubstr("white 70 / 100 0.700 Beta(71, 31) 0.696 0.045"));
  // SciPy's beta(71, 31).std(), and t(7, scale = s / sqrt(8)).std().
  EXPECT_NEAR(parsed("nbayes show m.json --estimates")["features"][0]["items"][1]["estimates"]["A"]
                                                      ["posterior_deviation"],
              0.0453201394, 1e-9);
  EXPECT_THAT(out("nbayes show melon.json 密度 --estimates --format csv"),
              HasSubstr("0.573750,Student t(7),0.573750,0.054053\n"));
}

TEST_F(Show, FitsEveryKindOfModel) {
  write("counts.csv", "a,b,y\n0,3,p\n1,4,p\n0,9,p\n5,0,q\n7,1,q\n4,0,q\n");
  for (const std::string training :
       {"watermelon.csv --numeric kernel", "watermelon.csv --numeric bins", "watermelon.csv --method tan",
        "sentiment.csv --text-model complement", "sentiment.csv --alpha 0", "counts.csv --type '*=poisson'",
        "counts.csv --type '*=multinomial'"}) {
    out("nbayes train -o m.json " + training);
    expect_to_fit("show m.json");
    expect_to_fit("show m.json --estimates");
    EXPECT_EQ(parsed("nbayes show m.json --estimates")["classes"].size(), 2);
  }
}

}  // namespace
}  // namespace nbayes
