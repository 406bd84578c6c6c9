#pragma once

#include <exception>

#include "nbayes/csv/block.h"
#include "nbayes/csv/layout.h"
#include "nbayes/csv/line_error.h"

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

  /// The error for the fault, once the block's first line is known.
  LineError error(const std::string& file, const Layout& layout) const;
};

}  // namespace nbayes
