#include "nbayes/csv/field_index.h"

#include <bit>
#include <cstring>

#include "io/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "csv/field_index.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nbayes::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

// One bit for each of 64 bytes: whether it is `wanted`.
HWY_INLINE uint64_t mask_of(const char* bytes, char wanted) {
  const hn::CappedTag<uint8_t, 64> tag;
  uint64_t mask = 0;
  HWY_UNROLL(4)
  for (size_t at = 0; at < 64; at += hn::Lanes(tag)) {
    const auto loaded = hn::LoadU(tag, reinterpret_cast<const uint8_t*>(bytes) + at);
    uint64_t bits = 0;
    hn::StoreMaskBits(tag, loaded == hn::Set(tag, wanted), reinterpret_cast<uint8_t*>(&bits));
    mask |= bits << at;
  }
  return mask;
}

// Each bit becomes the parity of the bits up to it:
//   text     a,"b,c",d
//   quotes   001000100
//   result   001111000
HWY_INLINE uint64_t running_parity(uint64_t bits) {
#if HWY_TARGET & (HWY_AVX3 | HWY_AVX2 | HWY_SSE4)
  const hn::Full128<uint64_t> tag;  // a carry-less multiplication by all ones
  return hn::GetLane(hn::CLMulLower(hn::Set(tag, bits), hn::Set(tag, ~uint64_t{0})));
#else
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
#endif
}

HWY_INLINE uint32_t lowest_bit(uint64_t bits) { return __builtin_ctzll(bits | uint64_t{1} << 63); }

// Follows quotes from one 64-byte word to the next.
class QuoteTracker {
 public:
  QuoteTracker(std::string_view text, char separator) : text_(text), separator_(separator) {}

  bool inside() const { return inside_ != 0; }
  size_t opened_at() const { return opened_at_; }
  bool ran_away() const { return ran_away_; }

  // The bytes of the word at `base` that are inside quotes. `edges` are its separators and line ends.
  HWY_INLINE uint64_t quoted_bytes(size_t base, uint64_t quotes, uint64_t edges) {
    if (quotes == 0) return inside_;
    uint64_t quoted = running_parity(quotes) ^ inside_;
    const uint64_t opening = quotes & quoted;
    const uint64_t closing = quotes & ~quoted;
    const uint64_t after_edge = edges << 1 | (base == 0 || is_edge(text_[base - 1]));
    const uint64_t after_closing = closing << 1 | (closed_at_ + 1 == base);
    const char next = text_.data()[base + 64];
    const uint64_t before_edge = (edges | quotes) >> 1 | uint64_t{is_edge(next) || next == '"'} << 63;
    if (((opening & ~(after_edge | after_closing)) | (closing & ~before_edge)) != 0) {
      quoted = running_parity(real_quotes(base, quotes)) ^ inside_;
    } else {
      const uint64_t starts = opening & after_edge;
      opened_at_ = starts != 0 ? base + 63 - __builtin_clzll(starts) : opened_at_;
      closed_at_ = closing >> 63 != 0 ? base + 63 : closed_at_;
    }
    inside_ = static_cast<uint64_t>(static_cast<int64_t>(quoted) >> 63);
    return quoted;
  }

 private:
  bool is_edge(char byte) const { return (byte == separator_) | (byte == '\n') | (byte == '\r'); }

  bool starts_field(size_t at) const {
    while (at > 0 && text_[at - 1] == ' ' && separator_ != ' ') --at;
    return at == 0 || is_edge(text_[at - 1]);
  }

  bool ends_field(size_t at) const {
    for (++at; at < text_.size() && !is_edge(text_[at]); ++at) {
      if (text_[at] != ' ') return false;
    }
    return true;
  }

  // The careful path, one quote at a time: drops those that are only data.
  HWY_NOINLINE uint64_t real_quotes(size_t base, uint64_t quotes) {
    uint64_t real = 0;
    for (bool open = inside(); quotes != 0 && !ran_away_; quotes &= quotes - 1) {
      const size_t at = base + lowest_bit(quotes);
      if (open) {
        closed_at_ = at;
        ran_away_ = text_.data()[at + 1] != '"' && !ends_field(at) &&
                    text_.substr(opened_at_, at - opened_at_).find_first_of("\r\n") != std::string_view::npos;
        if (ran_away_) break;
      } else if (closed_at_ + 1 != at) {
        if (!starts_field(at)) continue;
        opened_at_ = at;
      }
      open = !open;
      real |= uint64_t{1} << (at - base);
    }
    return real;
  }

