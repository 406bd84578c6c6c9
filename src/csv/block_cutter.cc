#include "nbayes/csv/block_cutter.h"

#include <fmt/core.h>

#include <chrono>

#include "nbayes/cell/unicode.h"

namespace nbayes {
namespace {

constexpr size_t kHeadBytes = 32 << 10;
constexpr size_t kFewestHeadRecords = 8;
constexpr size_t kLookAhead = 4096;  // so that a block knows when only a few bytes follow it

// How many milliseconds of silence end a read.
constexpr int kForever = -1;
constexpr int kPause = 2;
constexpr int kFirstPause = 20;
constexpr int kHeaderPause = 2000;

std::string_view line_at(std::string_view text, size_t offset) {
  return text.substr(offset, text.find_first_of("\r\n", offset) - offset);
}

// An offset near the end of `text` that is known to start a field, or 0. A lone quote between a letter and
// a field's end either closes the field or is data, so what follows it is outside quotes whatever came
// before.
size_t late_field_start(std::string_view text, char separator) {
  constexpr size_t kNearest = 2 << 10;
  constexpr size_t kFarthest = 16 << 10;
  if (text.size() < 2 * kFarthest) return 0;
  const auto is_edge = [&](char byte) { return byte == separator || byte == '\n' || byte == '\r'; };
  for (size_t at = text.size() - kFarthest;
       (at = text.substr(0, text.size() - kNearest).find('"', at + 1)) != std::string_view::npos;) {
    if (is_edge(text[at + 1]) && !is_edge(text[at - 1]) && text[at - 1] != '"' && text[at - 1] != ' ')
      return at + 2;
  }
  return 0;
}

}  // namespace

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
  set_fault(Fault::kUnclosedQuote, quote, field, line_at(text, quote));
}

std::string not_utf8_message(std::string_view bytes) {
  return fmt::format(
      "the bytes {} are not UTF-8. Name the file's encoding, such as --encoding gbk, --encoding windows-1252 "
      "or "
      "--encoding utf-16, or save it as CSV UTF-8.",
      quote(bytes.substr(0, 2)));
}

BlockCutter::BlockCutter(const Input& input, const ReadOptions& options)
    : name_(input.name()), options_(options), source_(input.open(options.encoding, options.progress)) {
  read_header();
}

// Reads until `text` has `size` bytes, the input ends or it pauses. Returns whether anything happened.
bool BlockCutter::fill(PaddedText& text, size_t size, int patience) {
  const size_t before = text.size();
  if (ended_ || before >= size) return false;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
  size_t filled = before;
  text.resize(size);
  try {
    while (filled < size && !ended_ && (patience == kForever || source_->ready(patience))) {
      const size_t count = source_->read(text.data() + filled, size - filled);
      filled += count;
      ended_ = count == 0;
      if (patience != kForever && std::chrono::steady_clock::now() > deadline) break;
    }
  } catch (const Error&) {
    source_failure_ = std::current_exception();  // reported after the rows before it
    ended_ = true;
  }
  text.resize(filled);
  if (ended_ && !source_failure_) text.append("\n");
  return ended_ || filled > before;
}

// Excel's "sep=;" line.
bool BlockCutter::take_separator_line(ReadOptions& options) {
  const std::string_view head = rest_.view().substr(rest_begin_);
  const size_t at = head.starts_with('"');
  const std::string_view line = line_at(head, 0);
  if (line.size() == head.size() || line.size() < at + 5 || fold(line.substr(at, 4)) != "sep=") return false;
  if (line.find_first_not_of(std::string{'"', ',', ' ', line[at + 4]}, at + 5) != std::string_view::npos)
    return false;
  if (!options.separator) options.separator = line[at + 4];
  rest_begin_ += line.size();
  return true;
}

