// Completion scripts. An option's value completes to its choices, to a file, or to nothing.

#include <fmt/format.h>

#include "command.h"
#include "generate.h"

namespace nbayes::cli {
namespace {

bool takes_file(const Option& option) { return option.value == "MODEL" || option.value.ends_with("FILE"); }

std::string choices(const Option& option) { return fmt::to_string(fmt::join(option.choices, " ")); }

std::vector<std::string> spellings(const Option& option) {
  if (option.letter == 0) return {option.name};
  return {{'-', option.letter}, option.name};
}

// `text` with `prefix` before each of the `special` characters.
std::string escaped(std::string_view text, std::string_view special, std::string_view prefix = "\\") {
  std::string out;
  for (const char byte : text) {
    if (special.find(byte) != std::string_view::npos) out += prefix;
    out += byte;
  }
  return out;
}

std::string zsh_quoted(std::string_view text) { return "'" + escaped(text, "'", "'\\'") + "'"; }

std::string fish_quoted(std::string_view text) { return "'" + escaped(text, "'\\") + "'"; }

// An empty reply falls back on file names, unless `compopt` turns that off.
constexpr std::string_view kBash = R"(_nbayes() {{
  local word=$2 option=$3 words=
  # Bash splits --option=value into three words.
  if [[ $option == = ]]; then option=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  if ((COMP_CWORD == 1)); then option=; fi
  case ${{COMP_WORDS[1]}}:$option in
    *: | help:help) words='{commands}help --help --version' ;;
{cases}    *) return ;;
  esac
  compopt +o default 2>/dev/null
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _nbayes nbayes
)";

constexpr std::string_view kZsh = R"(#compdef nbayes

local -a subcommands=(
{commands})
if ((CURRENT == 2)) || [[ $words[2] == help ]]; then
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{cases}esac
)";

std::string bash_cases(const Command& command) {
  std::string text;
  std::string names;
  for (const Option& option : command.options) {
    names += option.name + ' ';
    if (option.value.empty()) continue;
    for (const std::string& spelling : spellings(option)) {
      text += fmt::format("    {}:{}) {} ;;\n", command.name, spelling,
                          takes_file(option) ? "return" : "words='" + choices(option) + "'");
    }
  }
  return text + fmt::format("    {}:*) [[ $word == -* ]] || return; words='{}' ;;\n", command.name, names);
}

std::string zsh_specification(const Option& option, const std::string& spelling) {
  std::string text = (option.repeats ? "*" : "") + spelling;
  const std::string help = "[" + escaped(option.help, "[]\\") + "]";
  if (option.value.empty()) return text + help;
  text += (spelling == option.name ? "=" : "+") + help + ":" + escaped(option.value, ":") + ":";
  if (takes_file(option)) return text + "_files";
  return text + (option.choices.empty() ? " " : "(" + choices(option) + ")");
}

std::string fish_line(const Command& command, const Option& option) {
  std::string line = fmt::format("complete -c nbayes -n '__nbayes_using {}' -l {} -d {}", command.name,
                                 option.name.substr(2), fish_quoted(option.help));
  if (option.letter != 0) line += fmt::format(" -s {}", option.letter);
  if (!option.value.empty()) line += takes_file(option) ? " -r" : " -x";
  if (!option.choices.empty()) line += " -a " + fish_quoted(choices(option));
  return line + '\n';
}

}  // namespace

std::string bash_completions() {
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += command.name + ' ';
    cases += bash_cases(command);
  }
  return fmt::format(kBash, fmt::arg("commands", names), fmt::arg("cases", cases));
}

std::string zsh_completions() {
  std::string summaries;
  std::string cases;
  for (const Command& command : commands()) {
    summaries += "  " + zsh_quoted(command.name + ':' + command.summary) + '\n';
    cases += fmt::format("  {}) _arguments -S \\\n", command.name);
    for (const Option& option : command.options) {
      for (const std::string& spelling : spellings(option))
        cases += "    " + zsh_quoted(zsh_specification(option, spelling)) + " \\\n";
    }
    cases += "    '*:file:_files' ;;\n";
  }
  return fmt::format(kZsh, fmt::arg("commands", summaries), fmt::arg("cases", cases));
}

std::string fish_completions() {
  std::string text =
      "function __nbayes_using\n  set -l words (commandline -opc)\n  test \"$words[2]\" = \"$argv\"\nend\n";
  for (const Command& command : commands()) {
    text += fmt::format("\ncomplete -c nbayes -n '__nbayes_using; or __nbayes_using help' -f -a {} -d {}\n",
                        command.name, fish_quoted(command.summary));
    for (const Option& option : command.options) text += fish_line(command, option);
  }
  return text;
}

}  // namespace nbayes::cli
