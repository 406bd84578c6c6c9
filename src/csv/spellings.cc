#include "nbayes/csv/spellings.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace nbayes {
namespace {

constexpr size_t kTextBytesPerSpelling = 256;
constexpr size_t kLongestPause = 64;

}  // namespace

inline TextKey Spellings::key_of(const Cells& cells, size_t at) {
  const std::string_view text = cells.text(at, scratch_);
  const bool is_padded = text.size() == cells.raw(at).size();  // otherwise it may be in `scratch_`
  return is_padded ? TextKey::of_padded(text) : TextKey::of(text);
}

inline int32_t Spellings::add(const Cells& cells, size_t at) {
  keys_.push_back(key_of(cells, at));
  firsts_.push_back(at);
  return static_cast<int32_t>(size() - 1);
}

int32_t Spellings::number_of_missed(const Cells& cells, size_t at) {
  const std::string_view raw = cells.raw(at);
  if (const int32_t known = cache_.find(raw); known >= 0) return known;
  if (size() == kept() && kept() < most_kept_ &&
      cache_.bytes() + raw.size() <= kTextBytesPerSpelling * most_kept_)
    cache_.add(cells, at);
  return add(cells, at);
}

// A cache that fails a quarter of the cells is dropped. If the next does too,
// the column is given up for longer.
void Spellings::drop_fleeting() {
  if (pause_ == 0 && kept() > 0 && 4 * (size() - kept()) > last_cells_) {
    cache_ = {};
    pause_ = std::exchange(next_pause_, std::min(2 * next_pause_, kLongestPause));
  } else if (pause_ > 0) {
    --pause_;
  }
  keys_.resize(kept());
  firsts_.resize(kept());
  meanings_.resize(std::min(meanings_.size(), kept()));
}

void Spellings::read(const Cells& cells, std::vector<int32_t>& numbers) {
  drop_fleeting();
  numbers.resize(last_cells_ = cells.size());
  if (pause_ > 0 || most_kept_ == 0) {
    keys_.resize(cells.size());
    firsts_.resize(cells.size());
    for (size_t at = 0; at < cells.size(); ++at) keys_[at] = key_of(cells, at);
    std::iota(firsts_.begin(), firsts_.end(), 0);
    std::iota(numbers.begin(), numbers.end(), 0);
    return;
  }
  for (size_t first = 0; first < cells.size(); first += SpellingCache::kBatch) {
    const Cells batch = cells.part(first, std::min(SpellingCache::kBatch, cells.size() - first));
    for (uint32_t missed = cache_.find_quickly(batch, &numbers[first]); missed != 0; missed &= missed - 1) {
      const size_t at = first + std::countr_zero(missed);
      numbers[at] = number_of_missed(cells, at);
    }
  }
}

void Spellings::look_up(const Cells& cells, const StringIndex& known, const Interpreter& interpret) {
  const size_t first = meanings_.size();
  meanings_.resize(size());
  known.find_short(std::span(keys_).subspan(first), meanings_.data() + first);
  for (size_t spelling = first; spelling < size(); ++spelling) {
    int32_t& meaning = meanings_[spelling];
    if (meaning >= 0) continue;
    const std::string_view text =
        spelling < kept() ? cell_text(cache_[spelling], scratch_) : cells.text(firsts_[spelling], scratch_);
    meaning = known.find(keys_[spelling], text);
    if (meaning < 0) meaning = interpret(text, firsts_[spelling]);
  }
}

void Spellings::translate(std::vector<int32_t>& numbers) const {
  const int32_t* meanings = meanings_.data();
#pragma GCC unroll 4
  for (int32_t& number : numbers) number = meanings[number];
}

}  // namespace nbayes
