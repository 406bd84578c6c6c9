#include "nbayes/csv/block_cutter.h"

#include "csv/head_reader.h"

namespace nbayes {
namespace {

constexpr size_t kLookAhead = 4096;  // so that a block knows when only a few bytes follow it
constexpr int kPause = 2;            // the milliseconds of silence that end a live block

// An offset near the end of `text` that is known to start a field, or 0. A lone quote between a letter and
// a field's end either closes the field or is data, so what follows it is
// outside quotes whatever came before.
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

BlockCutter::BlockCutter(const Input& input, const ReadOptions& options)
    : options_(options),
      feed_(input.open(options.encoding, options.progress)),
      layout_(read_head(feed_, rest_, input.name(), options)),
      rest_begin_(layout_.data_begin),
      first_data_line_(1 + count_lines(rest_.view().substr(0, rest_begin_))),
      after_carriage_return_(rest_.view().substr(0, rest_begin_).ends_with('\r')) {}

// The size of the whole records among the first `window` bytes. Notes a quote that cannot close.
size_t BlockCutter::whole_records(CutBlock& cut, size_t window) {
  PaddedText& text = cut.block.text;
  const bool final =
      (feed_.ended() && !feed_.failure() && window == text.size()) || window > kMostRecordBytes;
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
    if (!broken || (!scan.runaway_quote && !feed_.ended() && complete > 0)) return complete;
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
    if (drained) feed_.fill(text, window + kLookAhead, options_.live ? kPause : TextFeed::kForever);
    const bool all = drained && (feed_.ended() || text.size() <= window);
    complete = whole_records(cut, all ? text.size() : std::min(window, text.size()));
    if (complete > 0 || (all && feed_.ended())) break;
    if (!all && window > kMostRecordBytes) {
      if (cut.fault != CutBlock::Fault::kNone) break;
      cut.set_fault(CutBlock::Fault::kLongRecord, 0);
    } else if (!all) {
      window = std::min(2 * window, kMostRecordBytes + 1);
    } else if (wait) {
      feed_.fill(text, text.size() + 1, TextFeed::kForever);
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
  const bool exhausted = feed_.ended() && (rest_begin_ == rest_.size() || complete == 0);
  finished_ = exhausted || cut.fault != CutBlock::Fault::kNone;
  cut.failure = exhausted && cut.fault == CutBlock::Fault::kNone ? feed_.failure() : nullptr;
  cut.block.is_last = exhausted && !feed_.failure();
  text.resize(complete);
  if (complete == 0) return finished_;
  after_carriage_return_ = text.view().back() == '\r';
  return true;
}

}  // namespace nbayes
