#include "nbayes/csv/field_index.h"

#include <bit>
#include <cstring>

#include "io/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "csv/field_index.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "csv/quote_tracker-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nbayes::HWY_NAMESPACE {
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
      stride.line_ends[words] = (returns | feeds) & ~quoted;
      word += 64;
    };
    const size_t size = std::min(text_.size() - base, FieldIndex::kStride);
    for (; words < size / 64; ++words) mark_word(~uint64_t{0});
    if (size % 64 != 0) mark_word((uint64_t{1} << size % 64) - 1);
    stride.words = (size + 63) / 64;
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
