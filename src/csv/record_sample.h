#pragma once

#include "nbayes/csv/block.h"

namespace nbayes {

struct Record {
  std::vector<std::string_view> cells;  // raw
  size_t begin = 0;
  size_t end = 0;
  size_t filled = 0;       // cells that are not empty
  size_t used = 0;         // cells up to the last of those
  bool after_gap = false;  // an empty line stands above it

  std::string text(size_t column) const {
    std::string scratch;
    return column < cells.size() ? std::string(cell_text(cells[column], scratch)) : "";
  }

  /// A cell as the name of a column.
  std::string name(size_t column) const;

  /// The first cell may follow a byte order mark.
  bool repeats(const Record& other) const {
    return std::equal(cells.begin() + 1, cells.end(), other.cells.begin() + 1, other.cells.end()) &&
           text(0) == other.text(0);
  }
};

/// A file's first records that are not empty, as one separator would split them.
struct RecordSample {
  RecordSample(std::string_view head, char separator);

  std::vector<Record> records;
  size_t width = 0;  // the usual number of cells
  size_t used = 0;   // and how many of them hold data
  bool too_wide = false;
};

}  // namespace nbayes
