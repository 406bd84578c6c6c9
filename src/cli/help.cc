#include <fmt/core.h>

#include "command.h"
#include "nbayes/report/screen.h"

namespace nbayes::cli {
namespace {

constexpr size_t kWidth = 80;

// `text` in lines that start at column `indent`, the first of them after `name` if that leaves room.
std::string entry(std::string name, std::string_view text, size_t indent) {
  const std::string margin(indent, ' ');
  name = name.size() + 2 > indent ? name + '\n' + margin : name + margin.substr(name.size());
  return name + wrapped(margin + std::string(text), kWidth, margin).substr(indent);
}

}  // namespace

std::string program_help() {
  std::string text =
      "nbayes: naive Bayes for CSV files, with every prediction explained\n\nUsage: nbayes COMMAND "
      "[OPTIONS]\n\n";
  for (const Command& command : commands()) text += entry("  " + command.name, command.summary, 12);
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
  text += wrapped(command.summary + " " + command.details, kWidth) + "\nOptions:\n";
  for (const Option& option : command.options) {
    const std::string letter = option.letter != 0 ? fmt::format("-{},", option.letter) : "";
    text += entry(
        fmt::format("  {:3} {}{}{}", letter, option.name, option.value.empty() ? "" : " ", option.value),
        option.help, 28);
  }
  text += "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  " + example + '\n';
  return text;
}

}  // namespace nbayes::cli
