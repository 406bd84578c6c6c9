#include "nbayes/csv/spellings.h"

namespace nbayes {

namespace {

// Numbers the cells from `at` on, as far as they are short and known. Returns where it stopped.
[[gnu::noinline, gnu::flatten]] size_t number_known(const Cells cells, const StringIndex::Probe index,
                                                    size_t at, int32_t* numbers) {
  for (; at < cells.size(); ++at) {
    const std::string_view raw = cells.raw(at);
    if (raw.size() > TextKey::kLongestInline) break;
    const TextKey key = TextKey::of_padded(raw);
    const int32_t number = index.find(key.low, key.high);
    if (number < 0) break;
    numbers[at] = number;
  }
  return at;
}

// The same for cells of any length.
[[gnu::noinline, gnu::flatten]] size_t number_known_long(const Cells cells, const StringIndex& index,
                                                         size_t at, int32_t* __restrict numbers) {
  for (; at < cells.size(); ++at) {
    const std::string_view raw = cells.raw(at);
    numbers[at] = index.find(TextKey::of_padded(raw), raw);
    if (numbers[at] < 0) break;
  }
  return at;
}

}  // namespace

void Spellings::read(const Cells& cells) {
  constexpr size_t kTrialSpellings = 256;
  index_.reset(std::min<size_t>(cells.size() / 16, 64));
  firsts_.clear();
  numbers_.resize(cells.size());
  int32_t* numbers = numbers_.data();
  size_t at = 0;
  bool has_long = false;
  while (at < cells.size() && (index_.size() < kTrialSpellings || at >= 2 * kTrialSpellings)) {
    const std::string_view raw = cells.raw(at);
    numbers[at] = index_.add(TextKey::of_padded(raw), raw);
    if (index_.size() > firsts_.size()) firsts_.push_back(at);
    has_long |= raw.size() > TextKey::kLongestInline;
    at = has_long ? number_known_long(cells, index_, at + 1, numbers)
                  : number_known(cells, index_.probe(), at + 1, numbers);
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