void BlockCutter::check_head_is_text() const {
  const std::string_view head = rest_.view();
  if (head.starts_with("PK\x03\x04") || head.starts_with("\xD0\xCF\x11\xE0")) {
    throw Error(fmt::format("{} is a workbook or an archive, not CSV. Save the sheet as CSV UTF-8.", name_));
  }
  if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF") ||
      head.substr(0, 4).find('\0') != std::string_view::npos) {
    throw LineError(name_, 1, not_utf8_message(head));
  }
}

void BlockCutter::read_header() {
  ReadOptions options = options_;
  for (size_t size = kHeadBytes;;) {
    bool gave_up = false;
    if (options.live) {
      gave_up = !fill(rest_, rest_.size() + 1, layout_.records_seen > 2 ? kHeaderPause : kForever);
    }
    fill(rest_, size, options.live ? kFirstPause : kForever);
    check_head_is_text();
    if (rest_begin_ == 0 && rest_.view().starts_with(kByteOrderMark)) rest_begin_ = kByteOrderMark.size();
    if (rest_begin_ <= kByteOrderMark.size()) take_separator_line(options);
    layout_ = find_layout(rest_.view().substr(rest_begin_), options);

    const bool paused = rest_.size() < size;
    const bool known =
        layout_.expected_found > 0 || options.expected_names.empty() || options.has_header == false;
    if (ended_ || gave_up || layout_.too_wide || size > kMostRecordBytes) break;
    if (paused ? known && !layout_.names.empty() : layout_.records_seen >= kFewestHeadRecords) break;
    if (!paused && size >= kMostRecordBytes / 16 && !layout_.names.empty()) break;
    if (!paused) size = std::min(4 * size, kMostRecordBytes + kLookAhead);
  }
  if (layout_.names.empty() && source_failure_) std::rethrow_exception(source_failure_);
  check_header();
  rest_begin_ += layout_.data_begin;
  first_data_line_ += count_lines(rest_.view().substr(0, rest_begin_));
  after_carriage_return_ = rest_.view().substr(0, rest_begin_).ends_with('\r');
}

void BlockCutter::check_header() const {
  const std::string_view head = rest_.view();
  const auto line_of = [&](size_t offset) { return 1 + count_lines(head.substr(0, offset)); };
  if (layout_.too_wide || layout_.names.size() > kMostColumns) {
    throw Error(fmt::format("{} has more than the limit of {} columns. Are its rows on separate lines?",
                            name_, kMostColumns));
  }
  if (layout_.names.empty()) {
    FieldIndex fields;
    const Scan scan = scan_fields(head.substr(rest_begin_), layout_.separator, fields);
    if (const auto open = scan.runaway_quote ? scan.runaway_quote : scan.open_quote) {
      throw LineError(name_, line_of(rest_begin_ + *open),
                      "a quote in the header is never closed. Close or remove it.");
    }
    if (!ended_)
      throw Error(
          fmt::format("{} has no line end in its first 64 MB, the limit for a record. Is it CSV?", name_));
    return;
  }
  const size_t invalid = find_invalid_utf8(head.substr(0, rest_begin_ + layout_.data_begin));
  if (invalid != std::string_view::npos)
    throw LineError(name_, line_of(invalid), not_utf8_message(head.substr(invalid)));

  const size_t line = line_of(rest_begin_ + layout_.header_begin);
  if (layout_.doubt == Layout::Doubt::kLooksLikeData) {
    throw LineError(
        name_, line,
        fmt::format("{} looks like data, not column names. Add --no-header to name the columns 1, 2, ... "
                    "or --header if these are the names.",
                    quote(layout_.header)));
  }
  if (layout_.doubt == Layout::Doubt::kCouldBeData) {
    options_.notify(fmt::format(
        "{}, line {}: taken as the header though it resembles the rows. If it is data, add --no-header.",
        name_, line));
  }
  if (layout_.title_lines > 0) {
    options_.notify(fmt::format("{}: skipped {} above the table, which starts on line {}.", name_,
                                count_of(layout_.title_lines, "line"), line));
  }
}

