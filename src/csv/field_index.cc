#include "nbayes/csv/field_index.h"

#include <array>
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

using ByteTag = hn::CappedTag<uint8_t, 64>;

HWY_INLINE auto load_bytes(const char* bytes) {
  return hn::LoadU(ByteTag(), reinterpret_cast<const uint8_t*>(bytes));
}

// One bit for each of 64 bytes: whether it is `wanted`.
HWY_INLINE uint64_t mask_of(const char* bytes, char wanted) {
  const ByteTag tag;
  uint64_t mask = 0;
  HWY_UNROLL(4)
  for (size_t at = 0; at < 64; at += hn::Lanes(tag)) {
    uint64_t bits = 0;
    hn::StoreMaskBits(tag, load_bytes(bytes + at) == hn::Set(tag, wanted), reinterpret_cast<uint8_t*>(&bits));
    mask |= bits << at;
  }
  return mask;
}

// Each bit becomes the parity of the bits up to it:
//   text     a,"b,c",d
//   quotes   001000100
//   result   001111000
HWY_INLINE uint64_t running_parity(uint64_t bits) {
#if HWY_TARGET & (HWY_AVX3_DL | HWY_AVX2 | HWY_SSE4)
  const hn::Full128<uint64_t> tag;  // a carry-less multiplication by all ones
  return hn::GetLane(hn::CLMulLower(hn::Set(tag, bits), hn::Set(tag, ~uint64_t{0})));
#else
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
#endif
}

HWY_INLINE uint32_t lowest_bit(uint64_t bits) { return __builtin_ctzll(bits | uint64_t{1} << 63); }

// Where quotes stand after some text.
struct QuoteState {
  uint64_t inside = 0;       // all ones or all zeros
  uint64_t just_closed = 0;  // 1 if the last byte closed a quote
  size_t opened_at = 0;
};

// Follows quotes from one 64-byte word to the next.
class QuoteTracker {
 public:
  QuoteTracker(std::string_view text, char separator) : text_(text), separator_(separator) {
    for (const char byte : {separator, '\n', '\r', '"'}) may_follow_quote_[static_cast<uint8_t>(byte)] = 1;
  }

  // The quote that has run over a line and not closed at a field's end, if any has.
  std::optional<size_t> runaway() const { return runaway_; }

  // The bytes of the word at `base` that are inside quotes. `edges` are its separators and line ends, and
  // `after_edge` the bytes that follow one.
  HWY_INLINE uint64_t quoted_bytes(QuoteState& state, size_t base, uint64_t quotes, uint64_t edges,
                                   uint64_t after_edge) {
    uint64_t quoted = running_parity(quotes) ^ state.inside;
    const uint64_t opening = quotes & quoted;
    const uint64_t closing = quotes & ~quoted;
    const uint64_t may_open = after_edge | closing << 1 | state.just_closed;
    const uint64_t next = may_follow_quote_[static_cast<uint8_t>(text_.data()[base + 64])];
    const uint64_t may_close = (edges | quotes) >> 1 | next << 63;
    if (HWY_UNLIKELY(((opening & ~may_open) | (closing & ~may_close)) != 0)) {
      QuoteState copy = state;  // so that the state itself can stay in registers
      quoted = running_parity(real_quotes(copy, base, quotes)) ^ state.inside;
      state = copy;
    } else {
      const uint64_t starts = opening & after_edge;
      const size_t none = -size_t{starts == 0};
      state.opened_at = (state.opened_at & none) | ((base + 63 - __builtin_clzll(starts | 1)) & ~none);
      state.just_closed = closing >> 63;
    }
    state.inside = -(quoted >> 63);
    return quoted;
  }

 private:
  bool is_edge(char byte) const { return byte == separator_ || byte == '\n' || byte == '\r'; }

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
  HWY_NOINLINE uint64_t real_quotes(QuoteState& state, size_t base, uint64_t quotes) {
    uint64_t real = 0;
    size_t after_closing = state.just_closed != 0 ? base : SIZE_MAX;
    for (bool open = state.inside != 0; quotes != 0; quotes &= quotes - 1) {
      const size_t at = base + lowest_bit(quotes);
      if (open) {
        const std::string_view inner = text_.substr(state.opened_at, at - state.opened_at);
        if (text_.data()[at + 1] != '"' && !ends_field(at) && inner.find_first_of("\r\n") != inner.npos) {
          runaway_ = state.opened_at;
          break;
        }
        after_closing = at + 1;
      } else if (at != after_closing) {
        if (!starts_field(at)) continue;
        state.opened_at = at;
      }
      open = !open;
      real |= uint64_t{1} << (at - base);
    }
    state.just_closed = after_closing == base + 64;
    return real;
  }

  std::string_view text_;
  char separator_;
  std::array<uint8_t, 256> may_follow_quote_{};
  std::optional<size_t> runaway_;
};

// Writes the offset of each set bit, and up to 16 values too many: checking would cost mispredicted branches.
HWY_INLINE void write_offsets(uint32_t* out, uint32_t base, uint64_t bits) {
#if HWY_TARGET == HWY_AVX3_DL
  const hn::Full512<uint32_t> tag;
  const auto chosen = hn::LoadMaskBits(ByteTag(), reinterpret_cast<const uint8_t*>(&bits));
  const auto places = hn::Compress(hn::Iota(ByteTag(), 0), chosen);
  hn::StoreU(hn::PromoteTo(tag, hn::LowerHalf(hn::LowerHalf(places))) + hn::Set(tag, base), tag, out);
  if (__builtin_popcountll(bits) <= 16) return;
  alignas(64) uint8_t all[64];
  hn::Store(places, ByteTag(), all);
  for (int at = 16; at < __builtin_popcountll(bits); at += 16)
    hn::StoreU(hn::PromoteTo(tag, hn::Load(hn::Full128<uint8_t>(), all + at)) + hn::Set(tag, base), tag,
               out + at);
#else
  do {
    HWY_UNROLL(6)
    for (int at = 0; at < 6; ++at, bits &= bits - 1) *out++ = base + lowest_bit(bits);
  } while (bits != 0);
#endif
}

