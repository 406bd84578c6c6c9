#pragma once

#include <functional>
#include <vector>

#include "nbayes/csv/spelling_cache.h"

namespace nbayes {

/// The distinct raw cells of one column, so that each is unquoted, trimmed and looked up once. They are kept
/// from block to block. Where there is no room for more, a cell is a spelling of its own, for one block.
class Spellings {
 public:
  /// Says what a cell's text means. `at` is the position of its first cell, in the block that brought it.
  using Interpreter = std::function<int32_t(std::string_view text, size_t at)>;

  /// The most that one column keeps, and all the columns of a job together. Each takes about 250 bytes.
  static constexpr size_t kMostKept = 2048;
  static constexpr size_t kMostKeptInAll = 8192;

  explicit Spellings(size_t most_kept = kMostKept) : most_kept_(std::min(most_kept, kMostKept)) {}

  /// Gives each cell the number of its spelling. New spellings are numbered in order of appearance.
  void read(const Cells& cells, std::vector<int32_t>& numbers);
  size_t size() const { return keys_.size(); }

  /// Gives a meaning to each spelling that has none: its text's number in `known`, or else what `interpret`
  /// says. `cells` are those last read.
  void look_up(const Cells& cells, const StringIndex& known, const Interpreter& interpret);
  const std::vector<int32_t>& meanings() const { return meanings_; }
  void forget_meanings() { meanings_.clear(); }

  /// Replaces each spelling's number by its meaning.
  void translate(std::vector<int32_t>& numbers) const;

 private:
  size_t kept() const { return cache_.size(); }
  int32_t number_of_missed(const Cells& cells, size_t at);
  TextKey key_of(const Cells& cells, size_t at);
  int32_t add(const Cells& cells, size_t at);
  void drop_fleeting();

  size_t most_kept_;
  SpellingCache cache_;  // the first spellings; the rest are fleeting
  size_t pause_ = 0;     // the blocks to read without a cache, after it has overflowed
  size_t next_pause_ = 1;
  size_t last_cells_ = 0;
  std::vector<TextKey> keys_;  // of each spelling's text
  std::vector<uint32_t> firsts_;
  std::vector<int32_t> meanings_;
  std::string scratch_;
};

}  // namespace nbayes
