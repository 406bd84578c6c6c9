#include "nbayes/cell/string_index.h"

#include <algorithm>

namespace nbayes {
namespace {

// A collision costs a mispredicted branch, so small tables are kept very sparse.
size_t slots_needed(size_t count) { return std::max(3 * count, std::min<size_t>(32 * count, 4096)); }

}  // namespace

void StringIndex::reset(size_t expected) {
  keys_.clear();
  long_bytes_.clear();
  long_ends_.clear();
  reserve(expected);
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
  slots_.assign(std::bit_ceil(slots_needed(count)), kAbsent);
  for (size_t id = 0; id < size(); ++id) place(id);
}

void StringIndex::place(size_t id) {
  const size_t mask = slots_.size() - 1;
  size_t slot = keys_[id].hash() & mask;
  while (slots_[slot] != kAbsent) slot = (slot + 1) & mask;
  slots_[slot] = static_cast<int32_t>(id);
}

}  // namespace nbayes
