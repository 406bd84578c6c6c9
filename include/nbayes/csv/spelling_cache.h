#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "nbayes/cell/string_index.h"
#include "nbayes/csv/block.h"

namespace nbayes {

/// Numbers a few distinct raw cells, and finds most cells among them with no branch to mispredict: a cell's
/// ends and size choose one spelling, and one vector comparison shows whether it is that one.
class SpellingCache {
 public:
  static constexpr size_t kBatch = 32;

  /// The front of a spelling, in one cache line.
  struct alignas(64) Entry {
    std::array<char, 60> front;
    uint32_t size;
  };

  size_t size() const { return texts_.size(); }
  size_t bytes() const { return bytes_; }
  std::string_view operator[](size_t number) const { return texts_[number]; }

  /// Sets the numbers of at most `kBatch` cells. Returns a bit for each cell that it did not find, whose
  /// number means nothing. It may miss a known spelling.
  uint32_t find_quickly(const Cells& cells, int32_t* numbers) const;

  /// For a padded raw cell that was missed. Returns StringIndex::kAbsent for a new spelling.
  int32_t find(std::string_view raw);
  void add(const Cells& cells, size_t at);

  /// What the vector kernel reads.
  struct Table {
    std::vector<uint16_t> slots;
    std::vector<Entry> entries;
    uint64_t multiplier = 0x9E3779B97F4A7C15;
    int shift = 0;
    size_t longest = 0;

    size_t slot_of(uint64_t fingerprint) const { return fingerprint * multiplier >> shift; }
  };

 private:
  void deal_slots();

  StringIndex texts_;
  Table table_;
  std::vector<uint64_t> fingerprints_;
  size_t bytes_ = 0;
  size_t missed_ = 0;  // known spellings, since the slots were dealt
};

}  // namespace nbayes
