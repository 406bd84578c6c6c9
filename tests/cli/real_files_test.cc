// Files as people really have them, through the binary.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/workspace.h"

namespace nbayes {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class RealFiles : public Workspace {
 protected:
  // Writes t.csv: the column `name` with cell(row), beside a constant and a label.
  template <class Cell>
  void write_column(const std::string& name, int rows, const Cell& cell) const {
    std::string text = "pad," + name + ",label\n";
    for (int row = 0; row < rows; ++row) text += fmt::format("x,{},k{}\n", cell(row), row % 2);
    write("t.csv", text);
  }

  json column(const std::string& options = "") const {
    return json::parse(out("cat t.csv | nbayes train " + options))["columns"][1];
  }

  std::string type_of(const std::string& name, const std::vector<std::string>& cells, int rows) const {
    write_column(name, rows,
                 [&](int row) { return fmt::format(fmt::runtime(cells[row % cells.size()]), row + 11); });
    return column()["type"];
  }
};

TEST_F(RealFiles, TheCollectedCasesHold) {
  size_t cases = 0;
  for (const auto& entry : std::filesystem::directory_iterator(NBAYES_SOURCE_DIR "/tests/cases")) {
    const json expected = json::parse(read_file(entry.path() / "expect.json"));
    SCOPED_TRACE(expected["why"].get<std::string>());
    const std::string train = fmt::format("nbayes train '{}/train.csv' -o m.json -q", entry.path().string());
    const std::string predict =
        fmt::format("nbayes predict m.json '{}/test.csv' --labels", entry.path().string());
    const std::string refusing = expected.value("refuse", "");
    if (refusing != "train") out(train);
    if (refusing.empty()) {
      std::string labels;
      for (const json& label : expected["predictions"]) labels += label.get<std::string>() + '\n';
      EXPECT_EQ(out(predict), labels);
    } else {
      EXPECT_THAT(err(refusing == "train" ? train : predict),
                  HasSubstr(expected["mentions"].get<std::string>()));
    }
    ++cases;
  }
  EXPECT_GE(cases, 32);
}

TEST_F(RealFiles, TypesFollowTheRules) {
  EXPECT_EQ(type_of("user_id", {"{}"}, 12), "ignore");
  EXPECT_EQ(type_of("学号", {"S{}"}, 12), "ignore");
  EXPECT_EQ(type_of("", {"{}.5"}, 12), "gaussian");
  EXPECT_EQ(type_of("paid", {"{}"}, 12), "gaussian");
  EXPECT_EQ(type_of("x", {"0", "1.0", "NA"}, 12), "bernoulli");
  EXPECT_EQ(type_of("x", {"TRUE", "false", "True"}, 12), "bernoulli");
  EXPECT_EQ(type_of("x", {"1", "2", "3", "5+"}, 12), "categorical");
  EXPECT_EQ(type_of("x", {"1", "2", "3", "4", "5"}, 12), "gaussian");
  EXPECT_EQ(type_of("x", {"0{}"}, 15), "categorical");
  EXPECT_EQ(type_of("x", {"1.5", "#DIV/0!", "2.5"}, 30), "gaussian");
  EXPECT_EQ(type_of("x", {"2024-03-{}"}, 12), "ignore");
  EXPECT_EQ(type_of("x", {"room number {}"}, 12), "text");
  EXPECT_EQ(type_of("x", {"no known savings", "some known savings"}, 30), "categorical");
  EXPECT_EQ(type_of("x", {"T{}"}, 19), "categorical");
  EXPECT_EQ(type_of("x", {"T{}"}, 20), "ignore");
  EXPECT_EQ(type_of("x", {"a1-b2-c3-d4-{}"}, 20), "ignore");
}

TEST_F(RealFiles, AModelFromOneSpellingPredictsAnother) {
  write("clean.csv",
        "price,rooms,sold,city,k\n1234.5,1,true,Köln,a\n2000.25,2,false,Bonn,b\n900.5,1,true,Köln,a\n3100,2,"
        "true,Bonn,b\n1500,1,false,Bonn,a\n2500,2,false,Köln,b\n");
  write("messy.csv",
        "\xEF\xBB\xBFHouses;;;;\r\n\r\n PRICE ;Rooms;Sold;City;k;\r\n\"1.234,5 "
        "€\";1,0;TRUE;Ko\u0308ln;a;\r\n2 000,25;2;FALSE; Bonn ;b;\r\n;;;;\r\n"
        "900,5;１;True;Köln;a;\r\n3.100;2;TRUE;Bonn;b;\r\n1,5e3;1;FALSE;Bonn;a;\r\n2500;2;FALSE;Köln;b;"
        "\r\nSumme;;;;;\r\n");
  out("sed -i 's/^Summe;;/11.235,25;Summe;/' messy.csv; nbayes train clean.csv -o clean.json; nbayes train "
      "messy.csv -o messy.json");
  const std::string expected = out("nbayes predict clean.json clean.csv");
  EXPECT_EQ(out("nbayes predict clean.json messy.csv"), expected);
  EXPECT_EQ(out("nbayes predict messy.json clean.csv"), expected);
  EXPECT_THAT(
      run("nbayes train messy.csv").err,
      HasSubstr("messy.csv, line 11, column 'Rooms': 'Summe' marks a totals row, which was skipped."));
}

TEST_F(RealFiles, GzipEncodingsAndSeveralFilesGiveTheSameModel) {
  const std::string expected = out("nbayes train loans.csv");
  EXPECT_EQ(out("(head -5 loans.csv | gzip; tail -n +6 loans.csv | gzip) | nbayes train"), expected);
  EXPECT_EQ(out("iconv -f utf-8 -t gbk loans.csv | gzip | nbayes train --encoding gbk"), expected);
  EXPECT_EQ(out("iconv -f utf-8 -t utf-16 loans.csv | nbayes train --encoding utf-16"), expected);
  EXPECT_EQ(
      out("nbayes train <(head -5 loans.csv) <(sed 2,5d loans.csv | awk -F, '{print $3\";\"$2\";\"$1}')"),
      expected);
  EXPECT_EQ(out("(head -5 loans.csv; printf '\\xEF\\xBB\\xBF'; sed 2,5d loans.csv) | nbayes train"),
            expected);
  EXPECT_EQ(err("gzip < loans.csv | head -c -6 | nbayes train"),
            "nbayes: standard input: the gzip data ends too early. Copy or compress the file again.\n");
  EXPECT_THAT(err("iconv -f utf-8 -t utf-16 loans.csv | nbayes train"),
              AllOf(HasSubstr("line 1: "), HasSubstr("--encoding utf-16")));
  EXPECT_THAT(err("printf 'a,b\\nx,y\\nz,caf\\xe9\\n' | nbayes train"),
              HasSubstr("line 3, column 'b': the bytes '\\xe9\\n' are not UTF-8."));
  EXPECT_THAT(err("printf 'PK\\3\\4' | nbayes train"), HasSubstr("Save the sheet as CSV UTF-8."));
}

TEST_F(RealFiles, AmbiguityIsNamed) {
  write("t.csv", "x;k\n1,234;a\n2,345;b\n");
  EXPECT_EQ(err("nbayes train t.csv"),
            "nbayes: t.csv, line 2, column 'x': '1,234' could be 1234 or 1.234. Settle it with --decimal "
            "point or --decimal comma.\n");
  EXPECT_EQ(json::parse(out("nbayes train t.csv --decimal comma"))["columns"][0]["moments"][0]["mean"],
            1.234);
  write("t.csv", "x,k\n\"14,800\",a\n\"2,345\",b\n");
  EXPECT_EQ(json::parse(out("nbayes train t.csv"))["columns"][0]["moments"][0]["mean"], 14800);
  write("t.csv", "x,k\n12%,a\n15.5%,b\n");
  EXPECT_THAT(err("nbayes train t.csv | nbayes predict - x=12"),
              HasSubstr("'12' has no % sign, but the column had one in training"));
  write("t.csv", "x,y,k\ncm,kg,\n1.5,2,a\n2.5,3,b\n");
  EXPECT_THAT(err("nbayes train t.csv"),
              HasSubstr("line 2, column 'x': 'cm' stands above numbers, as in a row of units."));
  EXPECT_THAT(err("tail -n +2 watermelon.csv | nbayes train"),
              HasSubstr("looks like data, not column names. Add --no-header"));
  EXPECT_EQ(out("tail -n +2 watermelon.csv | nbayes train --no-header -o m.json; tail -1 watermelon-test.csv "
                "| nbayes predict m.json --no-header --labels"),
            "是\n");
}

TEST_F(RealFiles, FewRepeatedNumbersKeepTheirValueUnderEitherMark) {
  const auto mean = [&](const std::string& cell, const std::string& mark) {
    write("t.csv", fmt::format("x;k\n{0};a\n{0};a\n{0};a\n{0};a\n{0};a\n{0};a\n3;b\n", cell));
    const json column = json::parse(out("nbayes train t.csv --decimal " + mark))["columns"][0];
    return column.contains("levels") ? column["levels"][0] : column["moments"][0]["mean"];
  };
  EXPECT_EQ(mean("1.250", "point"), 1.25);
  EXPECT_EQ(mean("1,250", "comma"), 1.25);
  EXPECT_EQ(mean("1,250", "point"), "1250");
  EXPECT_EQ(mean("2.000", "comma"), "2000");
}

TEST_F(RealFiles, TotalsAndUnitsAreNeverSilentAndDataIsNeverDropped) {
  const auto notes = [&](const std::string& text) {
    write("t.csv", text);
    return run("nbayes train t.csv").err;
  };
  EXPECT_THAT(notes("n,h,y\nA,170,0\nB,180,1\n小计,350,1\nC,165,0\nD,185,1\n"),
              HasSubstr("line 4, column 'n': '小计' looks like a total"));
  EXPECT_THAT(notes("n,h,y\nA,170,0\nB,180,1\nC,165,0\nD,185,1\nAll,700,2\n"),
              HasSubstr("line 6, column 'h': '700' looks like a total"));
  EXPECT_THAT(notes("h,c,y\ncm,text,text\n170,r,a\n180,b,b\n165,r,a\n"),
              HasSubstr("line 2, column 'h': 'cm' stands above numbers"));
  EXPECT_THAT(notes("kind,size,y\npartial,2.5,a\npartial,2.4,b\ntotal,1.2,a\n"),
              HasSubstr("3 rows, target y"));
  write("t.csv", "h,w,y\nunknown,unknown,a\n1.5,2.5,a\n2.5,3.5,b\n1.1,2.1,b\n");
  EXPECT_EQ(out("nbayes train t.csv --missing unknown -o m.json; cut -d, -f1,2 t.csv | nbayes predict m.json "
                "--labels | wc -l"),
            "4\n");
}

TEST_F(RealFiles, MessagesNeedNoHeaderAndMayHoldCommas) {
  write("t.csv",
        "message,spam\nwin a prize now,spam\nsee you at six,ham\nfree cash for you,spam\nhow are you "
        "today,ham\n");
  out("nbayes train t.csv -o m.json");
  EXPECT_EQ(out("printf 'see you\\nyou, win free cash\\n' | nbayes predict m.json --no-header --labels"),
            "ham\nspam\n");
}

TEST_F(RealFiles, MissingWordsAreStored) {
  write("t.csv", "x,k\n1.5,a\n-999,a\n2.5,a\nunknown,b\n5.5,b\n7.5,b\n");
  EXPECT_EQ(json::parse(out(
                "nbayes train t.csv --missing -999 --missing unknown | tee m.json"))["columns"][0]["moments"]
                                                                                    [0]["mean"],
            2);
  EXPECT_EQ(out("nbayes predict m.json x=-999.0 --precision 1"),
            "prediction,probability,log_score:a,log_score:b\na,0.5,-0.7,-0.7\n");
}

TEST_F(RealFiles, EmptyAndDamagedLinesKeepLabelsAligned) {
  out("nbayes train loans.csv -o loans.json; nbayes train boxes.csv -o boxes.json");
  // For 否 and 单身, yes has 4/13 * 4/6 * 3/7 = 0.088 and no has 9/13 * 5/11 * 3/12 = 0.079.
  write("t.csv", "有房,婚姻状况\n否,单身\n\n,\n是\n是,已婚\n\n");
  EXPECT_EQ(out("nbayes predict loans.json t.csv --labels --lenient"), "yes\n\n\n\nno\n");
  write("t.csv", "ball\nwhite\n\nWHITE\n\n");
  EXPECT_EQ(out("nbayes predict boxes.json t.csv --labels"), "B\nA\nB\n");
}

constexpr int kManyBlocks = 180'000;

TEST_F(RealFiles, ALateChangeGivesTheRightTypeOrAnError) {
  const auto late = [](int row) { return row >= kManyBlocks - 20; };
  write_column("x", kManyBlocks, [&](int row) { return late(row) ? row : row % 3; });
  EXPECT_EQ(column()["moments"][0]["count"], kManyBlocks / 2);
  write_column("x", kManyBlocks, [&](int row) { return late(row) ? "1.5" : ""; });
  EXPECT_EQ(column()["type"], "gaussian");
  write_column("x", kManyBlocks, [&](int row) { return fmt::format("C{}", row % (kManyBlocks / 2)); });
  EXPECT_EQ(column()["levels"].size(), kManyBlocks / 2);
  write_column("x", kManyBlocks,
               [&](int row) { return fmt::format("item of kind {}", row % (kManyBlocks / 3)); });
  EXPECT_EQ(column()["levels"].size(), kManyBlocks / 3);
  write_column("x", kManyBlocks, [&](int row) { return fmt::format("C{}", row); });
  EXPECT_EQ(column()["type"], "ignore");

  write_column("x", kManyBlocks, [&](int row) { return late(row) ? "\"1,5\"" : std::to_string(row); });
  EXPECT_THAT(err("nbayes train t.csv"), AllOf(HasSubstr("line 179982, column 'x'"), HasSubstr("--decimal")));
  write_column("x", kManyBlocks,
               [&](int row) { return fmt::format("{:05}", late(row) ? 1700 : 10000 + row % 500); });
  EXPECT_THAT(err("nbayes train t.csv"),
              AllOf(HasSubstr("line 179982, column 'x': '01700'"), HasSubstr("--type")));
  write_column("x", kManyBlocks, [&](int row) { return late(row) ? "many" : std::to_string(row); });
  EXPECT_EQ(err("nbayes train t.csv"),
            "nbayes: t.csv, line 179982, column 'x': 'many' is not a number. Correct it, name it with "
            "--missing, set --type "
            "'x=categorical', or read such cells as missing with --lenient.\n");
  EXPECT_EQ(column("--lenient")["moments"][0]["count"], kManyBlocks / 2 - 10);
}

TEST_F(RealFiles, TheFirstErrorIsReportedWhateverTheThreads) {
  write_column("x", kManyBlocks, [](int row) { return row % 1000 == 999 ? "1,2" : std::to_string(row); });
  out("head -900 t.csv | nbayes train -o m.json; sed '500s/^x,/x,w/' t.csv > early.csv; sed -E "
      "'2,150000s/,1,2,/,1,/' t.csv > late.csv");
  for (const char* command : {"train", "predict m.json"}) {
    for (const int threads : {1, 2, 7}) {
      EXPECT_THAT(err(fmt::format("nbayes {} early.csv -j {}", command, threads)),
                  StartsWith("nbayes: early.csv, line 500, column 'x'"));
      EXPECT_THAT(err(fmt::format("nbayes {} late.csv -j {}", command, threads)),
                  StartsWith("nbayes: late.csv, line 150001: 4 fields"));
    }
  }
}

TEST_F(RealFiles, APipeGivesTheBytesThatAFileDoes) {
  write_column("x", kManyBlocks, [](int row) { return row * 0.37; });
  EXPECT_EQ(out("dd if=t.csv bs=777 2>/dev/null | nbayes train -j 7"), out("nbayes train t.csv -j 1"));
}

TEST_F(RealFiles, InputPastALimitIsRefused) {
  out("printf 'x,y\\n1.5,a\\n2.5,b\\n' | nbayes train -o one.json");
  EXPECT_THAT(err("(echo x; echo 1; head -c 1000001 /dev/zero | tr '\\0' '\\n'; echo 2) > gaps.csv && nbayes "
                  "predict one.json gaps.csv"),
              HasSubstr("line 1000004: 1000001 empty lines come before this row"));
  EXPECT_THAT(err("seq -s, -f c%g 100002 | nbayes train"), HasSubstr("limit of 100000 columns"));
  EXPECT_THAT(err("nbayes train <(echo x,k; seq -f a,k%g 10001)"),
              HasSubstr("line 10002, column 'k': 'k10001' takes the target past the limit of 10000 classes"));
  EXPECT_THAT(err("nbayes train <(printf 'x,k\\na,b\\n'; tr '\\0' a < /dev/zero)"),
              HasSubstr("line 3: the record is longer than the limit of 64 MB"));
}

}  // namespace
}  // namespace nbayes
