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
  alignas(64) uint64_t last[kBatch];    // the last eight characters
  alignas(64) uint64_t before[kBatch];  // the eight before those
  alignas(64) uint64_t size[kBatch];    // without a minus sign, which is the top bit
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
template <bool kTwoWords>
HWY_INLINE bool convert(const Batch& batch, size_t count, char mark, double* values, size_t& empty_cells) {
  const WordTag tag;
  const RealTag real;
  const auto where = [&](auto mask) HWY_ATTR { return hn::RebindMask(real, mask); };
  Words any_fault = all(0);
  for (size_t at = 0; at < count; at += hn::Lanes(tag)) {
    const Words signed_size = hn::Load(tag, batch.size + at);
    const Words sign = signed_size & all(uint64_t{1} << 63);
    const Words size = signed_size ^ sign;
    const Words unused = hn::ShiftLeft<3>((all(16) - size) & all(31));
    const auto is_short = is_set(unused & all(64 | 128));
    Decimals number{all(0), all(0), all(0), all(0)};
    if constexpr (kTwoWords)
      number.add(hn::Load(tag, batch.before + at), hn::IfThenElse(is_short, all(64), unused), mark);
    number.add(hn::Load(tag, batch.last + at),
               hn::IfThenElseZero(is_short, hn::Min(unused - all(64), all(64))), mark);
    Words faults = number.faults | hn::ShiftRight<1>(number.marks) | hn::ShiftRight<52>(number.digits) |
                   hn::ShiftRight<63>(all(16) - size) | hn::IfThenElseZero(size == number.marks, all(1));
    const auto empty = signed_size == all(0);
    empty_cells += hn::CountTrue(tag, empty);
    faults = hn::IfThenZeroElse(empty, faults);
    any_fault = any_fault | faults;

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
    value = hn::IfThenElse(where(empty), hn::Set(real, kNoNumber), value | hn::BitCast(real, sign));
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

// Returns whether any cell needs two words.
template <bool kWrapped>
HWY_INLINE bool gather(const Cells cells, Batch& batch) {
  uint64_t sizes = 0;
  for (size_t at = 0; at < cells.size(); ++at) {
    const std::string_view text = kWrapped ? unwrapped(cells.raw(at)) : cells.raw(at);
    const uint64_t negative = text.data()[0] == '-';
    const char* end = text.data() + text.size();
    batch.last[at] = load_word(end - 8);
    batch.before[at] = load_word(end - 16);
    batch.size[at] = (text.size() - negative) | negative << 63;
    sizes |= text.size() - negative + 7;
  }
  for (size_t at = cells.size(); at % kDecimalsOverrun != 0; ++at) {
    batch.last[at] = batch.before[at] = uint64_t{'0'} << 56;
    batch.size[at] = 1;
  }
  return sizes >= 16;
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
    const bool two_words = wrapped ? gather<true>(part, batch) : gather<false>(part, batch);
    if (!(two_words ? convert<true>(batch, part.size(), mark, values + first, empty_cells)
                    : convert<false>(batch, part.size(), mark, values + first, empty_cells))) {
      continue;
    }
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
