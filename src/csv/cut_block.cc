#include "nbayes/csv/cut_block.h"

#include <fmt/core.h>

namespace nbayes {

void CutBlock::set_fault(Fault kind, size_t offset, size_t fields, std::string_view text) {
  fault = kind;
  fault_line = count_lines(block.text.view().substr(0, offset));
  fault_fields = fields;
  fault_text = text.substr(0, 100);
}

void CutBlock::note_unclosed_quote(size_t record, size_t quote, char separator) {
  const std::string_view text = block.text.view();
  PaddedText before;
  before.append(text.substr(record, quote - record));
  before.append("\n");
  FieldIndex index;
  const size_t field = scan_fields(before.view(), separator, index).complete > 0 ? index.record_ends[0] : 0;
  set_fault(Fault::kUnclosedQuote, quote, field, first_line(text.substr(quote)));
}

LineError CutBlock::error(const std::string& file, const Layout& layout) const {
  const uint64_t line = block.first_line + fault_line;
  const auto in_column = [&](const std::string& message) {
    if (fault_fields == 0 || fault_fields > layout.names.size()) return LineError(file, line, message);
    return LineError(file, line, layout.names[fault_fields - 1], message);
  };
  switch (fault) {
    case Fault::kNotUtf8:
      return in_column(not_utf8_message(fault_text));
    case Fault::kUnclosedQuote:
      return in_column(
          fmt::format("the quote that opens {} is never closed. Close it, or skip such rows with --lenient.",
                      quote(fault_text)));
    case Fault::kRagged: {
      const size_t width = layout.names.size();
      const std::string where = fault_fields > width
                                    ? "goes on past column " + quote(layout.names.back())
                                    : "ends before column " + quote(layout.names[fault_fields]);
      const char* remedy = fault_fields > width ? "Put quotes around a cell that holds the separator"
                                                : "Add the missing cells";
      return {file, line,
              fmt::format("{} where the header has {}: {} {}. {}, or skip such rows with --lenient.",
                          count_of(fault_fields, "field"), width, quote(fault_text), where, remedy)};
    }
    case Fault::kTooManyFields:
      return {
          file, line,
          fmt::format("the record has more than the limit of {} columns. Split it into rows.", kMostColumns)};
    default:
      return {file, line, "the record is longer than the limit of 64 MB. Split it, or shorten its cells."};
  }
}

}  // namespace nbayes
