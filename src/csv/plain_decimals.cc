#include "csv/plain_decimals.h"

#include <charconv>
#include <limits>

#include "io/dispatch.h"
#include "nbayes/cell/string_index.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "csv/plain_decimals.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "csv/decimal_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nbayes::HWY_NAMESPACE {
namespace {

constexpr size_t kBatch = 32;  // so few that the next batch is fetched while this one is converted
constexpr int kLongWords = 3;
constexpr double kNotPlain = std::numeric_limits<double>::infinity();

// A cell without the space or the quotes that some programs put around every number.
HWY_INLINE std::string_view unwrapped(std::string_view raw) {
  raw.remove_prefix(raw.starts_with(' '));
  const size_t quoted = raw.size() >= 2 && raw.front() == '"' && raw.back() == '"';
  return {raw.data() + quoted, raw.size() - 2 * quoted};
}

#if HWY_TARGET == HWY_SCALAR

// Without vectors, every cell is left to be read singly.
struct BatchReader {
  static bool read(const Cells& cells, char /*mark*/, double* values, size_t& /*empty_cells*/) {
    std::fill_n(values, cells.size(), kNotPlain);
    return true;
  }
  static bool widen_for(std::string_view /*cell*/) { return false; }
};

#else

// The cells of a batch, and what is known of them so far. It goes through several short loops, since a
// processor overlaps the turns of a short loop far better than those of a long one.
struct Batch {
  alignas(64) uint64_t bounds[kBatch];             // two offsets: just before the cell, and its end
  alignas(64) uint64_t words[kLongWords][kBatch];  // the last eight characters, the eight before those...
  alignas(64) uint64_t exponents[kBatch];
  alignas(64) uint64_t digits[kLongWords][kBatch];
  alignas(64) uint64_t scales[kLongWords][kBatch];  // 10 to the number of digits in a word
  alignas(64) uint64_t places[kBatch];
  alignas(64) double factors[kBatch];  // the sign; NaN for an empty cell, infinity for one that is not plain
  const char* text;
  size_t count;

  HWY_INLINE Words sizes(size_t at) const {
    const Words both = hn::Load(WordTag(), bounds + at);
    return (hn::ShiftRight<32>(both) - both - all(1)) & all(UINT32_MAX);
  }

