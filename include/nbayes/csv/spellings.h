#pragma once

#include <vector>

#include "nbayes/cell/string_index.h"
#include "nbayes/csv/block.h"

namespace nbayes {

/// The distinct raw cells of a column in one block, so that each is unquoted, trimmed and looked up once.
/// Where most cells differ, finding the repeats would not pay, and each later cell is a spelling of its own.
class Spellings {
 public:
  void read(const Cells& cells);

  /// For each cell, the number of its spelling.
  const std::vector<int32_t>& numbers() const { return numbers_; }

  /// Gives each cell what `of_spelling` has for its spelling.
  void translate(const std::vector<int32_t>& of_spelling, std::vector<int32_t>& of_cell) const;

  /// For each spelling, the position of its first cell.
  const std::vector<uint32_t>& firsts() const { return firsts_; }

  /// For each spelling, the key of its text.
  void keys(const Cells& cells, std::vector<TextKey>& keys) const;

 private:
  StringIndex index_;
  std::vector<TextKey> keys_;
  std::vector<int32_t> numbers_;
  std::vector<uint32_t> firsts_;
};

}  // namespace nbayes
