#pragma once

#include <memory>
#include <string>
#include <vector>

#include "nbayes/csv/cut_block.h"
#include "nbayes/csv/text_feed.h"

namespace nbayes {

/// Finds a file's header and cuts what follows into blocks of whole records. Unless reading is live,
/// the cuts depend only on the bytes, so a file and a pipe give the same blocks.
class BlockCutter {
 public:
  BlockCutter(const Input& input, const ReadOptions& options);

  const Layout& layout() const { return layout_; }
  uint64_t first_data_line() const { return first_data_line_; }
  bool finished() const { return finished_; }

  /// Fills `cut` with about `size` bytes. Without `wait`, a live input with nothing to give returns false.
  bool cut(CutBlock& cut, size_t size, bool wait);

 private:
  size_t whole_records(CutBlock& cut, size_t window);

  const ReadOptions& options_;
  TextFeed feed_;
  PaddedText rest_;  // read but not yet cut
  Layout layout_;
  size_t rest_begin_;
  uint64_t first_data_line_;
  bool after_carriage_return_;
  bool finished_ = false;
  FieldIndex fields_;  // scratch
};

}  // namespace nbayes
