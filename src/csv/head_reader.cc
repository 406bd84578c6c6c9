#include "csv/head_reader.h"

#include <fmt/core.h>

#include "nbayes/cell/unicode.h"
#include "nbayes/csv/line_error.h"

namespace nbayes {

namespace {

constexpr size_t kHeadBytes = 32 << 10;
constexpr size_t kFewestRecords = 8;

// How many milliseconds of silence end a read from a live input.
constexpr int kFirstPause = 20;
constexpr int kHeaderPause = 2000;

void check_is_text(std::string_view head, const std::string& file) {
  if (head.starts_with("PK\x03\x04") || head.starts_with("\xD0\xCF\x11\xE0"))
    throw Error(fmt::format("{} is a workbook or an archive, not CSV. Save the sheet as CSV UTF-8.", file));
  if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF") ||
      head.substr(0, 4).find('\0') != std::string_view::npos)
    throw LineError(file, 1, not_utf8_message(head));
}

// Returns the size of a byte order mark and Excel's "sep=;" line, and takes the separator from that.
size_t take_preamble(std::string_view head, ReadOptions& options) {
  const size_t mark = head.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  const std::string_view line = first_line(head.substr(mark));
  const size_t at = line.starts_with('"');
  if (mark + line.size() == head.size() || line.size() < at + 5 || fold(line.substr(at, 4)) != "sep=")
    return mark;
  if (line.find_first_not_of(std::string{'"', ',', ' ', line[at + 4]}, at + 5) != std::string_view::npos)
    return mark;
  if (!options.separator) options.separator = line[at + 4];
  return mark + line.size();
}

size_t line_of(std::string_view head, size_t offset) { return 1 + count_lines(head.substr(0, offset)); }

// Only an empty file may be without a whole record.
void check_is_empty(std::string_view head, const Layout& layout, const TextFeed& feed,
                    const std::string& file) {
  if (feed.failure()) std::rethrow_exception(feed.failure());
  FieldIndex fields;
  const Scan scan = scan_fields(head.substr(layout.data_begin), layout.separator, fields);
  if (const auto open = scan.runaway_quote ? scan.runaway_quote : scan.open_quote)
    throw LineError(file, line_of(head, layout.data_begin + *open),
                    "a quote in the header is never closed. Close or remove it.");
  if (!feed.ended())
    throw Error(
        fmt::format("{} has no line end in its first 64 MB, the limit for a record. Is it CSV?", file));
}

void check_header(std::string_view head, const Layout& layout, const std::string& file,
                  const Notify& notify) {
  const size_t invalid = find_invalid_utf8(head.substr(0, layout.data_begin));
  if (invalid != std::string_view::npos)
    throw LineError(file, line_of(head, invalid), not_utf8_message(head.substr(invalid)));

  const size_t line = line_of(head, layout.header_begin);
  if (layout.doubt == Layout::Doubt::kLooksLikeData) {
    throw LineError(
        file, line,
        fmt::format("{} looks like data, not column names. Add --no-header to name the columns 1, 2, ... "
                    "or --header if these are the names.",
                    quote(layout.header)));
  }
  if (layout.doubt == Layout::Doubt::kCouldBeData) {
    notify(fmt::format(
        "{}, line {}: taken as the header though it resembles the rows. If it is data, add --no-header.",
        file, line));
  }
  if (layout.title_lines > 0) {
    notify(fmt::format("{}: skipped {} above the table, which starts on line {}.", file,
                       count_of(layout.title_lines, "line"), line));
  }
}

Layout layout_after_preamble(std::string_view head, ReadOptions options) {
  const size_t preamble = take_preamble(head, options);
  Layout layout = find_layout(head.substr(preamble), options);
  layout.header_begin += preamble;
  layout.data_begin += preamble;
  return layout;
}

}  // namespace

Layout read_head(TextFeed& feed, PaddedText& text, const std::string& file, const ReadOptions& options) {
  Layout layout;
  for (size_t size = kHeadBytes;;) {
    const bool gave_up =
        options.live &&
        !feed.fill(text, text.size() + 1, layout.records_seen > 2 ? kHeaderPause : TextFeed::kForever);
    feed.fill(text, size, options.live ? kFirstPause : TextFeed::kForever);
    check_is_text(text.view(), file);
    layout = layout_after_preamble(text.view(), options);

    const bool paused = text.size() < size;
    const bool known =
        layout.expected_found > 0 || options.expected_names.empty() || options.has_header == false;
    if (feed.ended() || gave_up || layout.too_wide || size > kMostRecordBytes) break;
    if (paused ? known && !layout.names.empty() : layout.records_seen >= kFewestRecords) break;
    if (!paused && size >= kMostRecordBytes / 16 && !layout.names.empty()) break;
    if (!paused) size = std::min(4 * size, kMostRecordBytes + kHeadBytes);
  }
  if (layout.too_wide || layout.names.size() > kMostColumns)
    throw Error(fmt::format("{} has more than the limit of {} columns. Are its rows on separate lines?", file,
                            kMostColumns));
  if (layout.names.empty()) {
    check_is_empty(text.view(), layout, feed, file);
  } else {
    check_header(text.view(), layout, file, options.notify);
  }
  return layout;
}

}  // namespace nbayes
