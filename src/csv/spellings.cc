#include "nbayes/csv/spellings.h"

#include "csv/short_keys.h"

namespace nbayes {

namespace {

constexpr size_t kBatch = 128;
constexpr size_t kTrialSpellings = 256;

}  // namespace

[[gnu::flatten]] void Spellings::read(const Cells& column) {
  const Cells cells = column;  // a copy stays in registers
  index_.reset(std::min<size_t>(cells.size() / 16, 64));
  firsts_.clear();
  numbers_.resize(cells.size());
  keys_.resize(kBatch);
  int32_t* numbers = numbers_.data();
  size_t at = 0;
  while (at < cells.size() && (index_.size() < kTrialSpellings || at > 2 * kTrialSpellings)) {
    const size_t count = std::min({kBatch, cells.size() - at, at + 8});  // the first cells fill the index
    const size_t end = at + count;
    const bool tried = at > 0 && make_short_keys(cells.part(at, count), keys_.data());
    if (tried && index_.find_likely({keys_.data(), count}, numbers + at)) at = end;
    for (; at < end; ++at) {
      if (tried && numbers[at] >= 0) continue;
      const std::string_view raw = cells.raw(at);
      const TextKey key = TextKey::of_padded(raw);
      numbers[at] = index_.find(key, raw);
      if (numbers[at] >= 0) continue;
      numbers[at] = index_.add(key, raw);
      firsts_.push_back(at);
    }
  }
  for (; at < cells.size(); ++at) {
    numbers[at] = static_cast<int32_t>(firsts_.size());
    firsts_.push_back(at);
  }
}

void Spellings::keys(const Cells& cells, std::vector<TextKey>& keys) const {
  std::string scratch;
  keys.resize(firsts_.size());
  for (size_t spelling = 0; spelling < keys.size(); ++spelling) {
    const std::string_view text = cells.text(firsts_[spelling], scratch);
    keys[spelling] = scratch.empty() ? TextKey::of_padded(text) : TextKey::of(text);
    scratch.clear();
  }
}

void Spellings::translate(const std::vector<int32_t>& of_spelling, std::vector<int32_t>& of_cell) const {
  of_cell.resize(numbers_.size());
  std::transform(numbers_.begin(), numbers_.end(), of_cell.begin(),
                 [table = of_spelling.data()](int32_t spelling) { return table[spelling]; });
}

}  // namespace nbayes
