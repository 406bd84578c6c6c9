#include <fmt/core.h>

#include "command.h"

namespace nbayes::cli {
namespace {

constexpr size_t kWidth = 80;

// `text` in lines that start at column `indent`, the first of them after `line`.
std::string wrapped(std::string line, std::string_view text, size_t indent) {
  std::string out;
  const auto end_line = [&] {
    out += line + '\n';
    line.clear();
  };
  if (line.size() + 2 > indent && !line.empty()) end_line();
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    if (line.size() > indent && line.size() + 1 + word.size() > kWidth) end_line();
    line.resize(line.size() > indent ? line.size() + 1 : indent, ' ');
    line += word;
  }
  end_line();
  return out;
}

}  // namespace

std::string program_help() {
  std::string text =
      "nbayes: naive Bayes for CSV files, with every prediction explained\n\nUsage: nbayes COMMAND "
      "[OPTIONS]\n\n";
  for (const Command& command : commands()) text += wrapped("  " + command.name, command.summary, 12);
  return text +
         "\nExample:\n"
         "  nbayes train fruit.csv -o model.json\n"
         "  nbayes predict model.json new.csv\n"
         "  nbayes explain model.json colour=green weight=120\n"
         "\n`nbayes COMMAND --help` lists a command's options; `nbayes --version` gives the version.\n"
         "`nbayes --generate man|bash|zsh|fish` prints the manual page or completions.\n";
}

std::string command_help(const Command& command) {
  std::string text = fmt::format("Usage: nbayes {} {} [OPTIONS]\n\n", command.name, command.usage);
  text += wrapped("", command.summary + " " + command.details, 0) + "\nOptions:\n";
  for (const Option& option : command.options) {
    const std::string letter = option.letter != 0 ? fmt::format("-{},", option.letter) : "";
    text += wrapped(
        fmt::format("  {:3} {}{}{}", letter, option.name, option.value.empty() ? "" : " ", option.value),
        option.help, 28);
  }
  text += "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  " + example + '\n';
  return text;
}

}  // namespace nbayes::cli
