// The only file that includes CLI11, which is slow to compile.

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "command.h"
#include "nbayes/io/error.h"

namespace nbayes::cli {
namespace {

[[noreturn]] void refuse_option(const Command& command, const std::string& word) {
  const std::string typed = word.substr(0, word.find('='));
  for (const Command& other : commands()) {
    for (const Option& option : other.options) {
      if (option.name == typed)
        throw UsageError(
            fmt::format("{} does not apply to {}; it is an option of {}.", typed, command.name, other.name));
    }
  }
  std::vector<std::string> names;
  for (const Option& option : command.options) names.push_back(option.name.substr(2));
  std::string advice =
      did_you_mean(typed.substr(std::min(typed.find_first_not_of('-'), typed.size())), names);
  if (!advice.empty()) advice.insert(advice.find('\'') + 1, "--");
  throw UsageError(fmt::format("{} has no option {}.{}", command.name, quote(typed), advice));
}

}  // namespace

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<const CLI::Option*> parsed;
  for (const Option& option : command.options) {
    const std::string names =
        option.letter != 0 ? fmt::format("-{},{}", option.letter, option.name) : option.name;
    CLI::Option* added = option.value.empty() ? app.add_flag(names)->disable_flag_override()
                                              : app.add_option(names)->expected(1);
    parsed.push_back(added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll));
  }
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    const std::string message = printable(error.what());
    const bool lacks_value = message.ends_with("missing");
    throw UsageError(lacks_value ? message.substr(0, message.find(':')) + " needs a value." : message + ".");
  }

  Arguments arguments;
  bool only_positionals = false;
  for (const std::string& word : app.remaining()) {
    if (word == "--" && !std::exchange(only_positionals, true)) continue;
    if (!only_positionals && word.size() > 1 && word.starts_with('-')) refuse_option(command, word);
    arguments.positionals.push_back(word);
  }
  for (size_t at = 0; at < parsed.size(); ++at) {
    if (parsed[at]->count() > 0) arguments.values[command.options[at].name] = parsed[at]->results();
  }
  return arguments;
}

}  // namespace nbayes::cli
