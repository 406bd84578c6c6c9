#pragma once

#include <string>
#include <vector>

namespace nbayes::cli {

/// The text for `nbayes --generate WORDS`: one of those below, all made from `commands()`.
std::string generate(const std::vector<std::string>& words);

std::string manual_page();
std::string bash_completions();
std::string zsh_completions();
std::string fish_completions();

}  // namespace nbayes::cli
