#pragma once

#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "nbayes/csv/field_index.h"

namespace nbayes {

/// A row of a block, as the number of its first field. Later rows have larger numbers.
using Row = uint32_t;

/// Text with the padding that vector loads need on both sides.
class PaddedText {
 public:
  PaddedText() { resize(0); }

  char* data() { return bytes_.data() + kBlockPadding; }
  std::string_view view() const { return {bytes_.data() + kBlockPadding, size_}; }
  size_t size() const { return size_; }

  /// Keeps the text so far; new bytes are not set.
  void resize(size_t size);
  void append(std::string_view text);

 private:
  RawArray<char> bytes_;
  size_t size_ = 0;
};

/// A raw cell without its quotes and outer spaces. The result may point into `scratch`.
std::string_view cell_text(std::string_view raw, std::string& scratch);

/// Some rows of one column of a block.
class Cells {
 public:
  Cells(const char* text, const uint32_t* ends, std::span<const Row> rows)
      : text_(text), ends_(ends), rows_(rows) {}

  size_t size() const { return rows_.size(); }
  Row row(size_t at) const { return rows_[at]; }

  /// The cell as it stands in the file, with padding around it.
  std::string_view raw(size_t at) const {
    const uint32_t* around = ends_ + rows_[at];
    const uint32_t begin = around[0] + 1;
    return {text_ + begin, around[1] - begin};
  }

  std::string_view text(size_t at, std::string& scratch) const {
    const std::string_view bytes = raw(at);
    const bool plain =
        !bytes.empty() && static_cast<int8_t>(bytes.front()) > '"' && static_cast<int8_t>(bytes.back()) > ' ';
    return plain ? bytes : cell_text(bytes, scratch);
  }

  /// For vector code: the offset just before a cell in the low half, and that of its end in the high half.
  uint64_t bounds(size_t at) const {
    uint64_t both = 0;
    std::memcpy(&both, ends_ + rows_[at], sizeof both);
    return both;
  }
  const char* block_text() const { return text_; }

  Cells part(size_t first, size_t count) const { return {text_, ends_, rows_.subspan(first, count)}; }

 private:
  const char* text_;
  const uint32_t* ends_;
  std::span<const Row> rows_;
};

/// Whole records of a table, indexed.
struct Block {
  /// Lines that hold no row, just before `rows[position]`.
  struct Gap {
    enum class Kind { kEmpty, kDamaged, kRepeatedHeader };
    size_t position;
    size_t lines;
    Kind kind;
  };

  PaddedText text;
  FieldIndex index;
  std::vector<Row> rows;
  std::vector<Gap> gaps;
  Row empty_row = 0;  // of one empty cell
  uint64_t first_line = 1;
  uint64_t rows_before = 0;  // in this file
  bool is_last = false;
  bool starts_with_words = false;  // some row may

  Cells column(size_t number, std::span<const Row> chosen) const {
    return {text.view().data(), index.ends.data() + number, chosen};
  }
  Cells column(size_t number) const { return column(number, rows); }

  /// The text of one cell.
  std::string cell(Row row, size_t number) const;

  uint64_t line_of(Row row) const;
  size_t lines() const { return index.stride_lines.back(); }

  /// Drops `rows[position]` and all that follows.
  void truncate(size_t position);
};

}  // namespace nbayes