  std::string_view text_;
  char separator_;
  uint64_t inside_ = 0;  // all ones or all zeros
  size_t opened_at_ = 0;
  size_t closed_at_ = SIZE_MAX - 1;
  bool ran_away_ = false;
};

// Writes the offset of each set bit, and up to 16 values too many: checking would cost mispredicted branches.
HWY_INLINE void write_offsets(uint32_t* out, uint32_t base, uint64_t bits) {
  const hn::CappedTag<uint32_t, 16> tag;
  if constexpr (hn::MaxLanes(tag) == 16) {
    HWY_UNROLL(4)
    for (uint32_t at = 0; at < 64; at += 16) {
      const auto part = static_cast<uint16_t>(bits >> at);
      const auto chosen = hn::LoadMaskBits(tag, reinterpret_cast<const uint8_t*>(&part));
      hn::StoreU(hn::Compress(hn::Set(tag, base + at) + hn::Iota(tag, 0), chosen), tag, out);
      out += __builtin_popcount(part);
    }
  } else {
    do {
      HWY_UNROLL(6)
      for (int at = 0; at < 6; ++at, bits &= bits - 1) *out++ = base + lowest_bit(bits);
    } while (bits != 0);
  }
}

template <bool kIndexing>
Scan scan(std::string_view text, char separator, FieldIndex* index) {
  constexpr size_t kStride = 1 << 14;  // the bytes scanned between checks for room
  Scan found;
  QuoteTracker tracker(text, separator);
  uint32_t fields = 0;
  size_t records = 0;
  uint64_t any_quotes = 0;
  for (size_t base = 0; base < text.size() && !tracker.ran_away() && !found.too_many_fields;) {
    if constexpr (kIndexing) {
      index->ends.reserve(fields + kStride + 32, base == 0 ? 0 : fields + 1);
      index->record_ends.reserve(records + kStride + 1, records);
      index->ends[0] = UINT32_MAX;
    }
    uint32_t* const ends = kIndexing ? index->ends.data() + 1 : nullptr;
    uint32_t* const record_ends = kIndexing ? index->record_ends.data() : nullptr;
    for (const size_t stop = std::min(text.size(), base + kStride); base < stop && !tracker.ran_away();
         base += 64) {
      const char* word = &text[base];
      const uint64_t present =
          text.size() - base >= 64 ? ~uint64_t{0} : (uint64_t{1} << (text.size() - base)) - 1;
      const uint64_t quotes = mask_of(word, '"') & present;
      const uint64_t breaks = (mask_of(word, '\n') | mask_of(word, '\r')) & present;
      const uint64_t edges = breaks | (mask_of(word, separator) & present);
      const uint64_t quoted = tracker.quoted_bytes(base, quotes, edges);
      uint64_t line_ends = breaks & ~quoted;
      found.complete = line_ends != 0 ? base + 64 - __builtin_clzll(line_ends) : found.complete;
      if constexpr (kIndexing) {
        any_quotes |= quotes;
        const uint64_t field_ends = edges & ~quoted;
        write_offsets(ends + fields, base, field_ends);
        do {
          record_ends[records] = fields + __builtin_popcountll(field_ends & (line_ends ^ (line_ends - 1)));
          records += line_ends != 0;
          line_ends &= line_ends - 1;
        } while (line_ends != 0);
        fields += __builtin_popcountll(field_ends);
        for (uint64_t inner = breaks & quoted; inner != 0; inner &= inner - 1) {
          const uint32_t at = base + lowest_bit(inner);
          if (text[at] == '\r' || text[at - 1] != '\r') index->quoted_breaks.push_back(at);
        }
      }
    }
    if constexpr (kIndexing)
      found.too_many_fields = fields - (records > 0 ? record_ends[records - 1] : 0) > 2 * kMostColumns;
  }
  if (tracker.inside()) (tracker.ran_away() ? found.runaway_quote : found.open_quote) = tracker.opened_at();
  if constexpr (kIndexing) {
    index->records = records;
    index->has_quotes = any_quotes != 0;
  }
  return found;
}

}  // namespace

Scan scan_kernel(std::string_view text, char separator, FieldIndex* index) {
  if (index == nullptr) return scan<false>(text, separator, nullptr);
  index->quoted_breaks.clear();
  return scan<true>(text, separator, index);
}

}  // namespace nbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nbayes {

Scan scan_fields(std::string_view text, char separator, FieldIndex* index) {
  if (index == nullptr && text.find('"') == std::string_view::npos) {
    Scan found;
    found.complete = text.find_last_of("\r\n") + 1;
    return found;
  }
  return NBAYES_DISPATCH(scan_kernel)(text, separator, index);
}

}  // namespace nbayes
#endif
