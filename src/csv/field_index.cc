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

  bool is_edge(char byte) const { return byte == separator_ || byte == '\n' || byte == '\r'; }

 private:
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
    if (runaway_) return 0;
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

// What one stride of the text holds outside quotes, a word of bits for each 64 bytes.
struct Stride {
  static constexpr size_t kWords = FieldIndex::kStride / 64;
  uint64_t field_ends[kWords];
  uint64_t line_ends[kWords];
  size_t words;

  void cut_at(size_t offset) {
    words = offset / 64 + 1;
    field_ends[words - 1] &= (uint64_t{1} << offset % 64) - 1;
    line_ends[words - 1] &= field_ends[words - 1];
  }
};

// Marks a stride and then writes out its offsets: two short loops run faster than one long one.
class Scanner {
 public:
  Scanner(std::string_view text, char separator, FieldIndex& index)
      : text_(text), separator_(separator), index_(index), tracker_(text, separator) {}

  Scan run() {
    index_.stride_lines.assign(1, 0);
    index_.ends.reserve(2, 0);
    index_.ends[0] = UINT32_MAX;
    index_.records = 0;
    index_.is_ascii = true;
    Scan found;
    Stride stride;
    for (size_t base = 0; base < text_.size() && !tracker_.runaway() && !found.too_many_fields;
         base += FieldIndex::kStride) {
      const bool has_quotes =
          quotes_.inside != 0 || text_.substr(base, FieldIndex::kStride).find('"') != text_.npos;
      has_quotes ? mark<true>(base, stride) : mark<false>(base, stride);
      // Nothing from a runaway quote on is of use.
      if (const auto quote = tracker_.runaway()) stride.cut_at(*quote - std::min(*quote, base));
      write(base, stride);
      found.too_many_fields = fields_ - whole_fields() > 2 * kMostColumns;
    }
    found.complete = index_.ends[whole_fields()] + 1;
    found.runaway_quote = tracker_.runaway();
    if (quotes_.inside != 0 && !found.runaway_quote) found.open_quote = quotes_.opened_at;
    return found;
  }

 private:
  size_t whole_fields() const { return index_.records > 0 ? index_.record_ends[index_.records - 1] : 0; }

  template <bool kHasQuotes>
  HWY_NOINLINE void mark(size_t base, Stride& HWY_RESTRICT stride) {
    const char* word = text_.data() + base;
    const char separator = separator_;
    QuoteState quotes = kHasQuotes ? quotes_ : QuoteState();
    uint64_t after_edge = base == 0 || tracker_.is_edge(word[-1]);
    uint64_t after_return = word[-1] == '\r';
    size_t lines = index_.stride_lines.back();
    auto all_bytes = hn::Zero(ByteTag());
    size_t words = 0;
    const auto mark_word = [&](uint64_t present) HWY_ATTR __attribute__((always_inline)) {
      const uint64_t returns = mask_of(word, '\r') & present;
      const uint64_t feeds = mask_of(word, '\n') & present;
      const uint64_t edges = returns | feeds | (mask_of(word, separator) & present);
      uint64_t quoted = 0;
      if constexpr (kHasQuotes) {
        quoted = tracker_.quoted_bytes(quotes, base + 64 * words, mask_of(word, '"') & present, edges,
                                       edges << 1 | after_edge);
        after_edge = edges >> 63;
      }
      for (size_t at = 0; at < 64; at += hn::Lanes(ByteTag())) all_bytes = all_bytes | load_bytes(word + at);
      lines += __builtin_popcountll(returns | (feeds & ~(returns << 1 | after_return)));
      after_return = returns >> 63;
      stride.field_ends[words] = edges & ~quoted;
      stride.line_ends[words++] = (returns | feeds) & ~quoted;
      word += 64;
    };
    const size_t size = std::min(text_.size() - base, FieldIndex::kStride);
    while (words < size / 64) mark_word(~uint64_t{0});
    if (size % 64 != 0) mark_word((uint64_t{1} << size % 64) - 1);
    stride.words = words;
    quotes_ = quotes;
    index_.stride_lines.push_back(static_cast<uint32_t>(lines));
    index_.is_ascii &= hn::AllFalse(ByteTag(), hn::TestBit(all_bytes, hn::Set(ByteTag(), 0x80)));
  }

  HWY_NOINLINE void write(size_t base, const Stride& stride) {
    size_t fields = fields_;
    size_t records = index_.records;
    index_.ends.reserve(fields + FieldIndex::kStride + 32, fields + 1);
    index_.record_ends.reserve(records + FieldIndex::kStride + 1, records);
    uint32_t* ends = index_.ends.data() + 1;
    uint32_t* record_ends = index_.record_ends.data();
    for (size_t word = 0, words = stride.words; word < words; ++word) {
      const uint64_t field_ends = stride.field_ends[word];
      uint64_t line_ends = stride.line_ends[word];
      write_offsets(ends + fields, base + 64 * word, field_ends);
      do {
        record_ends[records] = fields + __builtin_popcountll(field_ends & (line_ends ^ (line_ends - 1)));
        records += line_ends != 0;
        line_ends &= line_ends - 1;
      } while (line_ends != 0);
      fields += __builtin_popcountll(field_ends);
    }
    fields_ = fields;
    index_.records = records;
  }

  std::string_view text_;
  char separator_;
  FieldIndex& index_;
  QuoteTracker tracker_;
  QuoteState quotes_;
  size_t fields_ = 0;
};

}  // namespace

Scan scan_kernel(std::string_view text, char separator, FieldIndex& index) {
  return Scanner(text, separator, index).run();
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