// Fills a FieldIndex word by word.
class IndexWriter {
 public:
  IndexWriter(FieldIndex& index, std::string_view text)
      : index_(index), after_return_(text.data()[-1] == '\r') {
    index.stride_lines.clear();
    index.ends.reserve(2, 0);
    index.ends[0] = UINT32_MAX;
  }

  HWY_INLINE void begin_stride() {
    index_.ends.reserve(fields_ + FieldIndex::kStride + 32, fields_ + 1);
    index_.record_ends.reserve(records_ + FieldIndex::kStride + 1, records_);
    index_.stride_lines.push_back(uint32_t{lines_});
    ends_ = index_.ends.data() + 1;
    record_ends_ = index_.record_ends.data();
  }

  HWY_INLINE void add(size_t base, uint64_t field_ends, uint64_t line_ends) {
    write_offsets(ends_ + fields_, base, field_ends);
    do {
      record_ends_[records_] = fields_ + __builtin_popcountll(field_ends & (line_ends ^ (line_ends - 1)));
      records_ += line_ends != 0;
      line_ends &= line_ends - 1;
    } while (line_ends != 0);
    fields_ += __builtin_popcountll(field_ends);
  }

  HWY_INLINE void count_lines(uint64_t returns, uint64_t feeds) {
    lines_ += __builtin_popcountll(returns | (feeds & ~(returns << 1 | after_return_)));
    after_return_ = returns >> 63;
  }

  size_t open_fields() const { return fields_ - whole_fields(); }

  // Returns the bytes that are whole records.
  HWY_INLINE uint32_t finish() {
    index_.stride_lines.push_back(uint32_t{lines_});
    index_.records = records_;
    return index_.ends[whole_fields()] + 1;
  }

 private:
  size_t whole_fields() const { return records_ > 0 ? record_ends_[records_ - 1] : 0; }

  FieldIndex& index_;
  uint32_t* ends_ = nullptr;
  uint32_t* record_ends_ = nullptr;
  size_t fields_ = 0;
  size_t records_ = 0;
  uint32_t lines_ = 0;
  uint64_t after_return_;
};

template <bool kHasQuotes>
[[gnu::flatten]] Scan scan(std::string_view text, char separator, FieldIndex& index) {
  Scan found;
  IndexWriter writer(index, text);
  QuoteTracker tracker(text, separator);
  QuoteState state;
  uint64_t ended_field = 1;
  auto all_bytes = hn::Zero(ByteTag());
  const auto scan_word = [&](size_t base, uint64_t present) HWY_ATTR {
    const char* word = text.data() + base;
    const uint64_t returns = mask_of(word, '\r') & present;
    const uint64_t feeds = mask_of(word, '\n') & present;
    const uint64_t edges = returns | feeds | (mask_of(word, separator) & present);
    uint64_t quoted = 0;
    if constexpr (kHasQuotes) {
      quoted =
          tracker.quoted_bytes(state, base, mask_of(word, '"') & present, edges, edges << 1 | ended_field);
      ended_field = edges >> 63;
    }
    for (size_t at = 0; at < 64; at += hn::Lanes(ByteTag())) all_bytes = all_bytes | load_bytes(word + at);
    writer.count_lines(returns, feeds);
    writer.add(base, edges & ~quoted, (returns | feeds) & ~quoted);
  };
  const auto goes_on = [&] { return !kHasQuotes || !tracker.runaway(); };
  for (size_t base = 0; base < text.size() && goes_on() && !found.too_many_fields;) {
    writer.begin_stride();
    const size_t stop = std::min(text.size(), base + FieldIndex::kStride);
    for (; base + 64 <= stop && goes_on(); base += 64) scan_word(base, ~uint64_t{0});
    if (base < stop && goes_on()) scan_word(base, (uint64_t{1} << (stop - base)) - 1);
    base = stop;
    found.too_many_fields = writer.open_fields() > 2 * kMostColumns;
  }
  found.complete = writer.finish();
  found.runaway_quote = tracker.runaway();
  if (state.inside != 0 && !found.runaway_quote) found.open_quote = state.opened_at;
  index.is_ascii = hn::AllFalse(ByteTag(), hn::TestBit(all_bytes, hn::Set(ByteTag(), 0x80)));
  return found;
}

}  // namespace

Scan scan_kernel(std::string_view text, char separator, FieldIndex& index) {
  return text.find('"') == text.npos ? scan<false>(text, separator, index)
                                     : scan<true>(text, separator, index);
}

}  // namespace nbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nbayes {

Scan scan_fields(std::string_view text, char separator, FieldIndex& index) {
  return NBAYES_DISPATCH(scan_kernel)(text, separator, index);
}

size_t count_lines(std::string_view text) {
  size_t lines = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    lines += text[at] == '\r' || (text[at] == '\n' && (text.data() + at)[-1] != '\r');
  }
  return lines;
}

size_t FieldIndex::lines_before(std::string_view text, size_t offset) const {
  const std::string_view rest = text.substr(offset / kStride * kStride, offset % kStride);
  return stride_lines[offset / kStride] + count_lines(rest);
}

}  // namespace nbayes
#endif
