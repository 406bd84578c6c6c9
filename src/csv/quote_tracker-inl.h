// Which bytes of CSV text are inside quotes.
// Highway includes this again for each instruction set, hence the guard that toggles.
#if defined(NBAYES_CSV_QUOTE_TRACKER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NBAYES_CSV_QUOTE_TRACKER_INL_H
#undef NBAYES_CSV_QUOTE_TRACKER_INL_H
#else
#define NBAYES_CSV_QUOTE_TRACKER_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <optional>
#include <string_view>

HWY_BEFORE_NAMESPACE();
namespace nbayes::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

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

}  // namespace nbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
