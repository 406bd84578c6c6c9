#include "generate.h"

#include <array>

#include "command.h"
#include "nbayes/io/error.h"

namespace nbayes::cli {

std::string generate(const std::vector<std::string>& words) {
  constexpr auto kNames = std::to_array<std::string_view>({"man", "bash", "zsh", "fish"});
  constexpr std::array kWriters = {manual_page, bash_completions, zsh_completions, fish_completions};
  if (words.size() != 1) throw UsageError("--generate needs one of man, bash, zsh, fish.");
  return kWriters.at(Arguments::position_in(kNames, "--generate", words.front()))();
}

}  // namespace nbayes::cli
