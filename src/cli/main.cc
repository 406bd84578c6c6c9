// The one place where errors become messages and exit codes.

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "command.h"
#include "generate.h"
#include "nbayes/io/descriptor.h"
#include "nbayes/io/error.h"

namespace nbayes::cli {
namespace {

constexpr int kBadData = 1;
constexpr int kBadUsage = 2;

const Command& find_command(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands()) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  throw UsageError(fmt::format("there is no command {}.{}", quote(name), did_you_mean(name, names)));
}

void run(const std::vector<std::string>& words, std::string& help_command) {
  const std::string& first = words.front();
  if (first == "--version" || first == "-V") return write_stdout("nbayes " NBAYES_VERSION "\n");
  if (first == "--generate") return write_stdout(generate({words.begin() + 1, words.end()}));
  if (first == "--help" || first == "-h" || first == "help") {
    return write_stdout(words.size() > 1 ? command_help(find_command(words[1])) : program_help());
  }
  const Command& command = find_command(first);
  help_command += " " + command.name;
  const Arguments arguments = parse_arguments(command, {words.begin() + 1, words.end()});
  if (arguments.has("--help")) return write_stdout(command_help(command));
  command.run(arguments);
}

int fail(int code, const std::string& message) {
  std::fputs(("nbayes: " + message + '\n').c_str(), stderr);
  return code;
}

}  // namespace
}  // namespace nbayes::cli

int main(int count, char** words) {
  using namespace nbayes;
  // Both then come back from `write` as errors.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // Freed arrays are kept for reuse: fresh pages would be a quarter of the time
  // that a large model takes to load.
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
  std::string help_command = "nbayes";
  try {
    if (count < 2) {
      std::fputs(cli::program_help().c_str(), stderr);
      return cli::kBadUsage;
    }
    cli::run({words + 1, words + count}, help_command);
    return 0;
  } catch (const ClosedPipe&) {
    return 0;
  } catch (const UsageError& error) {
    return cli::fail(cli::kBadUsage, fmt::format("{}\nSee `{} --help`.", error.what(), help_command));
  } catch (const std::bad_alloc&) {
    return cli::fail(cli::kBadData,
                     "out of memory. Leave large columns out with --ignore, or allow more memory.");
  } catch (const std::exception& error) {
    return cli::fail(cli::kBadData, error.what());
  }
}