// The size of the whole records among the first `window` bytes. Notes a quote that cannot close.
size_t BlockCutter::whole_records(CutBlock& cut, size_t window) {
  PaddedText& text = cut.block.text;
  const bool final = (ended_ && !source_failure_ && window == text.size()) || window > kMostRecordBytes;
  const std::string_view seen = text.view().substr(0, window);
  if (seen.find('"') == std::string_view::npos) return seen.find_last_of("\r\n") + 1;
  // Scanning only the end is enough to cut; the indexer will find any broken quote before it.
  if (const size_t start = final || options_.lenient ? 0 : late_field_start(seen, layout_.separator);
      start > 0) {
    const Scan scan = scan_fields(seen.substr(start), layout_.separator, fields_);
    if (scan.complete > 0 && !scan.runaway_quote) return start + scan.complete;
  }
  for (size_t complete = 0;;) {
    const Scan scan = scan_fields(seen.substr(complete), layout_.separator, fields_);
    const auto broken = scan.runaway_quote ? scan.runaway_quote : final ? scan.open_quote : std::nullopt;
    const size_t quote = complete + broken.value_or(0);
    complete += scan.complete;
    if (scan.too_many_fields) {
      if (complete == 0) cut.set_fault(CutBlock::Fault::kTooManyFields, 0);
      return complete;
    }
    if (!broken || (!scan.runaway_quote && !ended_ && complete > 0)) return complete;
    if (!options_.lenient) {
      cut.note_unclosed_quote(complete, quote, layout_.separator);
      return complete;
    }
    text.data()[quote] = '\'';
    cut.broken_quotes.push_back(quote);
  }
}

bool BlockCutter::cut(CutBlock& cut, size_t size, bool wait) {
  PaddedText& text = cut.block.text;
  cut.fault = CutBlock::Fault::kNone;
  cut.broken_quotes.clear();
  text.resize(0);
  // Readers look back one byte to tell the LF of a CRLF from an empty line.
  text.data()[-1] = after_carriage_return_ ? '\r' : '\0';
  size_t complete = 0;
  for (size_t window = size; complete == 0 && cut.fault == CutBlock::Fault::kNone;) {
    const std::string_view held =
        rest_.view().substr(rest_begin_, window + kLookAhead - std::min(text.size(), window + kLookAhead));
    text.append(held);
    rest_begin_ += held.size();
    const bool drained = rest_begin_ == rest_.size();
    if (drained) fill(text, window + kLookAhead, options_.live ? kPause : kForever);
    const bool all = drained && (ended_ || text.size() <= window);
    complete = whole_records(cut, all ? text.size() : std::min(window, text.size()));
    if (complete > 0 || (all && ended_)) break;
    if (!all && window > kMostRecordBytes) {
      if (cut.fault != CutBlock::Fault::kNone) break;
      cut.set_fault(CutBlock::Fault::kLongRecord, 0);
    } else if (!all) {
      window = std::min(2 * window, kMostRecordBytes + 1);
    } else if (wait) {
      fill(text, text.size() + 1, kForever);
    } else {
      break;
    }
  }
  // What is left over goes back in front of what has not been taken.
  const std::string_view left = text.view().substr(complete);
  if (rest_begin_ == rest_.size()) {
    rest_.resize(0);
    rest_.append(left);
    rest_begin_ = 0;
  } else {
    rest_begin_ -= left.size();
  }
  const bool exhausted = ended_ && (rest_begin_ == rest_.size() || complete == 0);
  finished_ = exhausted || cut.fault != CutBlock::Fault::kNone;
  cut.failure = exhausted && cut.fault == CutBlock::Fault::kNone ? source_failure_ : nullptr;
  cut.block.is_last = exhausted && !source_failure_;
  text.resize(complete);
  if (complete == 0) return finished_;
  after_carriage_return_ = text.view().back() == '\r';
  return true;
}

}  // namespace nbayes
