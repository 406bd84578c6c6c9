#include "csv/plain_decimals.h"

#include <charconv>
#include <limits>

#include "io/dispatch.h"
#include "nbayes/cell/string_index.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "csv/plain_decimals.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nbayes::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

// Each 64-bit lane holds eight characters of one cell, the earliest in the lowest byte.
using WordTag = hn::CappedTag<uint64_t, kDecimalsOverrun>;
using RealTag = hn::Rebind<double, WordTag>;
using Words = hn::Vec<WordTag>;
using Reals = hn::Vec<RealTag>;

constexpr size_t kBatch = 128;
constexpr int kLongWords = 3;
constexpr double kNotPlain = std::numeric_limits<double>::infinity();

HWY_INLINE Words all(uint64_t value) { return hn::Set(WordTag(), value); }
HWY_INLINE Reals real(double value) { return hn::Set(RealTag(), value); }
HWY_INLINE Words each_byte(uint8_t byte) { return all(uint64_t{0x0101010101010101} * byte); }
HWY_INLINE auto is_set(Words words) { return hn::Not(words == all(0)); }
HWY_INLINE Reals choose(hn::Mask<WordTag> mask, Reals yes, Reals no) {
  return hn::IfThenElse(hn::RebindMask(RealTag(), mask), yes, no);
}

// The cells of a batch, laid out for the vector loop.
struct Batch {
  alignas(64) uint64_t bounds[kBatch];             // two offsets: just before the cell, and its end
  alignas(64) uint64_t words[kLongWords][kBatch];  // the last eight characters, the eight before those...
  alignas(64) uint64_t exponents[kBatch];
  const char* text;
  size_t count;

  HWY_INLINE Words sizes(size_t at) const {
    const Words both = hn::Load(WordTag(), bounds + at);
    return (hn::ShiftRight<32>(both) - both - all(1)) & all(UINT32_MAX);
  }

  HWY_INLINE bool fits_one_word() const {
    Words joined = all(0);
    for (size_t at = 0; at < count; at += hn::Lanes(WordTag())) joined = joined | (sizes(at) + all(7));
    return hn::AllTrue(WordTag(), hn::ShiftRight<4>(joined) == all(0));
  }

  HWY_INLINE void fetch_words(size_t word) {
    const char* from = text - 8 * (word + 1);
    const size_t cells = count;
    HWY_UNROLL(4)
    for (size_t at = 0; at < cells; ++at) words[word][at] = load_word(from + (bounds[at] >> 32));
  }
};

// A cell without the space or the quotes that some programs put around every number.
HWY_INLINE std::string_view unwrapped(std::string_view raw) {
  raw.remove_prefix(raw.starts_with(' '));
  const size_t quoted = raw.size() >= 2 && raw.front() == '"' && raw.back() == '"';
  return {raw.data() + quoted, raw.size() - 2 * quoted};
}

