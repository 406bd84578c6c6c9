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

constexpr size_t kBatch = 128;
constexpr double kNotPlain = std::numeric_limits<double>::infinity();

HWY_INLINE Words all(uint64_t value) { return hn::Set(WordTag(), value); }
HWY_INLINE Words each_byte(uint8_t byte) { return all(0x0101010101010101 * byte); }
HWY_INLINE auto is_set(Words words) { return hn::Not(words == all(0)); }

// The cells of a batch, laid out for the vector loop.
struct Batch {
  alignas(64) uint64_t bounds[kBatch];  // two offsets: just before the cell, and its end
  alignas(64) uint64_t last[kBatch];    // the last eight characters
  alignas(64) uint64_t before[kBatch];  // the eight before those
  size_t count;

  HWY_INLINE Words sizes(size_t at) const {
    const Words both = hn::Load(WordTag(), bounds + at);
    return (hn::ShiftRight<32>(both) - both - all(1)) & all(UINT32_MAX);
  }
};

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

  // `unused` counts the bits of `word` that lie before the cell: 0 to 64.
  HWY_INLINE void add(Words word, Words unused, char mark) {
    const Words half = hn::ShiftRight<1>(unused);  // two shifts, as one by 64 is undefined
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
    places = places + hn::IfThenElseZero(is_set(marks), all(8)) +
             hn::ShiftRight<56>(odd_low * all(0x0706050403020100));
    marks = marks + hn::IfThenElseZero(marked, all(1));
    digits = digits * hn::IfThenElse(marked, all(10'000'000), all(100'000'000)) + value_of_digits(word);
  }
};

// Digits below 2^52 and a power of ten are both exact as doubles, so one division rounds correctly.
// Returns whether any cell is not plain.
template <bool kTwoWords>
HWY_INLINE bool convert(const Batch& batch, char mark, double* values, size_t& empty_cells) {
  const WordTag tag;
  const RealTag real;
  const auto where = [&](auto mask) HWY_ATTR { return hn::RebindMask(real, mask); };
  Words any_fault = all(0);
  for (size_t at = 0; at < batch.count; at += hn::Lanes(tag)) {
    const Words last = hn::Load(tag, batch.last + at);
    const Words before = kTwoWords ? hn::Load(tag, batch.before + at) : last;
    Words size = batch.sizes(at);
    const auto empty = size == all(0);
    const Words first_word =
        kTwoWords ? hn::IfThenElse(hn::TestBit(size - all(1), all(8)), before, last) : last;
    const Words first_byte = (first_word >> (hn::ShiftLeft<3>(all(0) - size) & all(63))) & all(0xFF);
    const auto negative = hn::AndNot(empty, first_byte == all('-'));
    Words faults = kTwoWords ? hn::ShiftRight<63>(all(16) - size) : all(0);
    size = size - hn::IfThenElseZero(negative, all(1));

    Decimals number{all(0), all(0), all(0), all(0)};
    if constexpr (kTwoWords) number.add(before, hn::ShiftLeft<3>(hn::Min(all(16) - size, all(8))), mark);
    number.add(last, hn::ShiftLeft<3>(all(8) - (kTwoWords ? hn::Min(size, all(8)) : size)), mark);
    if constexpr (kTwoWords)
      faults = faults | hn::ShiftRight<1>(number.marks) | hn::ShiftRight<52>(number.digits);
    faults = hn::IfThenZeroElse(empty, hn::IfThenElse(size == number.marks, all(1), faults | number.faults));
    any_fault = any_fault | faults;
    empty_cells += hn::CountTrue(tag, empty);

    auto power = hn::Set(real, 1);
    double factor = 10;
    HWY_UNROLL(4)
    for (uint64_t bit = 1; bit <= (kTwoWords ? 8 : 4); bit *= 2, factor *= factor) {
      power =
          hn::IfThenElse(where(hn::TestBit(number.places, all(bit))), power * hn::Set(real, factor), power);
    }
    const auto two_to_52 = hn::Set(real, 0x1p52);
    auto value =
        ((hn::BitCast(real, number.digits & all((uint64_t{1} << 52) - 1)) | two_to_52) - two_to_52) / power;
    value = hn::IfThenElse(where(empty), hn::Set(real, kNoNumber),
                           hn::IfThenElse(where(negative), hn::Neg(value), value));
    hn::StoreU(hn::IfThenElse(where(is_set(faults)), hn::Set(real, kNotPlain), value), real, values + at);
  }
  return !hn::AllTrue(tag, any_fault == all(0));
}

// A cell without the space or the quotes that some programs put around every number.
HWY_INLINE std::string_view unwrapped(std::string_view raw) {
  raw.remove_prefix((raw.data()[0] == ' ') & !raw.empty());
  const size_t quoted = (raw.size() >= 2) & (raw.data()[0] == '"') & (raw.data()[raw.size() - 1] == '"');
  return {raw.data() + quoted, raw.size() - 2 * quoted};
}

// Copies the cells' bounds and last words into `batch`, and fills the last vector with zeros.
template <bool kWrapped>
HWY_INLINE void gather(const Cells cells, Batch& batch) {
  const char* text = cells.block_text();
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
    batch.last[at] = load_word(text + (bounds >> 32) - 8);
  }
  for (batch.count = cells.size(); batch.count % kDecimalsOverrun != 0; ++batch.count) {
    batch.bounds[batch.count] = uint64_t{2} << 32;
    batch.last[batch.count] = uint64_t{'0'} << 56;
  }
}

// Returns whether any cell is longer than a word, and if so fetches the words before.
HWY_INLINE bool gather_longer(const char* text, Batch& batch) {
  Words sizes = all(0);
  for (size_t at = 0; at < batch.count; at += hn::Lanes(WordTag()))
    sizes = sizes | (batch.sizes(at) + all(7));
  if (hn::AllTrue(WordTag(), hn::ShiftRight<4>(sizes) == all(0))) return false;
  HWY_UNROLL(4)
  for (size_t at = 0; at < batch.count; ++at)
    batch.before[at] = load_word(text + (batch.bounds[at] >> 32) - 16);
  return true;
}

// Exponents and long mantissas, one at a time.
double read_longer(std::string_view text) {
  double value = 0;
  const auto [stop, failure] = std::from_chars(text.begin(), text.end(), value);
  return stop == text.end() && failure == std::errc() && std::abs(value) <= kLargestNumber ? value
                                                                                           : kNotPlain;
}

}  // namespace

size_t decimals_kernel(const Cells& cells, char mark, double* values, std::vector<uint32_t>& others) {
  Batch batch;
  bool wrapped = false;
  size_t empty_cells = 0;
  for (size_t first = 0; first < cells.size(); first += kBatch) {
    const Cells part = cells.part(first, std::min(kBatch, cells.size() - first));
    wrapped |= part.raw(0).starts_with('"') || part.raw(0).starts_with(' ');
    wrapped ? gather<true>(part, batch) : gather<false>(part, batch);
    const bool has_others = gather_longer(cells.block_text(), batch)
                                ? convert<true>(batch, mark, values + first, empty_cells)
                                : convert<false>(batch, mark, values + first, empty_cells);
    if (!has_others) continue;
    uint32_t left[kBatch];
    size_t count = 0;
    for (size_t at = first; at < first + part.size(); ++at) {
      left[count] = at;
      count += values[at] == kNotPlain;
    }
    for (const uint32_t at : std::span(left, count)) {
      if (mark == '.' && cells.raw(at).size() > 2) values[at] = read_longer(unwrapped(cells.raw(at)));
      if (values[at] == kNotPlain) others.push_back(at);
    }
  }
  return empty_cells;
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
