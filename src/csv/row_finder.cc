#include "csv/row_finder.h"

#include <algorithm>
#include <array>

#include "nbayes/cell/string_index.h"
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

// Tells from its first bytes that a record is neither empty nor the header, as nearly all are.
class Suspicion {
 public:
  explicit Suspicion(const Layout& layout) {
    for (int byte = 0; byte <= '"'; ++byte) may_start_empty_[byte] = true;
    // The others begin wide spaces and the byte order mark.
    for (const char byte : {layout.separator, '\xC2', '\xE2', '\xE3', '\xEF'})
      may_start_empty_[static_cast<uint8_t>(byte)] = true;
    const size_t compared = layout.header.copy(reinterpret_cast<char*>(&header_start_), sizeof header_start_);
    header_mask_ = compared == 0 ? ~uint64_t{0} : ~uint64_t{0} >> 8 * (sizeof header_start_ - compared);
  }

  bool falls_on(const char* record) const {
    return may_start_empty_[static_cast<uint8_t>(record[record[0] == '"'])] ||
           (load_word(record) & header_mask_) == header_start_;
  }

 private:
  std::array<bool, 256> may_start_empty_{};
  uint64_t header_start_ = 0;
  uint64_t header_mask_;
};

// Files joined with cat repeat their header, each with its byte order mark.
bool is_header(std::string_view record, std::string_view header) {
  if (record.starts_with(kByteOrderMark)) record.remove_prefix(kByteOrderMark.size());
  return !header.empty() && record == header;
}

void add_gap(Block& block, size_t position, GapKind kind) {
  if (!block.gaps.empty() && block.gaps.back().position == position && block.gaps.back().kind == kind) {
    ++block.gaps.back().lines;
  } else {
    block.gaps.push_back({position, 1, kind});
  }
}

// What an unusual record is: a row after all, a gap or a fault.
class RecordJudge {
 public:
  RecordJudge(CutBlock& cut, const Layout& layout, const ReadOptions& options)
      : cut_(cut),
        block_(cut.block),
        options_(options),
        width_(layout.names.size()),
        header_(width_ > 1 && !options.is_arguments ? layout.header : std::string_view()),
        invalid_(block_.index.is_ascii ? std::string_view::npos : find_invalid_utf8(block_.text.view())),
        broken_quote_(cut.broken_quotes.begin()) {}

  // The offset of the next byte that spoils its record.
  size_t next_flaw() const {
    return broken_quote_ == cut_.broken_quotes.end() ? invalid_ : std::min(invalid_, *broken_quote_);
  }

  // For the record of the fields from `first` to `last`. Returns the kind of
  // gap, or none for a row or a fault.
  std::optional<GapKind> judge(size_t first, size_t last, std::string_view bytes) {
    const uint32_t* ends = block_.index.ends.data();
    if (invalid_ < ends[last]) {
      const size_t field = std::upper_bound(ends + first + 1, ends + last, invalid_) - (ends + first);
      return fail(Fault::kNotUtf8, invalid_, field, block_.text.view().substr(invalid_));
    }
    bool damaged = false;
    for (; next_flaw() < ends[last]; ++broken_quote_) damaged = true;
    // In a table of one column, "" is how a missing value is told from an empty line.
    if (are_empty(block_, first, last) && (width_ > 1 || bytes != "\"\"") && !options_.is_arguments)
      return GapKind::kEmpty;
    if (damaged || last - first < width_ || !are_empty(block_, first + width_, last)) {
      if (bytes == "```") return GapKind::kEmpty;  // the end of a table copied from a chat or a README
      return options_.lenient ? GapKind::kDamaged
                              : fail(Fault::kRagged, ends[first] + 1, last - first, bytes);
    }
    return is_header(bytes, header_) ? std::optional(GapKind::kRepeatedHeader) : std::nullopt;
  }

  bool has_failed() const { return failed_; }

 private:
  std::optional<GapKind> fail(Fault fault, size_t offset, size_t fields, std::string_view text) {
    cut_.set_fault(fault, offset, fields, text);
    failed_ = true;
    return std::nullopt;
  }

  CutBlock& cut_;
  const Block& block_;
  const ReadOptions& options_;
  size_t width_;
  std::string_view header_;
  size_t invalid_;
  std::vector<size_t>::const_iterator broken_quote_;
  bool failed_ = false;
};

}  // namespace

void find_rows(CutBlock& cut, const Layout& layout, const ReadOptions& options) {
  Block& block = cut.block;
  const std::string_view text = block.text.view();
  const size_t width = layout.names.size();
  block.index.ends.reserve(width + 1, 0);  // an empty block has columns too
  const Scan scan = scan_fields(text, layout.separator, block.index);
  const size_t records = block.index.records;
  const uint32_t* record_ends = block.index.record_ends.data();
  uint32_t* ends = block.index.ends.data();
  block.rows.resize(records);
  block.gaps.clear();

  RecordJudge judge(cut, layout, options);
  const Suspicion suspicion(layout);
  size_t flaw = judge.next_flaw();
  size_t rows = 0;
  char first_bytes = 0;
  for (size_t record = 0, first = 0; record < records; first = record_ends[record++]) {
    const size_t last = record_ends[record];
    const uint32_t begin = ends[first] + 1;
    const std::string_view bytes(text.data() + begin, ends[last] - begin);
    if (last - first != width || flaw < ends[last] || suspicion.falls_on(bytes.data())) {
      if (bytes.empty() && text[begin] == '\n' && bytes.data()[-1] == '\r') continue;
      const std::optional<GapKind> gap = judge.judge(first, last, bytes);
      if (judge.has_failed()) break;
      flaw = judge.next_flaw();
      if (gap) {
        add_gap(block, rows, *gap);
        continue;
      }
    }
    block.rows[rows++] = first;
    first_bytes |= bytes.data()[bytes.data()[0] == '"'];
  }
  if (scan.runaway_quote && !judge.has_failed())
    cut.note_unclosed_quote(scan.complete, *scan.runaway_quote, layout.separator);
  if (scan.too_many_fields && !judge.has_failed()) cut.set_fault(Fault::kTooManyFields, scan.complete);

  // One more field, which is empty, for the empty lines of a table of one column.
  block.empty_row = records == 0 ? 0 : record_ends[records - 1];
  ends[block.empty_row + 1] = ends[block.empty_row] + 1;
  block.starts_with_words = (first_bytes & 0xC0) != 0;  // digits and signs lie below 0x40
  block.truncate(rows);
}

}  // namespace nbayes