// Copies the cells' bounds and last words into `batch`, and fills the last vector with empty cells.
template <bool kWrapped>
HWY_INLINE void gather(const Cells cells, Batch& batch) {
  const char* text = batch.text = cells.block_text();
  const size_t count = cells.size();
  HWY_UNROLL(4)
  for (size_t at = 0; at < count; ++at) {
    uint64_t bounds = cells.bounds(at);
    if constexpr (kWrapped) {
      const std::string_view inner = unwrapped(cells.raw(at));
      bounds = static_cast<uint32_t>(inner.begin() - text - 1) | static_cast<uint64_t>(inner.end() - text)
                                                                     << 32;
    }
    batch.bounds[at] = bounds;
    batch.words[0][at] = load_word(text + (bounds >> 32) - 8);
  }
  for (batch.count = count; batch.count % kDecimalsOverrun != 0; ++batch.count) {
    batch.bounds[batch.count] = uint64_t{1} << 32;
    batch.words[0][batch.count] = 0;
  }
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

// Digits joined in pairs, then fours, then all eight.
HWY_INLINE Words value_of_digits(Words digits) {
  digits = (hn::ShiftLeft<3>(digits) + digits + digits + hn::ShiftRight<8>(digits)) & all(0x00FF00FF00FF00FF);
  digits = hn::ShiftRight<16>(digits * all(100 << 16 | 1)) & all(0x0000FFFF0000FFFF);
  return hn::ShiftRight<32>(digits * all(uint64_t{10000} << 32 | 1));
}

// A number read so far, eight characters at a time from the left.
struct Decimals {
  Words digits;  // as a whole number, the mark left out
  Words places;  // how many of them follow the mark
  Words marks;
  Words faults;

  // The last `used` characters of `word` belong to the cell: 0 to 8.
  HWY_INLINE void add(Words word, Words used, char mark) {
    const Words half = hn::ShiftLeft<2>(all(8) - used);  // two shifts, as one by 64 is undefined
    word = (word ^ each_byte('0')) & ((all(~uint64_t{0}) << half) << half);
    // The top bit of each byte that is not a digit. There may be one, and it must be the mark.
    const Words odd = (((word & each_byte(0x7F)) + each_byte(0x80 - 10)) | word) & each_byte(0x80);
    const Words odd_low = hn::ShiftRight<7>(odd);
    const Words odd_byte = odd | (odd - odd_low);
    faults = faults | ((word ^ each_byte(mark ^ '0')) & odd_byte) | (odd & (odd - all(1)));
    // The digits before the mark move up over it.
    const auto marked = is_set(odd);
    const Words ahead = hn::IfThenElseZero(marked, odd_low - all(1));
    word = hn::ShiftLeft<8>(word & ahead) | hn::AndNot(ahead | odd_byte, word);
    // Multiplying by the mark's bit brings the byte that counts the digits after it to the top.
    places = places + hn::ShiftLeft<3>(marks) + hn::ShiftRight<56>(odd_low * all(0x0706050403020100));
    marks = marks + hn::IfThenElseZero(marked, all(1));
    digits = digits * hn::IfThenElse(marked, all(10'000'000), all(100'000'000)) + value_of_digits(word);
  }
};

// Exact up to 10^22.
template <int kBits>
HWY_INLINE Reals power_of_ten(Words exponent) {
  Reals power = real(1);
  double factor = 10;
  HWY_UNROLL(5)
  for (int bit = 0; bit < kBits; ++bit, factor *= factor) {
    power = choose(hn::TestBit(exponent, all(uint64_t{1} << bit)), power * real(factor), power);
  }
  return power;
}

// Exact below 2^52.
HWY_INLINE Reals to_real(Words whole) {
  return (hn::BitCast(RealTag(), whole) | real(0x1p52)) - real(0x1p52);
}

// digits * 10^exponent for up to 19 digits. A fused multiply-add gives the exact error of the product or
// quotient, which corrects it. A result too near a tie for that to be sure is marked as a fault.
HWY_INLINE Reals scale_long(Words digits, Words exponent, Words& faults) {
  const auto divides = is_set(hn::ShiftRight<63>(exponent));
  const Words size = hn::IfThenElse(divides, all(0) - exponent, exponent);
  const Reals power = power_of_ten<5>(size);
  const Reals high = to_real(hn::ShiftRight<32>(digits)) * real(0x1p32);
  const Reals low = to_real(digits & all(UINT32_MAX));
  const Reals rounded = high + low;
  const Reals lost = low - (rounded - high);
  const Reals value = choose(divides, rounded / power, rounded * power);
  const Reals error = choose(divides, (hn::NegMulAdd(value, power, rounded) + lost) / power,
                             hn::MulSub(rounded, power, value) + lost * power);
  const Reals result = value + error * real(1 + 1e-9);
  faults = faults | hn::ShiftRight<63>(all(22) - size) |
           hn::BitCast(WordTag(), result ^ (value + error * real(1 - 1e-9)));
  return result;
}

// Converts cells of up to `kWords` words, and returns whether any is not plain.
template <int kWords>
HWY_INLINE bool convert(const Batch& batch, char mark, double* values, size_t& empty_cells) {
  const WordTag tag;
  Words any_fault = all(0);
  empty_cells = 0;
  for (size_t at = 0; at < batch.count; at += hn::Lanes(tag)) {
    Words size = batch.sizes(at);
    const auto empty = size == all(0);
    Words first_word = hn::Load(tag, batch.words[0] + at);
    HWY_UNROLL(2)
    for (int word = 1; word < kWords; ++word) {
      first_word = hn::IfThenElse(hn::ShiftRight<3>(size - all(1)) == all(word),
                                  hn::Load(tag, batch.words[word] + at), first_word);
    }
    const Words first_byte = (first_word >> (hn::ShiftLeft<3>(all(0) - size) & all(63))) & all(0xFF);
    const auto negative = hn::AndNot(empty, first_byte == all('-'));
    Decimals number{all(0), all(0), all(0), kWords > 1 ? hn::ShiftRight<63>(all(8 * kWords) - size) : all(0)};
    size = size - hn::IfThenElseZero(negative, all(1));
    HWY_UNROLL(3)
    for (int word = kWords - 1; word >= 0; --word) {
      if (kWords == kLongWords && word == 0)
        number.faults = number.faults | hn::ShiftRight<37>(number.digits);  // would overflow
      const Words used = kWords == 1 ? size : hn::Min(hn::Max(size, all(8 * word)) - all(8 * word), all(8));
      number.add(hn::Load(tag, batch.words[word] + at), used, mark);
    }
    Words faults = hn::IfThenElse(size == number.marks, all(1), number.faults);
    if constexpr (kWords > 1) faults = faults | hn::ShiftRight<1>(number.marks);
    if constexpr (kWords == 2) faults = faults | hn::ShiftRight<52>(number.digits);
    // Short digits and their power of ten are both exact as doubles, so one division rounds correctly.
    const Reals value =
        kWords == kLongWords
            ? scale_long(number.digits, hn::Load(tag, batch.exponents + at) - number.places, faults)
            : to_real(number.digits) / power_of_ten<2 + kWords>(number.places);
    faults = hn::IfThenZeroElse(empty, faults);
    any_fault = any_fault | faults;
    empty_cells += hn::CountTrue(tag, empty);
    const Reals plain = choose(empty, real(kNoNumber), choose(negative, hn::Neg(value), value));
    hn::StoreU(choose(is_set(faults), real(kNotPlain), plain), RealTag(), values + at);
  }
  return !hn::AllTrue(tag, any_fault == all(0));
}

HWY_INLINE bool convert_batch(Batch& batch, bool is_long, char mark, double* values, size_t& empty_cells) {
  if (is_long) {
    split_exponents(batch);
    for (int word = 0; word < kLongWords; ++word) batch.fetch_words(word);
    return convert<kLongWords>(batch, mark, values, empty_cells);
  }
  if (batch.fits_one_word()) return convert<1>(batch, mark, values, empty_cells);
  batch.fetch_words(1);
  return convert<2>(batch, mark, values, empty_cells);
}

// What the vectors leave, one at a time.
double read_singly(std::string_view text) {
  double value = 0;
  const auto [stop, failure] = std::from_chars(text.begin(), text.end(), value);
  return stop == text.end() && failure == std::errc() && std::abs(value) <= kLargestNumber ? value
                                                                                           : kNotPlain;
}

}  // namespace

