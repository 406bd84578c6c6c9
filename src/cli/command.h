#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace nbayes::cli {

/// One option, as data: the parser, the help and the manual page are all made from these.
struct Option {
  std::string name;   // "--target"
  std::string value;  // "COLUMN"; empty for a flag
  std::string help;
  char letter = 0;
  bool repeats = false;
  std::vector<std::string> choices = {};  // if the value must be one of them
};

using Options = std::vector<Option>;

Options operator+(Options first, const Options& second);

/// An option whose value is one of `choices`.
Option choice_option(std::string name, std::span<const std::string_view> choices, std::string help);

/// What was typed after a command's name.
class Arguments {
 public:
  std::vector<std::string> positionals;
  std::map<std::string, std::vector<std::string>> values;  // by option name

  bool has(const std::string& option) const { return values.contains(option); }
  std::vector<std::string> all(const std::string& option) const;
  /// Every value of an option, each cut at its commas.
  std::vector<std::string> items(const std::string& option) const;
  std::optional<std::string> text(const std::string& option) const;

  /// These throw a UsageError for a value that is out of range.
  std::optional<double> number(const std::string& option, double least, double most) const;
  std::optional<uint64_t> whole(const std::string& option, uint64_t least, uint64_t most) const;

  /// The enumerator whose position in `names` the value has.
  template <class Enum>
  std::optional<Enum> choice(const std::string& option, std::span<const std::string_view> names) const {
    const auto value = text(option);
    return value ? std::optional(static_cast<Enum>(position_in(names, option, *value))) : std::nullopt;
  }

  /// Throws "OPTION does not apply REASON." for the first of `options` that was given.
  void refuse(const std::vector<std::string>& options, std::string_view reason) const;

  static size_t position_in(std::span<const std::string_view> names, const std::string& option,
                            const std::string& value);
  static uint64_t parse_whole(const std::string& option, const std::string& value, uint64_t least,
                              uint64_t most);
};

struct Command {
  std::string name;
  std::string usage;  // the positional arguments
  std::string summary;
  std::string details;
  Options options;
  std::vector<std::string> examples;
  void (*run)(const Arguments&);
};

/// In the order of the help.
const std::vector<Command>& commands();

Command train_command();
Command predict_command();
Command explain_command();
Command show_command();
Command evaluate_command();
Command merge_command();
Command query_command();
Command sample_command();

/// Parses what follows the command's name.
Arguments parse_arguments(const Command& command, const std::vector<std::string>& words);

std::string program_help();
std::string command_help(const Command& command);

}  // namespace nbayes::cli
