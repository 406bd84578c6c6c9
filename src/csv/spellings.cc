#include "nbayes/csv/spellings.h"

namespace nbayes {

void Spellings::read(const Cells& column) {
  const Cells cells = column;  // a copy stays in registers
  index_.reset(std::min<size_t>(cells.size() / 8, 64));
  firsts_.clear();
  numbers_.resize(cells.size());
  int32_t* numbers = numbers_.data();
  for (size_t at = 0; at < cells.size(); ++at) {
    const std::string_view raw = cells.raw(at);
    const TextKey key = TextKey::of_padded(raw);
    numbers[at] = index_.find(key, raw);
    if (numbers[at] != StringIndex::kAbsent) [[likely]]
      continue;
    // Mostly new spellings so far: make room for all at once rather than grow step by step.
    if (index_.size() == 128 && at < 256) index_.reserve(cells.size());
    numbers[at] = index_.add(key, raw);
    firsts_.push_back(at);
  }
}

void Spellings::translate(const std::vector<int32_t>& of_spelling, std::vector<int32_t>& of_cell) const {
  of_cell.resize(numbers_.size());
  std::transform(numbers_.begin(), numbers_.end(), of_cell.begin(),
                 [table = of_spelling.data()](int32_t spelling) { return table[spelling]; });
}

}  // namespace nbayes
