#include "nbayes/model/evidence.h"

#include <algorithm>
#include <cmath>

namespace nbayes {

bool EncodedColumn::is_missing(size_t row) const {
  return levels.empty() ? std::isnan(numbers[row]) : levels[row] == kMissingLevel;
}

void EncodedColumn::append(const EncodedColumn& other, std::span<const size_t> rows) {
  for (const size_t row : rows) {
    if (!other.numbers.empty()) numbers.push_back(other.numbers[row]);
    if (!other.levels.empty()) levels.push_back(other.levels[row]);
    if (other.word_ends.empty()) continue;
    words.insert(words.end(), other.words_of(row).begin(), other.words_of(row).end());
    word_ends.push_back(words.size());
  }
}

}  // namespace nbayes
