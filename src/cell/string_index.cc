#include "nbayes/cell/string_index.h"

#include <algorithm>
#include <array>

namespace nbayes {
namespace {

// A collision costs a mispredicted branch, so small tables are kept sparse.
size_t slots_needed(size_t count) { return std::max(3 * count, std::min<size_t>(8 * count, 4096)); }

}  // namespace

void StringIndex::find_short(std::span<const TextKey> keys, int32_t* ids) const {
  constexpr size_t kBatch = 256;
  if (empty()) return std::fill(ids, ids + keys.size(), kAbsent);
  const size_t mask = slots_.size() - 1;
  std::array<uint32_t, kBatch> slots;
  std::array<uint32_t, kBatch> open;  // the keys that are not settled yet
  for (size_t first = 0; first < keys.size(); first += kBatch) {
    size_t count = 0;
    for (size_t at = first; at < std::min(first + kBatch, keys.size()); ++at) {
      ids[at] = kAbsent;
      open[count] = at;
      slots[count] = keys[at].short_hash() >> shift_;
      __builtin_prefetch(&slots_[slots[count]]);
      count += !keys[at].is_long();
    }
    // Each round tries one slot for every open key. Nothing branches on what memory brings.
    while (count > 0) {
      for (size_t at = 0; at < count; ++at) {
        const int32_t id = ids[open[at]] = slots_[slots[at]];
        __builtin_prefetch(&keys_[std::max(id, 0)]);
      }
      size_t left = 0;
      for (size_t at = 0; at < count; ++at) {
        const uint32_t which = open[at];
        const TextKey& held = keys_[std::max(ids[which], 0)];
        open[left] = which;
        slots[left] = (slots[at] + 1) & mask;
        const bool occupied = ids[which] != kAbsent;
        const bool differs = ((held.low ^ keys[which].low) | (held.high ^ keys[which].high)) != 0;
        left += occupied & differs;
      }
      count = left;
    }
  }
}

void StringIndex::reserve(size_t expected) {
  keys_.reserve(expected);
  make_slots(std::max(expected, size()));
}

std::vector<std::string> StringIndex::texts() const {
  std::vector<std::string> all;
  all.reserve(size());
  for (size_t id = 0; id < size(); ++id) all.emplace_back((*this)[id]);
  return all;
}

StringIndex StringIndex::chosen(const std::vector<uint32_t>& ids) const {
  StringIndex index;
  index.long_bytes_ = long_bytes_;
  index.long_ends_ = long_ends_;
  index.keys_.reserve(ids.size());
  for (const uint32_t id : ids) index.keys_.push_back(keys_[id]);
  index.make_slots(ids.size());
  return index;
}

int32_t StringIndex::append(TextKey key, std::string_view text) {
  if (key.is_long()) {
    if (long_ends_.empty()) long_ends_.push_back(0);
    key.high |= long_ends_.size() - 1;
    long_bytes_ += text;
    long_ends_.push_back(long_bytes_.size());
  }
  if (slots_needed(size() + 1) > slots_.size()) make_slots(size() + 1);
  keys_.push_back(key);
  place(size() - 1);
  return static_cast<int32_t>(size() - 1);
}

void StringIndex::make_slots(size_t count) {
  slots_.assign(std::bit_ceil(slots_needed(count + 1)), kAbsent);
  shift_ = 64 - std::countr_zero(slots_.size());
  for (size_t id = 0; id < size(); ++id) place(id);
}

void StringIndex::place(size_t id) {
  const size_t mask = slots_.size() - 1;
  size_t slot = keys_[id].hash() >> shift_;
  while (slots_[slot] != kAbsent) slot = (slot + 1) & mask;
  slots_[slot] = static_cast<int32_t>(id);
}

}  // namespace nbayes
