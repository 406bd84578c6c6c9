#include "nbayes/cell/missing.h"

#include <algorithm>
#include <array>

#include "nbayes/cell/level.h"
#include "nbayes/cell/number.h"
#include "nbayes/cell/unicode.h"

namespace nbayes {

bool is_number_marker(std::string_view text) {
  static constexpr auto kMarkers = std::to_array<std::string_view>(
      {"na",     "n/a",   "nan",    "null",   "none",    "-",       "--",        "–",         "—",
       ".",      "n.a.",  "<na>",   "\\n",    "nil",     "inf",     "+inf",      "-inf",      "infinity",
       "-nan",   "∞",     "-∞",     "#n/a",   "#div/0!", "#value!", "+infinity", "-infinity", "#ref!",
       "#name?", "#num!", "#null!", "#calc!", "#spill!", "#error!", "?"});
  if (text == "NA") return true;
  return text.size() <= 9 && std::find(kMarkers.begin(), kMarkers.end(), fold(text)) != kMarkers.end();
}

std::vector<size_t> missing_labels(const std::vector<std::string>& labels) {
  std::vector<size_t> markers;
  for (size_t at = 0; at < labels.size(); ++at) {
    if (read_number(labels[at]).is_number()) continue;
    if (!is_number_marker(labels[at])) return {};
    markers.push_back(at);
  }
  return markers.size() < labels.size() ? markers : std::vector<size_t>();
}

MissingWords::MissingWords(const std::vector<std::string>& added) {
  for (const std::string& word : added) {
    added_.push_back(canonical_level(word));
    const double number = read_number(added_.back()).with_point;
    if (!std::isnan(number)) numbers_.push_back(number);
  }
}

bool MissingWords::has(std::string_view text) const {
  if (text.empty() || text == "?" || text == "？") return true;
  return !added_.empty() && std::find(added_.begin(), added_.end(), canonical_level(text)) != added_.end();
}

bool MissingWords::has(double number) const {
  return std::find(numbers_.begin(), numbers_.end(), number) != numbers_.end();
}

}  // namespace nbayes
