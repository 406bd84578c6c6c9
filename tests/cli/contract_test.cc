// What scripts rely on: exit codes, formats, streaming, and that nothing is lost.

#include <gmock/gmock.h>

#include "support/workspace.h"

namespace nbayes {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Contract : public Workspace {
 protected:
  Contract() { out("nbayes train boxes.csv --alpha 0 -o m.json"); }
};

TEST_F(Contract, BadUsageExitsWithTwoAndSuggests) {
  EXPECT_THAT(err("nbayes evaluate sentiment.csv --method naive,weighted --text-model complement", 2),
              HasSubstr("--text-model does not apply"));
  EXPECT_THAT(err("nbayes train loans.csv --method Weighted --alpha 2", 2),
              HasSubstr("--alpha does not apply"));
  EXPECT_THAT(err("nbayes trian", 2), HasSubstr("Did you mean 'train'?"));
  EXPECT_THAT(err("nbayes train boxes.csv --alpah 1", 2), HasSubstr("Did you mean '--alpha'?"));
  EXPECT_THAT(err("nbayes train boxes.csv --labels", 2), HasSubstr("--labels does not apply to train"));
  EXPECT_THAT(err("nbayes train boxes.csv --ngrams 2", 2), HasSubstr("without a text column"));
  EXPECT_THAT(err("nbayes train boxes.csv --alpha", 2), HasSubstr("--alpha needs a value."));
  for (const std::string option :
       {"--alpha nan", "--alpha -1", "-j -1", "-j 0", "--variance big", "--type ball", "--prior unifrom"}) {
    EXPECT_THAT(err("nbayes train boxes.csv " + option, 2), HasSubstr("See `nbayes train --help`."));
  }
  EXPECT_THAT(err("nbayes predict m.json ball=red --labels --format json", 2),
              HasSubstr("does not apply with --labels"));
  EXPECT_THAT(err("nbayes train boxes.csv -t bax"), HasSubstr("Did you mean 'box'?"));
  EXPECT_THAT(err("nbayes predict m.json bal=red"), HasSubstr("Did you mean 'ball'?"));
}

TEST_F(Contract, PredictionFormats) {
  write("t.csv", "who,ball\n=cmd(),red\n");
  EXPECT_EQ(out("nbayes predict m.json t.csv --keep who --probabilities"),
            "who,prediction,probability,log_score:A,log_score:B,p:A,p:B\n'=cmd(),A,0.600000,-1.203973,-1."
            "609438,0.600000,0.400000\n");
  EXPECT_EQ(out("nbayes predict m.json t.csv --keep-all --verbatim --format tsv --precision 1 | tail -1"),
            "=cmd()\tred\tA\t0.6\t-1.2\t-1.6\n");
  write("t.csv", "名字,ball\n\x1b[2J,red\n张三丰,white\n");
  EXPECT_EQ(out("nbayes predict m.json t.csv --keep 名字 --format table --precision 2"),
            "名字     prediction  probability  log_score:A  log_score:B\n"
            "\\x1b[2J  A                  0.60        -1.20        -1.61\n"
            "张三丰   B                  0.60        -1.61        -1.20\n");
  EXPECT_THAT(out("nbayes predict m.json t.csv --keep 名字 --format json"),
              StartsWith(R"({"名字": "\u001b[2J", "prediction": "A", "log_scores": {"A": -1.20397)"));
}

TEST_F(Contract, ARowThatRulesOutEveryClassHasNoPrediction) {
  write("t.csv", "x,y,k\np,p,a\nq,q,b\n");
  const Outcome outcome = run("nbayes train t.csv --alpha 0 -q | nbayes predict - x=p y=q");
  EXPECT_EQ(outcome.out, "prediction,probability,log_score:a,log_score:b\n,,-inf,-inf\n");
  EXPECT_THAT(outcome.err, HasSubstr("With --alpha 0, a value never seen with a class rules it out"));
}

TEST_F(Contract, ACoprocessIsAnsweredRowByRow) {
  EXPECT_EQ(out(R"(coproc nbayes predict m.json --labels
                   echo ball >&"${COPROC[1]}"
                   for ball in red white red; do echo $ball >&"${COPROC[1]}"; read -r -t 60 label <&"${COPROC[0]}" && echo "$label"; done)"),
            "A\nB\nA\n");
}

TEST_F(Contract, AClosedPipeIsQuietAndAFullDiskIsNot) {
  const Outcome outcome = run("nbayes predict m.json <(echo ball; yes red) --labels | head -1");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.out, "A\n");
  EXPECT_THAT(outcome.err, Not(HasSubstr("nbayes")));
  EXPECT_EQ(err("nbayes predict m.json boxes.csv > /dev/full"),
            "nbayes: cannot write to standard output: No space left on device\n");
}

TEST_F(Contract, AFailedOrKilledTrainingLeavesTheOldModelAndNothingElse) {
  const std::string old = read("m.json");
  const std::string files = out("ls -A");
  EXPECT_THAT(err("(ulimit -f 1; nbayes train watermelon.csv -q -o m.json)"),
              HasSubstr("cannot write to m.json"));
  EXPECT_THAT(err("head -2 boxes.csv | nbayes train -o m.json"), HasSubstr("has only the class 'A'"));
  run("timeout -s KILL 0.2 nbayes train <(cat boxes.csv; yes red,A) -o m.json");
  EXPECT_THAT(err("nbayes train boxes.csv -o ./boxes.csv", 2), HasSubstr("is an input"));
  EXPECT_THAT(err("nbayes train -o boxes.csv < boxes.csv", 2), HasSubstr("is an input"));
  EXPECT_EQ(read("m.json"), old);
  EXPECT_EQ(out("ls -A"), files);
}

TEST_F(Contract, TheModelCanGoToALinkAPipeOrStandardOutput) {
  const std::string expected = out("nbayes train loans.csv");
  EXPECT_EQ(out("nbayes train loans.csv -o /dev/stdout"), expected);
  EXPECT_EQ(out("mkfifo pipe; nbayes train loans.csv -o pipe & cat pipe"), expected);
  EXPECT_EQ(out("chmod 600 m.json; ln -s m.json link; nbayes train loans.csv -o link; readlink link; stat -c "
                "%a m.json"),
            "m.json\n600\n");
  EXPECT_EQ(read("m.json"), expected);
}

TEST_F(Contract, ADamagedModelIsRefusedWithThePlace) {
  const std::vector<std::pair<std::string, std::string>> damage = {
      {"head -c 200", "it ends too early"},
      {"sed 's/\\[3, 2\\]/[3, -2]/'", "columns[0].counts[0][1] must not be negative"},
      {"sed 's/\\[3, 2\\]/[3]/'", "columns[0].counts[0] must have 2 items, not 1"},
      {"sed 's/\\[3, 2\\]/[3, 9]/'", "columns[0].counts[0] counts more rows than its class has"},
      {"sed 's/\\[3, 2\\]/[3, null]/'", "columns[0].counts[0][1] must be a number"},
      {"sed 's/\"alpha\": 0/\"alpha\": NaN/'", "line 6 is not JSON"},
      {"sed 's/\"white\"/\"red\"/'", "columns[0].levels[1] is there twice"},
      {"sed 's/\"version\": 1/\"version\": 2/'", "has format version 2, from a newer nbayes"},
      {"tr -c '' '['", "it is nested too deeply"},
      {"cat boxes.csv -", "is not an nbayes model"}};
  for (const auto& [edit, message] : damage)
    EXPECT_THAT(err(edit + " < m.json > bad.json; nbayes predict bad.json ball=red"), HasSubstr(message));
}

}  // namespace
}  // namespace nbayes
