#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace nbayes {

inline constexpr size_t kMostColumns = 100'000;
inline constexpr size_t kMostRecordBytes = 64 << 20;

/// Vector loads reach this far before and after a block's text.
inline constexpr size_t kBlockPadding = 128;

/// An array that grows without setting its new items, which are about to be overwritten.
template <class T>
class RawArray {
 public:
  T* data() const { return items_.get(); }
  T& operator[](size_t at) const { return items_[at]; }
  size_t capacity() const { return capacity_; }

  /// Makes room for `size` items, keeping the first `kept`.
  void reserve(size_t size, size_t kept) {
    if (size <= capacity_) return;
    capacity_ = std::max(size, capacity_ + capacity_ / 2);
    auto larger = std::make_unique_for_overwrite<T[]>(capacity_);
    std::copy_n(items_.get(), kept, larger.get());
    items_ = std::move(larger);
  }

 private:
  std::unique_ptr<T[]> items_;
  size_t capacity_ = 0;
};

/// Where the fields of some CSV text end. Field k lies between ends[k] and ends[k + 1].
/// CR and LF each end a record, so a CRLF leaves an empty one.
struct FieldIndex {
  static constexpr size_t kStride = 4096;

  /// The lines that end before `offset` in the indexed `text`, those inside quotes included.
  size_t lines_before(std::string_view text, size_t offset) const;

  RawArray<uint32_t> ends;         // offsets of separators and line ends outside quotes; the first is -1
  RawArray<uint32_t> record_ends;  // for each record, the number of fields up to its end
  size_t records = 0;
  std::vector<uint32_t> stride_lines;  // the lines that end before each multiple of kStride, then all
  bool is_ascii = true;
};

/// `text` up to its first line end.
inline std::string_view first_line(std::string_view text) {
  return text.substr(0, text.find_first_of("\r\n"));
}

/// The lines that end within padded `text`. An LF after a CR ends none, even if
/// the CR is just before the text.
size_t count_lines(std::string_view text);

/// What a scan found out about the text as a whole.
struct Scan {
  size_t complete = 0;                  // the bytes that are whole records
  std::optional<size_t> open_quote;     // a quote still open at the end
  std::optional<size_t> runaway_quote;  // a quote that runs over a line and does not close at a field's end
  bool too_many_fields = false;
};

/// Scans padded `text`, which starts at a record, up to the first fault.
/// A quote opens only at a field's start; elsewhere, as in `5" nail`, it is data.
Scan scan_fields(std::string_view text, char separator, FieldIndex& index);

}  // namespace nbayes
