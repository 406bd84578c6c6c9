#include <gmock/gmock.h>

#include "support/workspace.h"

namespace nbayes {
namespace {

using testing::HasSubstr;

class Generate : public Workspace {
 protected:
  bool lacks(const std::string& program) const { return run("command -v " + program).code != 0; }
};

TEST_F(Generate, NeedsAKnownKind) {
  EXPECT_THAT(err("nbayes --generate", 2), HasSubstr("man, bash, zsh, fish"));
  EXPECT_THAT(err("nbayes --generate bsh", 2), HasSubstr("Did you mean 'bash'?"));
}

TEST_F(Generate, ManualIsCleanRoffAndHoldsEveryOptionOfTheHelp) {
  if (lacks("groff")) GTEST_SKIP();
  EXPECT_EQ(out("nbayes --generate man | groff -k -man -ww -Tutf8 -P-cbou 2>&1 > page"), "");
  EXPECT_THAT(read("page"), HasSubstr("-t, --target COLUMN"));
  EXPECT_EQ(
      out("for command in train predict merge; do nbayes $command --help; done | grep -oE -- '--[a-z-]+' | "
          "sort -u | while read -r option; do grep -qe $option page || echo $option; done"),
      "");
}

TEST_F(Generate, BashCompletesCommandsOptionsAndChoices) {
  // Bash passes the command, the word at the cursor and the word before it.
  const auto complete = [&](const std::string& words) {
    return out("source <(nbayes --generate bash); COMP_WORDS=(nbayes " + words + R"()
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _nbayes nbayes "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}")");
  };
  EXPECT_EQ(complete("tr"), "train\n");
  EXPECT_EQ(complete("predict --kee"), "--keep --keep-all\n");
  EXPECT_EQ(complete("merge --kee"), "\n");
  EXPECT_EQ(complete("train --variance ''"), "sample population\n");
  EXPECT_EQ(complete("train --variance = p"), "population\n");
}

TEST_F(Generate, FishCompletesCommandsOptionsChoicesAndFiles) {
  if (lacks("fish")) GTEST_SKIP();
  const auto complete = [&](const std::string& words) {
    return out("HOME=$PWD fish --no-config -c 'nbayes --generate fish | source; complete -C \"nbayes " +
               words + "\"' | cut -f 1");
  };
  EXPECT_EQ(complete("tra"), "train\n");
  EXPECT_EQ(complete("predict --kee"), "--keep\n--keep-all\n");
  EXPECT_EQ(complete("train --variance "), "population\nsample\n");
  EXPECT_EQ(complete("train --like loa"), "loans.csv\n");
}

TEST_F(Generate, ZshReadsEverySpecificationWhole) {
  if (lacks("zsh")) GTEST_SKIP();
  // The real _arguments runs only inside the line editor; this one lists what it is given.
  EXPECT_THAT(out(R"(nbayes --generate zsh > _nbayes && zsh -fc '
                  _arguments() { print -rl -- $@ }; words=(nbayes train -) CURRENT=3; source _nbayes')"),
              testing::AllOf(HasSubstr(":(sample population)\n"), HasSubstr("\n*--ignore=["),
                             HasSubstr("this model's counts"), testing::EndsWith("\n*:file:_files\n")));
}

}  // namespace
}  // namespace nbayes
