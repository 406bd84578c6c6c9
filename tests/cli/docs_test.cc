// The manual is held against the program: every command that it shows is run.

#include <algorithm>
#include <span>
#include <sstream>
#include <vector>

#include "support/workspace.h"

namespace nbayes {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

const fs::path kSource = NBAYES_SOURCE_DIR;

Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);)
    lines.push_back(line.erase(line.find_last_not_of(' ') + 1));
  return lines;
}

// README*.md and docs/*.md.
Lines pages() {
  Lines found;
  for (const fs::path& folder : {kSource, kSource / "docs"}) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      const fs::path& path = entry.path();
      if (path.extension() == ".md" && (folder != kSource || path.filename().string().starts_with("README")))
        found.push_back(path.lexically_relative(kSource));
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

struct Example {
  size_t line;
  std::string command;
  Lines output;
};

// The `$ ` lines of the console blocks, each with the lines under it. A backslash continues a command.
std::vector<Example> examples_in(const std::string& page) {
  std::vector<Example> examples;
  bool in_block = false;
  bool has_command = false;
  const Lines lines = lines_of(page);
  for (size_t at = 0; at < lines.size(); ++at) {
    const std::string& line = lines[at];
    if (line.starts_with("```")) {
      in_block = line == "```console";
      has_command = false;
    } else if (in_block && line.starts_with("$ ")) {
      examples.push_back({at + 1, line.substr(2), {}});
      has_command = true;
    } else if (has_command && examples.back().command.ends_with('\\')) {
      examples.back().command += '\n' + line;
    } else if (has_command) {
      examples.back().output.push_back(line);
    }
  }
  return examples;
}

// A line `...` stands for any lines, or none.
bool matches(std::span<const std::string> shown, std::span<const std::string> printed) {
  if (shown.empty()) return printed.empty();
  if (shown.front() != "...")
    return !printed.empty() && shown.front() == printed.front() &&
           matches(shown.subspan(1), printed.subspan(1));
  for (size_t skipped = 0; skipped <= printed.size(); ++skipped) {
    if (matches(shown.subspan(1), printed.subspan(skipped))) return true;
  }
  return false;
}

Lines without_blank_end(Lines lines) {
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

TEST(DocsFormat, FindsCommandsOnlyInConsoleBlocks) {
  const auto examples = examples_in("```sh\n$ no\n```\n```console\n$ a \\\n  b\nout\n$ c\n```\n$ no\n");
  ASSERT_EQ(examples.size(), 2);
  EXPECT_EQ(examples[0].command, "a \\\n  b");
  EXPECT_EQ(examples[0].output, Lines{"out"});
  EXPECT_EQ(examples[1].line, 8);
  EXPECT_TRUE(examples[1].output.empty());
}

TEST(DocsFormat, DotsStandForAnyLines) {
  const Lines printed = {"a", "b", "a", "c"};
  EXPECT_TRUE(matches(Lines{"...", "a", "c", "..."}, printed));
  EXPECT_FALSE(matches(Lines{"a", "...", "b"}, printed));
  EXPECT_FALSE(matches(Lines{"a", "b"}, printed));
}

using Manual = Workspace;

TEST_F(Manual, MentionsEveryOption) {
  std::string manual;
  for (const std::string& page : pages())
    manual += page.starts_with("docs/") ? read_file(kSource / page) : "";
  write("manual", manual);
  const Lines mentioned = lines_of(out("grep -oE -- '--[a-z][a-z-]*' manual | sort -u"));
  const Lines commands = lines_of(out("nbayes --help | sed -nE 's/^  ([a-z]+)  +[A-Z].*/\\1/p'"));
  ASSERT_GE(commands.size(), 4);
  for (const std::string& command : commands) {
    const Lines options =
        lines_of(out("nbayes " + command + " --help | sed -nE 's/^  (-.,|   ) (--[a-z-]+).*/\\2/p'"));
    EXPECT_FALSE(options.empty()) << command;
    for (const std::string& option : options)
      EXPECT_EQ(std::ranges::count(mentioned, option), 1)
          << "no page of docs/ mentions " << command << ' ' << option;
  }
}

class Page : public Workspace, public testing::WithParamInterface<std::string> {};

TEST_P(Page, ShowsWhatItsCommandsPrint) {
  // A page may be read from datasets/ or from the top of the checkout.
  fs::create_directory_symlink(".", folder_ / "datasets");
  fs::create_directory_symlink(fs::path(NBAYES_BINARY).parent_path(), folder_ / "build");
  for (const Example& example : examples_in(read_file(kSource / GetParam()))) {
    const std::string printed = run("exec 2>&1\n" + example.command).out;
    EXPECT_TRUE(matches(without_blank_end(example.output), without_blank_end(lines_of(printed))))
        << GetParam() << ':' << example.line << ": `" << example.command << "` prints\n"
        << printed;
  }
}

INSTANTIATE_TEST_SUITE_P(Docs, Page, testing::ValuesIn(pages()), [](const auto& page) {
  std::string name = page.param;
  std::replace_if(
      name.begin(), name.end(), [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
  return name;
});

}  // namespace
}  // namespace nbayes
