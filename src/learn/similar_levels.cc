#include "learn/similar_levels.h"

#include <fmt/core.h>

#include "nbayes/cell/unicode.h"
#include "nbayes/io/error.h"

namespace nbayes {

std::optional<std::string> find_similar_levels(const StringIndex& levels) {
  StringIndex loose;
  std::vector<size_t> firsts;
  std::string example;
  for (size_t level = 0; level < levels.size(); ++level) {
    std::string key = fold(levels[level]);
    if (key.ends_with('.')) key.pop_back();
    if (key.ends_with("。")) key.resize(key.size() - 3);
    const size_t id = loose.add(key);
    if (id == firsts.size()) {
      firsts.push_back(level);
    } else if (example.empty()) {
      example = quote(levels[firsts[id]]) + " and " + quote(levels[level]);
    }
  }
  if (example.empty()) return std::nullopt;
  const size_t more = levels.size() - loose.size() - 1;
  return fmt::format(
      "{} differ only in case, width or a full stop{}. They are kept apart; spell them alike if they are the "
      "same.",
      example, more > 0 ? fmt::format(", as do {} more", more) : "");
}

}  // namespace nbayes
