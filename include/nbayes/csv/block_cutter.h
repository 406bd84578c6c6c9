#pragma once

#include <exception>
#include <memory>
#include <string>
#include <vector>

#include "nbayes/csv/block.h"
#include "nbayes/csv/layout.h"

namespace nbayes {

/// A block on its way through the reader, with what is wrong in or just after it.
struct CutBlock {
  enum class Fault { kNone, kUnclosedQuote, kLongRecord, kTooManyFields, kRagged, kNotUtf8 };

  Block block;
  Fault fault = Fault::kNone;
  size_t fault_line = 0;  // counted from the block's first
  size_t fault_fields = 0;
  std::string fault_text;
  std::vector<size_t> broken_quotes;  // offsets, blanked out so that --lenient can skip their lines
  std::exception_ptr failure;

  /// `offset` is in the block's text; `fields` counts those of the record up to the fault.
  void set_fault(Fault kind, size_t offset, size_t fields = 0, std::string_view text = {});
  /// Sets the fault, from the offsets of the quote and of its record.
  void note_unclosed_quote(size_t record, size_t quote, char separator);
};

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
  void read_header();
  bool take_separator_line(ReadOptions& options);
  void check_head_is_text() const;
  void check_header() const;
  bool fill(PaddedText& text, size_t size, int patience);
  size_t whole_records(CutBlock& cut, size_t window);

  std::string name_;
  const ReadOptions& options_;
  std::unique_ptr<ByteSource> source_;
  std::exception_ptr source_failure_;
  PaddedText rest_;  // read but not yet cut
  size_t rest_begin_ = 0;
  Layout layout_;
  FieldIndex fields_;  // scratch
  uint64_t first_data_line_ = 1;
  bool ended_ = false;
  bool finished_ = false;
  bool after_carriage_return_ = false;
};

/// What to do about bytes that are not UTF-8.
std::string not_utf8_message(std::string_view bytes);

}  // namespace nbayes
