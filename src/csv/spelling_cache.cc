#include "nbayes/csv/spelling_cache.h"

#include <bit>

#include "io/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "csv/spelling_cache.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nbayes::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

using Entry = SpellingCache::Entry;
constexpr size_t kBatch = SpellingCache::kBatch;
constexpr size_t kFront = sizeof(Entry::front);

struct Batch {
  alignas(64) uint64_t starts[kBatch];
  alignas(64) uint64_t sizes[kBatch];
  alignas(64) uint64_t hashes[kBatch];
};

// A cell's fingerprint is made of its first eight bytes, its last eight and its size. Its hash is the top
// bits of that times `multiplier`.
HWY_INLINE void hash_cells(const Cells cells, uint64_t multiplier, int shift, Batch& batch) {
  alignas(64) uint64_t bounds[kBatch], fronts[kBatch], backs[kBatch];
  const hn::CappedTag<uint64_t, 8> tag;
  const char* text = cells.block_text();
  size_t count = 0;
  HWY_UNROLL(4)
  for (; count < cells.size(); ++count) {
    const uint64_t both = bounds[count] = cells.bounds(count);
    fronts[count] = load_word(text + (static_cast<uint32_t>(both) + 1));
    backs[count] = load_word(text + (both >> 32) - 8);
  }
  for (; count % hn::Lanes(tag) != 0; ++count) bounds[count] = fronts[count] = backs[count] = 0;
  const auto all = [&](uint64_t value) HWY_ATTR { return hn::Set(tag, value); };
  for (size_t at = 0; at < count; at += hn::Lanes(tag)) {
    const auto both = hn::Load(tag, bounds + at);
    const auto start = (both + all(1)) & all(UINT32_MAX);
    const auto size = hn::ShiftRight<32>(both) - start;
    const auto beyond =
        hn::IfThenElseZero(hn::ShiftRight<3>(size) == all(0), hn::ShiftLeft<3>(all(0) - size) & all(63));
    const auto bytes = (hn::Load(tag, backs + at) >> beyond) * all(0x5851F42D4C957F2D) +
                       (hn::Load(tag, fronts + at) << beyond);
    const auto fingerprint = hn::IfThenZeroElse(size == all(0), bytes + size);
    hn::Store(start, tag, batch.starts + at);
    hn::Store(size, tag, batch.sizes + at);
    hn::Store(hn::ShiftRightSame(fingerprint * all(multiplier), shift), tag, batch.hashes + at);
  }
}

// Gathers the differences between cells and the spellings that they should have, by comparing `kBytes` bytes.
template <size_t kBytes>
class Differences {
 public:
  HWY_INLINE void add(const char* cell, size_t size, const SpellingCache& cache, size_t number) {
    // Ones and then zeros: the window that starts n bytes before the zeros keeps n bytes.
    static constexpr auto kWindows = [] {
      std::array<uint8_t, 2 * sizeof(Entry)> windows{};
      std::fill_n(windows.begin(), sizeof(Entry), 0xFF);
      return windows;
    }();
    const Entry& entry = entries_[number];
    if (kBytes > kFront && entry.size > kFront) {
      others_ |= cache[number] != std::string_view(cell, size);
      return;
    }
    others_ |= size ^ entry.size;
    const auto load = [](const void* from)
                          HWY_ATTR { return hn::LoadU(Tag(), static_cast<const uint8_t*>(from)); };
    HWY_UNROLL(4)
    for (size_t at = 0; at < kBytes; at += hn::Lanes(Tag())) {
      const auto differences = load(cell + at) ^ load(reinterpret_cast<const char*>(&entry) + at);
      bytes_ = bytes_ | (differences & load(&kWindows[sizeof(Entry) - entry.size + at]));
    }
  }

  HWY_INLINE explicit Differences(const Entry* entries) : entries_(entries), bytes_(hn::Zero(Tag())) {}
  HWY_INLINE bool any() const { return others_ != 0 || !hn::AllTrue(Tag(), bytes_ == hn::Zero(Tag())); }

 private:
  using Tag = hn::CappedTag<uint8_t, kBytes>;

  const Entry* entries_;
  hn::Vec<Tag> bytes_;
  uint64_t others_ = 0;
};

template <size_t kBytes>
HWY_INLINE uint32_t find_cells(const SpellingCache& cache, const SpellingCache::Table& table,
                               const Cells cells, int32_t* numbers) {
  Batch batch;
  hash_cells(cells, table.multiplier, table.shift, batch);
  const uint16_t* slots = table.slots.data();
  Differences<kBytes> in_batch(table.entries.data());
  for (size_t at = 0; at < cells.size(); ++at) {
    const uint16_t number = slots[batch.hashes[at]];
    numbers[at] = number;
    in_batch.add(cells.block_text() + batch.starts[at], batch.sizes[at], cache, number);
  }
  if (!in_batch.any()) return 0;
  uint32_t missed = 0;
  for (size_t at = 0; at < cells.size(); ++at) {
    Differences<kBytes> in_cell(table.entries.data());
    in_cell.add(cells.block_text() + batch.starts[at], batch.sizes[at], cache, numbers[at]);
    missed |= uint32_t{in_cell.any()} << at;
  }
  return missed;
}

}  // namespace

uint32_t spellings_kernel(const SpellingCache& cache, const SpellingCache::Table& table, const Cells& cells,
                          int32_t* numbers) {
  if (table.longest <= 16) return find_cells<16>(cache, table, cells, numbers);
  if (table.longest <= 32) return find_cells<32>(cache, table, cells, numbers);
  return find_cells<64>(cache, table, cells, numbers);
}

uint64_t fingerprint_kernel(const Cells& cell) {
  Batch batch;
  hash_cells(cell, 1, 0, batch);
  return batch.hashes[0];
}

}  // namespace nbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nbayes {

uint32_t SpellingCache::find_quickly(const Cells& cells, int32_t* numbers) const {
  if (table_.slots.empty()) return (uint64_t{1} << cells.size()) - 1;
  return NBAYES_DISPATCH(spellings_kernel)(*this, table_, cells, numbers);
}

int32_t SpellingCache::find(std::string_view raw) {
  const int32_t number = texts_.find(TextKey::of_padded(raw), raw);
  // Dealing costs about as much as a miss for each spelling, so it never takes most of the time.
  if (number >= 0 && ++missed_ > 16 + size()) deal_slots();
  return number;
}

void SpellingCache::add(const Cells& cells, size_t at) {
  const std::string_view raw = cells.raw(at);
  const int32_t number = texts_.add(TextKey::of_padded(raw), raw);
  Entry& entry = table_.entries.emplace_back();
  raw.copy(entry.front.data(), entry.front.size());
  entry.size = raw.size();
  table_.longest = std::max(table_.longest, raw.size());
  bytes_ += raw.size();
  fingerprints_.push_back(NBAYES_DISPATCH(fingerprint_kernel)(cells.part(at, 1)));
  if (!table_.slots.empty()) table_.slots[table_.slot_of(fingerprints_.back())] = number;
}

// Another multiplier parts the spellings that shared a slot. The earliest, likely the commonest, go in last.
void SpellingCache::deal_slots() {
  missed_ = 0;
  table_.multiplier *= 0xD1342543DE82EF95;
  table_.slots.assign(std::bit_ceil(32 * size()), 0);
  table_.shift = 64 - std::countr_zero(table_.slots.size());
  for (size_t number = size(); number-- > 0;) table_.slots[table_.slot_of(fingerprints_[number])] = number;
}

}  // namespace nbayes
#endif