  HWY_INLINE void fetch_words(size_t word) {
    const char* from = text - 8 * (word + 1);
    for (size_t first = 0, cells = count; first < cells; first += kDecimalsOverrun) {
      HWY_UNROLL(8)
      for (size_t at = first; at < first + kDecimalsOverrun; ++at)
        words[word][at] = load_word(from + (bounds[at] >> 32));
    }
  }
};

// Copies the cells' bounds into `batch`, and fills the last vector with empty cells.
template <bool kWrapped>
HWY_INLINE void gather(const Cells cells, Batch& batch) {
  const char* text = batch.text = cells.block_text();
  const size_t count = cells.size();
  HWY_UNROLL(4)
  for (size_t at = 0; at < count; ++at) {
    uint64_t bounds = cells.bounds(at);
    if constexpr (kWrapped) {
      const std::string_view inner = unwrapped(cells.raw(at));
      const uint64_t end = inner.end() - text;
      bounds = static_cast<uint32_t>(inner.begin() - text - 1) | end << 32;
    }
    batch.bounds[at] = bounds;
  }
  for (batch.count = count; batch.count % kDecimalsOverrun != 0; ++batch.count)
    batch.bounds[batch.count] = uint64_t{1} << 32;
}

// Moves an ending such as e5, E-07 or e+12 out of each cell and into `exponents`.
HWY_INLINE void split_exponents(Batch& batch) {
  const auto is_digit = [](Words byte)
                            HWY_ATTR { return hn::ShiftRight<63>(all(9) - (byte ^ all('0'))) == all(0); };
  const WordTag tag;
  for (size_t at = 0; at < batch.count; at += hn::Lanes(tag)) {
    const Words word = hn::Load(tag, batch.words[0] + at);
    const auto byte_before = [&](Words taken) HWY_ATTR {
      return (word >> (all(56) - hn::ShiftLeft<3>(taken))) & all(0xFF);
    };
    const Words ones = byte_before(all(0));
    const Words tens = byte_before(all(1));
    Words taken = hn::IfThenElse(is_digit(tens), all(2), all(1));
    const Words value = (ones & all(15)) + hn::IfThenElseZero(is_digit(tens), (tens & all(15)) * all(10));
    const auto negative = byte_before(taken) == all('-');
    taken = taken + hn::IfThenElseZero(hn::Or(negative, byte_before(taken) == all('+')), all(1));
    const auto has_mantissa = is_set(hn::ShiftRight<63>(taken + all(1) - batch.sizes(at)));
    const auto found =
        hn::And(hn::And(is_digit(ones), has_mantissa), (byte_before(taken) | all(0x20)) == all('e'));
    hn::Store(hn::IfThenElseZero(found, hn::IfThenElse(negative, all(0) - value, value)), tag,
              batch.exponents + at);
    const Words bounds =
        hn::Load(tag, batch.bounds + at) - hn::IfThenElseZero(found, hn::ShiftLeft<32>(taken + all(1)));
    hn::Store(bounds, tag, batch.bounds + at);
  }
}

// Takes the sign and the mark out of cells of up to `kWords` words.
template <int kWords>
HWY_INLINE void find_digits(Batch& batch, char mark) {
  const WordTag tag;
  const size_t count = batch.count;
  for (size_t at = 0; at < count; at += hn::Lanes(tag)) {
    const Words size = batch.sizes(at);
    // The word in which the cell starts, and the bits before it there.
    const Words first = hn::ShiftRight<3>(size - all(1));
    const Words lead = hn::ShiftLeft<3>(all(0) - size) & all(63);
    Words faults = kWords == 1 ? first : hn::ShiftRight<63>(all(kWords - 1) - first);
    Words places = all(0);
    Words signs = all(0);
    Words marks = all(0);
    HWY_UNROLL(3)
    for (int word = kWords - 1; word >= 0; --word) {
      const Words characters = hn::Load(tag, batch.words[word] + at);
      Words kept = all(~uint64_t{0}) << lead;
      Lanes negative = ((characters >> lead) & all(0xFF)) == all('-');
      if constexpr (kWords > 1) {
        negative = hn::And(negative, first == all(word));
        kept = hn::IfThenElse(first == all(word), kept, all(0) - hn::ShiftRight<63>(all(word) - first));
      }
      const DigitWord part(characters, hn::IfThenElse(negative, hn::ShiftLeft<8>(kept), kept), mark);
      faults = faults | part.faults();
      signs = signs | hn::IfThenElseZero(negative, all(1));
      places = places + hn::ShiftLeft<3>(marks) + part.places;
      marks = marks + hn::IfThenElseZero(part.has_mark, all(1));
      hn::Store(part.digits, tag, batch.digits[word] + at);
      if constexpr (kWords > 1)
        hn::Store(hn::IfThenElse(part.has_mark, all(10'000'000), all(100'000'000)), tag,
                  batch.scales[word] + at);
    }
    if constexpr (kWords > 1) faults = faults | hn::ShiftRight<1>(marks);
    const Reals sign = hn::BitCast(RealTag(), hn::ShiftLeft<63>(signs)) | real(1);
    const Reals factor = choose(hn::Or(is_set(faults), size == marks + signs), real(kNotPlain), sign);
    hn::Store(choose(size == all(0), real(kNoNumber), factor), RealTag(), batch.factors + at);
    hn::Store(places, tag, batch.places + at);
  }
}

// Returns whether some cells are not plain.
template <int kWords>
HWY_INLINE bool convert(Batch& batch, char mark, double* values, size_t& empty_cells) {
  if constexpr (kWords == kLongWords) {
    batch.fetch_words(0);
    split_exponents(batch);
  }
  for (int word = 0; word < kWords; ++word) batch.fetch_words(word);
  find_digits<kWords>(batch, mark);

  const WordTag tag;
  const size_t count = batch.count;
  Lanes left = is_set(all(0));
  for (size_t at = 0; at < count; at += hn::Lanes(tag)) {
    Words digits = value_of_digits(hn::Load(tag, batch.digits[kWords - 1] + at));
    Words faults = all(0);
    HWY_UNROLL(2)
    for (int word = kWords - 2; word >= 0; --word) {
      if (kWords == kLongWords && word == 0) faults = hn::ShiftRight<37>(digits);  // would overflow
      digits = digits * hn::Load(tag, batch.scales[word] + at) +
               value_of_digits(hn::Load(tag, batch.digits[word] + at));
    }
    if constexpr (kWords == 2) faults = hn::ShiftRight<52>(digits);
    const Words places = hn::Load(tag, batch.places + at);
    // Short digits and their power of ten are both exact as doubles, so one division rounds correctly.
    const Reals size = kWords == kLongWords
                           ? scale_long(digits, hn::Load(tag, batch.exponents + at) - places, faults)
                           : to_real(digits) / power_of_ten<2 + kWords>(places);
    const Reals factor = hn::Load(RealTag(), batch.factors + at);
    const Lanes empty = hn::RebindMask(tag, hn::IsNaN(factor));
    Lanes odd = hn::RebindMask(tag, factor == real(kNotPlain));
    if constexpr (kWords > 1) odd = hn::Or(odd, hn::AndNot(empty, is_set(faults)));
    left = hn::Or(left, odd);
    empty_cells += hn::CountTrue(tag, empty);
    hn::StoreU(choose(odd, real(kNotPlain), size * factor), RealTag(), values + at);
  }
  return !hn::AllFalse(tag, left);
}

class BatchReader {
 public:
  // Returns whether some cells are not plain.
  HWY_INLINE bool read(const Cells& cells, char mark, double* values, size_t& empty_cells) {
    wrapped_ |= cells.raw(0).starts_with('"') || cells.raw(0).starts_with(' ');
    wrapped_ ? gather<true>(cells, batch_) : gather<false>(cells, batch_);
    const bool any_left = words_ == 1   ? convert<1>(batch_, mark, values, empty_cells)
                          : words_ == 2 ? convert<2>(batch_, mark, values, empty_cells)
                                        : convert<kLongWords>(batch_, mark, values, empty_cells);
    empty_cells -= batch_.count - cells.size();
    return any_left;
  }