size_t decimals_kernel(const Cells& cells, char mark, double* values, std::vector<uint32_t>& others) {
  Batch batch;
  bool wrapped = false;
  bool is_long = false;  // the column has exponents or many digits
  size_t all_empty_cells = 0;
  for (size_t first = 0; first < cells.size();) {
    const Cells part = cells.part(first, std::min(kBatch, cells.size() - first));
    wrapped |= part.raw(0).starts_with('"') || part.raw(0).starts_with(' ');
    wrapped ? gather<true>(part, batch) : gather<false>(part, batch);
    size_t empty_cells = 0;
    uint32_t left[kBatch];
    size_t count = 0;
    if (convert_batch(batch, is_long, mark, values + first, empty_cells)) {
      for (size_t at = first; at < first + part.size(); ++at) {
        left[count] = at;
        count += values[at] == kNotPlain;
      }
    }
    // If many are left and they are too long to be NA, the batch is done again as long numbers.
    if (HWY_NATIVE_FMA && !is_long && 16 * count > part.size() && cells.raw(left[0]).size() > 4) {
      is_long = true;
      continue;
    }
    for (const uint32_t at : std::span(left, count)) {
      if (mark == '.' && cells.raw(at).size() > 2) values[at] = read_singly(unwrapped(cells.raw(at)));
      if (values[at] == kNotPlain) others.push_back(at);
    }
    all_empty_cells += empty_cells - (batch.count - part.size());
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
  // With no mark settled only whole numbers are plain: a digit as the mark never matches a byte that is none.
  const char character = mark == DecimalMark::kComma ? ',' : mark == DecimalMark::kEither ? '0' : '.';
  return NBAYES_DISPATCH(decimals_kernel)(cells, character, values, others);
}

}  // namespace nbayes
#endif
