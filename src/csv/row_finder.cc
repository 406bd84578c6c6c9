#include "csv/row_finder.h"

#include <fmt/core.h>

#include <algorithm>

#include "nbayes/cell/unicode.h"

namespace nbayes {
namespace {

using Fault = CutBlock::Fault;
using GapKind = Block::Gap::Kind;

bool are_empty(const Block& block, size_t first_field, size_t end_field) {
  const std::string_view text = block.text.view();
  for (size_t field = first_field; field < end_field; ++field) {
    const uint32_t begin = block.index.ends[field] + 1;
    const std::string_view raw = trim(text.substr(begin, block.index.ends[field + 1] - begin));
    if (!raw.empty() && (raw.front() != '"' || raw.find_first_not_of("\" ") != std::string_view::npos ||
                         std::count(raw.begin(), raw.end(), '"') != 2)) {
      return false;
    }
  }
  return true;
}

// False for the first bytes of nearly every row, which saves the full test for an empty one.
bool may_be_empty(const char* record, char separator) {
  const auto first = static_cast<uint8_t>(record[record[0] == '"']);
  return (first <= '"') | (first == static_cast<uint8_t>(separator)) | (first == 0xC2) | (first == 0xE3);
}

// Files joined with cat repeat their header, each with its byte order mark.
bool is_header(std::string_view record, std::string_view header) {
  if (record.starts_with(kByteOrderMark)) record.remove_prefix(kByteOrderMark.size());
  return !header.empty() && record.size() == header.size() && record.front() == header.front() &&
         record == header;
}

void add_gap(Block& block, size_t position, GapKind kind) {
  if (!block.gaps.empty() && block.gaps.back().position == position && block.gaps.back().kind == kind) {
    ++block.gaps.back().lines;
  } else {
    block.gaps.push_back({position, 1, kind});
  }
}

void set_fault(CutBlock& cut, Fault fault, size_t line, size_t fields, std::string_view text) {
  cut.fault = fault;
  cut.fault_line = line;
  cut.fault_fields = fields;
  cut.fault_text = text.substr(0, 100);
  cut.failure = nullptr;
}

}  // namespace

void find_rows(CutBlock& cut, const Layout& layout, const ReadOptions& options) {
  Block& block = cut.block;
  const std::string_view text = block.text.view();
  const size_t invalid = find_invalid_utf8(text);
  block.index.ends.reserve(layout.names.size() + 1, 0);  // an empty block has columns too
  const Scan scan = scan_fields(text, layout.separator, &block.index);

  const FieldIndex& index = block.index;
  const size_t width = layout.names.size();
  const std::string_view header = width > 1 && !options.is_arguments ? layout.header : std::string_view();
  block.rows.resize(index.records);
  block.row_lines.resize(index.records);
  block.gaps.clear();
  auto quoted_break = index.quoted_breaks.begin();
  auto broken_quote = cut.broken_quotes.begin();
  size_t rows = 0;
  uint32_t line = 0;
  size_t record = 0;
  for (uint32_t first = 0; record < index.records; first = index.record_ends[record++]) {
    const size_t fields = index.record_ends[record] - first;
    const uint32_t begin = index.ends[first] + 1;
    const uint32_t end = index.ends[first + fields];
    const std::string_view bytes(text.data() + begin, end - begin);
    if (bytes.empty() && text[end] == '\n' && bytes.data()[-1] == '\r') continue;
    if (invalid < end) {
      const size_t field =
          std::upper_bound(&index.ends[first + 1], &index.ends[first + fields], invalid) - &index.ends[first];
      set_fault(cut, Fault::kNotUtf8, line + count_lines(text.substr(begin, invalid - begin)), field,
                text.substr(invalid));
      break;
    }
    bool damaged = false;
    for (; broken_quote != cut.broken_quotes.end() && *broken_quote < end; ++broken_quote) damaged = true;

    // In a table of one column, "" is how a missing value is told from an empty line.
    if (may_be_empty(bytes.data(), layout.separator) && are_empty(block, first, first + fields) &&
        (width > 1 || bytes != "\"\"") && !options.is_arguments) {
      add_gap(block, rows, GapKind::kEmpty);
    } else if (damaged || fields < width ||
               (fields > width && !are_empty(block, first + width, first + fields))) {
      if (bytes == "```") {  // the end of a table copied from a chat or a README
        add_gap(block, rows, GapKind::kEmpty);
      } else if (options.lenient) {
        add_gap(block, rows, GapKind::kDamaged);
      } else {
        set_fault(cut, Fault::kRagged, line, fields, bytes);
        break;
      }
    } else if (is_header(bytes, header)) {
      add_gap(block, rows, GapKind::kRepeatedHeader);
    } else {
      block.rows[rows] = first;
      block.row_lines[rows++] = line;
    }
    for (++line; quoted_break != index.quoted_breaks.end() && *quoted_break < end; ++quoted_break) ++line;
  }
  if (scan.runaway_quote && record == index.records)
    cut.note_unclosed_quote(scan.complete, *scan.runaway_quote, layout.separator);
  if (scan.too_many_fields && record == index.records) set_fault(cut, Fault::kTooManyFields, line, 0, "");
  block.lines = line;
  // One more field, which is empty, for the empty lines of a table of one column.
  block.empty_row = index.records == 0 ? 0 : index.record_ends[index.records - 1];
  if (index.records > 0) index.ends[block.empty_row + 1] = index.ends[block.empty_row] + 1;
  block.truncate(rows);
}

LineError error_for(const CutBlock& cut, const std::string& file, const Layout& layout) {
  const uint64_t line = cut.block.first_line + cut.fault_line;
  const auto in_column = [&](const std::string& message) {
    if (cut.fault_fields == 0 || cut.fault_fields > layout.names.size())
      return LineError(file, line, message);
    return LineError(file, line, layout.names[cut.fault_fields - 1], message);
  };
  switch (cut.fault) {
    case Fault::kNotUtf8:
      return in_column(not_utf8_message(cut.fault_text));
    case Fault::kUnclosedQuote:
      return in_column(
          fmt::format("the quote that opens {} is never closed. Close it, or skip such rows with --lenient.",
                      quote(cut.fault_text)));
    case Fault::kRagged: {
      const size_t width = layout.names.size();
      const std::string where = cut.fault_fields > width
                                    ? "goes on past column " + quote(layout.names.back())
                                    : "ends before column " + quote(layout.names[cut.fault_fields]);
      const char* remedy = cut.fault_fields > width ? "Put quotes around a cell that holds the separator"
                                                    : "Add the missing cells";
      return {file, line,
              fmt::format("{} where the header has {}: {} {}. {}, or skip such rows with --lenient.",
                          count_of(cut.fault_fields, "field"), width, quote(cut.fault_text), where, remedy)};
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