  // Goes on with as many words as `cell` needs, if that is more.
  bool widen_for(std::string_view cell) {
    const bool has_exponent =
        cell.find_first_of("eE") < cell.size() && cell.back() >= '0' && cell.back() <= '9';
    const size_t needed = has_exponent ? kLongWords : (cell.size() + 7) / 8;
    if (needed <= words_ || needed > (HWY_NATIVE_FMA ? kLongWords : 2)) return false;
    words_ = needed;
    return true;
  }

 private:
  Batch batch_;
  bool wrapped_ = false;
  size_t words_ = 1;
};

#endif

// What the vectors leave, one at a time.
double read_singly(std::string_view text) {
  double value = 0;
  const auto [stop, failure] = std::from_chars(text.begin(), text.end(), value);
  return stop == text.end() && failure == std::errc() && std::abs(value) <= kLargestNumber ? value
                                                                                           : kNotPlain;
}

}  // namespace

size_t decimals_kernel(const Cells& cells, char mark, double* values, std::vector<uint32_t>& others) {
  BatchReader reader;
  size_t all_empty_cells = 0;
  for (size_t first = 0; first < cells.size();) {
    const Cells part = cells.part(first, std::min(kBatch, cells.size() - first));
    size_t empty_cells = 0;
    const bool any_left = reader.read(part, mark, values + first, empty_cells);
    uint32_t left[kBatch];
    size_t count = 0;
    for (size_t at = first; any_left && at < first + part.size(); ++at) {
      left[count] = at;
      count += values[at] == kNotPlain;
    }
    if (count > 1 && reader.widen_for(unwrapped(cells.raw(left[0])))) continue;  // the same batch again
    for (const uint32_t at : std::span(left, count)) {
      if (mark == '.' && cells.raw(at).size() > 2) values[at] = read_singly(unwrapped(cells.raw(at)));
      if (values[at] == kNotPlain) others.push_back(at);
    }
    all_empty_cells += empty_cells;
    first += part.size();
  }
  return all_empty_cells;
}

}  // namespace nbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nbayes {

size_t read_plain_decimals(const Cells& cells, DecimalMark mark, double* values,
                           std::vector<uint32_t>& others) {
  // With no mark settled only whole numbers are plain: UTF-8 has no byte FF.
  const char character = mark == DecimalMark::kComma ? ',' : mark == DecimalMark::kEither ? '\xFF' : '.';
  return NBAYES_DISPATCH(decimals_kernel)(cells, character, values, others);
}

}  // namespace nbayes
#endif
