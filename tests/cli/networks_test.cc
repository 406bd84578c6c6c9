#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "support/workspace.h"

namespace nbayes {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Networks : public Workspace {
 protected:
  // Given the class, b nearly copies a.
  Networks() {
    write("ab.csv", "a,b,y\nl,p,no\nl,p,no\nr,q,no\nr,q,no\nr,p,no\nl,p,yes\nl,p,yes\nr,q,yes\n");
  }

  json parsed(const std::string& command) const { return json::parse(out(command + " --format json")); }

  // The product P(class) · P(values | class).
  double joint(const std::string& model_and_values, const std::string& label) const {
    return std::exp(parsed("nbayes predict " + model_and_values)["log_scores"][label].get<double>());
  }
};

TEST_F(Networks, QueryAnswersTheVirusTest) {
  const json answer = parsed("nbayes query virus.bif infected test=positive");
  EXPECT_NEAR(answer["posteriors"]["infected"]["yes"], 0.324232082, 1e-8);
  EXPECT_NEAR(answer["evidence_probability"], 0.01 * 0.95 + 0.99 * 0.02, 1e-15);
  EXPECT_EQ(out("nbayes query - < virus.bif"),
            "variable,state,probability\ninfected,yes,0.010000\ninfected,no,0.990000\ntest,positive,0."
            "029300\ntest,negative,0.970700\n");
}

TEST_F(Networks, QueryEqualsPyAgrumOnPublicNetworks) {
  const std::string folder = public_data("networks");
  if (folder.empty()) GTEST_SKIP();
  const json asia = parsed("nbayes query " + folder + "/asia.bif lung xray=yes smoke=yes dysp=yes");
  EXPECT_NEAR(asia["posteriors"]["lung"]["yes"], 0.723714, 1e-6);
  EXPECT_NEAR(asia["evidence_probability"], 0.0555192, 1e-6);
  EXPECT_NEAR(parsed("nbayes query " + folder +
                     "/alarm.bif HYPOVOLEMIA BP=LOW CVP=HIGH")["posteriors"]["HYPOVOLEMIA"]["TRUE"],
              0.837227, 1e-6);
}

TEST_F(Networks, QuerySaysWhatIsWrong) {
  EXPECT_THAT(err("nbayes query virus.bif infectd"),
              HasSubstr("no variable 'infectd'. Did you mean 'infected'?"));
  EXPECT_THAT(err("nbayes query virus.bif test=maybe"),
              HasSubstr("'test' has no state 'maybe'. It has 'positive', 'negative'."));
  EXPECT_THAT(err("nbayes query virus.bif test=positive test=negative", 2), HasSubstr("given twice"));
  EXPECT_THAT(err("sed 's/0.95, 0.05/1, 0/' virus.bif | nbayes query - infected=yes test=negative"),
              HasSubstr("the evidence is impossible"));
  out("nbayes train watermelon.csv -o m.json");
  EXPECT_THAT(err("nbayes query m.json 密度"),
              HasSubstr("'密度' is gaussian and has no states to ask about."));
  EXPECT_THAT(err("nbayes query m.json 色泽=紫"), HasSubstr("'色泽' has no state '紫'."));
}

TEST_F(Networks, QueryTakesNumbersForANaiveModel) {
  const json answer = parsed(
      "nbayes train watermelon.csv | nbayes query - 好瓜 色泽=青绿 根蒂=蜷缩 敲声=浊响 纹理=清晰 脐部=凹陷 "
      "触感=硬滑 密度=0.697 含糖率=0.460");
  const double good = std::exp(-3.670509166);
  const double bad = std::exp(-9.462940248);
  EXPECT_NEAR(answer["posteriors"]["好瓜"]["是"], good / (good + bad), 1e-8);
  EXPECT_NEAR(answer["evidence_probability"], good + bad, 1e-8);
}

TEST_F(Networks, TanSmoothsTowardTheParentlessTableAndSumsOutAMissingParent) {
  out("nbayes train ab.csv --method tan -o m.json");
  // P(a = l | no) = 3/7 and P(b = p | no) = 4/7.
  const double p_given_l = (2 + 5 * 4.0 / 7) / (2 + 5);
  const double p_given_r = (1 + 5 * 4.0 / 7) / (3 + 5);
  EXPECT_NEAR(joint("m.json a=l b=p", "no"), 5.0 / 8 * 3 / 7 * p_given_l, 1e-12);
  EXPECT_NEAR(joint("m.json b=p", "no"), 5.0 / 8 * (3.0 / 7 * p_given_l + 4.0 / 7 * p_given_r), 1e-12);
  EXPECT_EQ(joint("m.json a=never b=p", "no"), joint("m.json b=p", "no"));
  EXPECT_NEAR(joint("m.json a=l", "no"), 5.0 / 8 * 3 / 7, 1e-12);
  EXPECT_THAT(out("nbayes explain m.json a=l b=p"), HasSubstr("b | a=l"));
  EXPECT_EQ(parsed("nbayes explain m.json b=p")["contributions"][0]["feature"], "a, b");
}

TEST_F(Networks, GivenEdgesMayPointAtTheTarget) {
  write("edges.csv", "from,to\na,y\ny,b\n");
  out("nbayes train ab.csv --method network --edges edges.csv -o m.json");
  // P(a = r) · P(yes | a = r) · P(b = q | yes), each with one more count in every cell.
  EXPECT_NEAR(joint("m.json a=r b=q", "yes"), 5.0 / 10 * 2 / 6 * 2 / 5, 1e-12);
  const json own = parsed("nbayes explain m.json a=r b=q")["contributions"].back();
  EXPECT_EQ(own["feature"], "y");
  EXPECT_NEAR(own["log_likelihood"]["yes"], std::log(2.0 / 6) - std::log(3.0 / 8), 1e-12);
  EXPECT_EQ(out("nbayes train ab.csv --like m.json"), read("m.json"));
}

TEST_F(Networks, BadEdgesAndOptionsAreRefused) {
  const std::string train = " | nbayes train ab.csv --method network --edges -";
  EXPECT_THAT(err("printf 'from,to\\na,b\\nb,y\\ny,a\\n'" + train),
              HasSubstr("cycle: 'y' -> 'a' -> 'b' -> 'y'."));
  EXPECT_THAT(err("printf 'from,to\\na,colour\\n'" + train),
              HasSubstr("line 2, column 'to': the data has no column 'colour'."));
  EXPECT_THAT(err("printf 'from,to\\na,b\\n'" + train + " --ignore a"), HasSubstr("'a' has the type ignore"));
  EXPECT_THAT(err("nbayes train ab.csv --method tan --max-parents 2", 2),
              HasSubstr("without --method network"));
}

// Three routes to one number: the block scorer, the explanation, and the junction tree of the whole network.
TEST_F(Networks, ScoresWithMissingValuesEqualTheExplanationAndTheQuery) {
  write("edges.csv",
        "from,to\n色泽,好瓜\n根蒂,好瓜\n好瓜,纹理\n脐部,纹理\n根蒂,脐部\n纹理,触感\n色泽,触感\n触感,密度\n");
  const std::vector<std::string> values = {"色泽=青绿", "根蒂=蜷缩", "纹理=清晰",
                                           "脐部=稍凹", "触感=软粘", "密度=0.7"};
  for (const std::string method : {"tan", "network --edges edges.csv"}) {
    out("nbayes train watermelon.csv -o m.json --method " + method);
    for (size_t mask = 1; mask < 64; mask += 5) {
      std::string given = "m.json";
      for (size_t at = 0; at < values.size(); ++at) given += (mask >> at & 1) != 0 ? " " + values[at] : "";
      const json explained = parsed("nbayes explain " + given);
      double sum = explained["log_prior"]["是"];
      for (const json& term : explained["contributions"]) sum += term["log_likelihood"]["是"].get<double>();
      EXPECT_NEAR(sum, explained["log_scores"]["是"], 1e-12) << given;
      EXPECT_NEAR(sum, parsed("nbayes query " + given + " 好瓜=是")["log_evidence_probability"], 1e-12)
          << given;
    }
  }
}

TEST_F(Networks, BinsAndKernelsFollowTheirFormulas) {
  write("x.csv", "x,y\n1.5,no\n2.5,no\n4.5,no\n7.5,yes\n9.5,yes\n,yes\n");
  out("nbayes train x.csv --numeric bins -o bins.json; nbayes train x.csv --type x=kernel -o kernel.json");
  EXPECT_NEAR(joint("bins.json x=5.9", "no"), 0.5 * 4 / 5, 1e-12);
  EXPECT_NEAR(joint("bins.json x=6", "yes"), 0.5 * 3 / 4, 1e-12);
  // R: x <- c(1.5, 2.5, 4.5); mean(dnorm(3, x, bw.nrd0(x)))
  EXPECT_NEAR(joint("kernel.json x=3", "no"), 0.5 * 0.19471065448510, 1e-12);
  EXPECT_EQ(out("nbayes predict kernel.json x=-1e6 --labels"), "no\n");
}

TEST_F(Networks, SampledRowsTeachTheNetworkBack) {
  out("nbayes sample virus.bif -n 300000 --seed 1 > rows.csv; nbayes train rows.csv --method network -o "
      "m.json");
  EXPECT_NEAR(parsed("nbayes query m.json infected test=positive")["posteriors"]["infected"]["yes"], 0.324,
              0.02);
  EXPECT_EQ(out("cat rows.csv | nbayes train --method network -j 7"), read("m.json"));
  EXPECT_EQ(out("nbayes sample virus.bif -n 300000 --seed 1"), read("rows.csv"));
}

TEST_F(Networks, SampledNumbersFollowTheModel) {
  write("x.csv", "x,y\n1,no\n2,no\n3,no\n101,yes\n102,yes\n103,yes\n");
  for (const std::string type : {"gaussian", "kernel", "poisson"}) {
    const json model = json::parse(out("nbayes train x.csv --alpha 0 --type x=" + type +
                                       " | nbayes sample - -n 4000 | nbayes train --type x=gaussian"));
    EXPECT_NEAR(model["columns"][0]["moments"][1]["mean"], 102, 1) << type;
  }
  out("nbayes train x.csv --alpha 0 --type x=bins -o m.json; nbayes sample m.json -n 100 > rows.csv");
  EXPECT_EQ(out("nbayes predict m.json rows.csv --labels"), out("tail -n +2 rows.csv | cut -d, -f2"));
}

TEST_F(Networks, ShowDrawsAndExports) {
  write("edges.csv", "from,to\na,y\nb,y\na,b\n");
  out("nbayes train ab.csv --method network --edges edges.csv -o m.json");
  EXPECT_THAT(out("nbayes show m.json"), HasSubstr("3 variables, 3 edges\n\n  a\n  └→ b\n     └→ y  ← a\n"));
  EXPECT_EQ(out("nbayes show m.json b --tables"),
            "P(b | a)\n  a      p      q\n  l  0.833  0.167\n  r  0.333  0.667\n");
  EXPECT_THAT(out("nbayes show m.json --format dot"), HasSubstr("n1 -> n2;"));
  EXPECT_THAT(out("nbayes show virus.bif --format csv"), HasSubstr("test,infected=no,positive,0.020000\n"));
  out("nbayes train watermelon.csv --method tan -o tan.json");
  EXPECT_EQ(out("nbayes show tan.json --format bif | nbayes query - 好瓜 敲声=浊响"),
            out("nbayes query tan.json 好瓜 敲声=浊响"));
}

// Saved from ab.csv and x.csv as the tests above train them. Later versions must score them alike.
TEST_F(Networks, SavedModelsStillLoad) {
  const std::string folder = NBAYES_SOURCE_DIR "/tests/fixtures/";
  EXPECT_NEAR(joint(folder + "tan-v1.json a=l b=p", "no"), 5.0 / 8 * 3 / 7 * (2 + 5 * 4.0 / 7) / 7, 1e-12);
  EXPECT_NEAR(joint(folder + "network-v1.json a=r b=q", "yes"), 5.0 / 10 * 2 / 6 * 2 / 5, 1e-12);
  EXPECT_NEAR(joint(folder + "bins-v1.json x=6", "yes"), 0.5 * 3 / 4, 1e-12);
  EXPECT_NEAR(joint(folder + "kernel-v1.json x=3", "no"), 0.5 * 0.19471065448510, 1e-12);
}

TEST_F(Networks, AWeightEqualsRepeatedRows) {
  write("once.csv", "a,x,n,y\nl,1.5,3,no\nr,2.5,2,no\nl,3.5,1,yes\nr,7.5,4,yes\nl,,2,yes\n");
  out("awk -F, -v OFS=, '{ for (i = 0; i < (NR > 1 ? $3 : 1); i++) print $1, $2, $4 }' once.csv > many.csv");
  for (const std::string option :
       {"--method tan", "--method network", "--numeric bins", "--numeric kernel"}) {
    out("nbayes train once.csv --weight n -o once.json " + option);
    out("nbayes train many.csv -o many.json " + option);
    EXPECT_NEAR(joint("once.json a=l x=3", "no"), joint("many.json a=l x=3", "no"), 1e-12) << option;
  }
}

TEST_F(Networks, EditedTablesAndKernelsAreRefused) {
  const json tan = json::parse(out("nbayes train ab.csv --method tan"));
  const json kernel = json::parse(out("nbayes train watermelon.csv --numeric kernel"));
  const auto refusal = [&](json model, const std::string& path, const json& value) {
    model[json::json_pointer("/fitted/0" + path)] = value;
    write("bad.json", model.dump());
    return err("nbayes show bad.json");
  };
  EXPECT_THAT(refusal(tan, "/nodes/0/parents", json::array({"b", "y"})), HasSubstr("form a cycle"));
  EXPECT_THAT(refusal(tan, "/nodes/0/parents/0", "z"), HasSubstr("is not one of the nodes"));
  EXPECT_THAT(refusal(tan, "/nodes/0/column", 9), HasSubstr("is not the position of a column"));
  EXPECT_THAT(refusal(tan, "/nodes/1/counts/0", json::array({1})), HasSubstr("counts[0]"));
  EXPECT_THAT(refusal(tan, "/nodes/1/counts/0/0", -1), HasSubstr("counts[0]"));
  EXPECT_THAT(refusal(kernel, "/classes/0/bandwidth", 0), HasSubstr("must be from"));
  EXPECT_THAT(refusal(kernel, "/classes/0/values/0", 5), HasSubstr("must ascend"));
}

}  // namespace
}  // namespace nbayes
