// The arithmetic between the characters of a number and its value, for several at once: a number to a lane.
// Highway includes this again for each instruction set, hence the guard that toggles.
#if defined(NBAYES_CSV_DECIMAL_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NBAYES_CSV_DECIMAL_LANES_INL_H
#undef NBAYES_CSV_DECIMAL_LANES_INL_H
#else
#define NBAYES_CSV_DECIMAL_LANES_INL_H
#endif

#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace nbayes::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Each 64-bit lane holds eight characters of one cell, the earliest in the lowest byte.
using WordTag = hn::CappedTag<uint64_t, 8>;
using RealTag = hn::Rebind<double, WordTag>;
using Words = hn::Vec<WordTag>;
using Reals = hn::Vec<RealTag>;
using Lanes = hn::Mask<WordTag>;

HWY_INLINE Words all(uint64_t value) { return hn::Set(WordTag(), value); }
HWY_INLINE Reals real(double value) { return hn::Set(RealTag(), value); }
HWY_INLINE Words each_byte(uint8_t byte) { return all(uint64_t{0x0101010101010101} * byte); }
HWY_INLINE Lanes is_set(Words words) { return words != all(0); }

HWY_INLINE Reals choose(Lanes lanes, Reals yes, Reals no) {
  return hn::IfThenElse(hn::RebindMask(RealTag(), lanes), yes, no);
}

template <class Part>
HWY_INLINE auto split_into(Words words) {
  return hn::BitCast(hn::Repartition<Part, WordTag>(), words);
}

template <class Parts>
HWY_INLINE Words joined(Parts parts) {
  return hn::BitCast(WordTag(), parts);
}

// Digits joined in pairs, then fours, then all eight. Each product puts 10 a + b in its upper half.
HWY_INLINE Words value_of_digits(Words digits) {
  const auto pairs = split_into<uint16_t>(digits) * split_into<uint16_t>(all(0x0A010A010A010A01));
  const auto fours =
      split_into<uint32_t>(joined(hn::ShiftRight<8>(pairs))) * split_into<uint32_t>(all(0x0064000100640001));
  return hn::MulEven(hn::ShiftRight<16>(fours), split_into<uint32_t>(all(10'000))) +
         hn::ShiftRight<48>(joined(fours));
}

// The reverse, below 10^8: halved, then halved twice more. Each division is a product and a shift.
HWY_INLINE Words digits_of_value(Words value) {
  const auto times = [](Words words, uint32_t factor) HWY_ATTR {
    return hn::MulEven(split_into<uint32_t>(words), split_into<uint32_t>(all(factor)));
  };
  const auto shorts = [](uint16_t each)
                          HWY_ATTR { return split_into<uint16_t>(all(each * uint64_t{0x0001000100010001})); };
  const Words upper = hn::ShiftRight<40>(times(value, 109'951'163));
  const auto fours = split_into<uint16_t>(upper | hn::ShiftLeft<32>(value - times(upper, 10'000)));
  const auto hundreds = hn::ShiftRight<3>(hn::MulHigh(fours, shorts(5243)));
  const auto pairs =
      hundreds | split_into<uint16_t>(hn::ShiftLeft<16>(joined(fours - hundreds * shorts(100))));
  const auto tens = hn::MulHigh(pairs, shorts(6554));
  return joined(tens | hn::ShiftLeft<8>(pairs - tens * shorts(10)));
}

// Eight characters, less the decimal mark.
struct DigitWord {
  // `kept` has ones in the bytes that belong to the number.
  HWY_INLINE DigitWord(Words word, Words kept, char mark) {
    const Words values = (word ^ each_byte('0')) & kept;
    const auto is_mark = split_into<uint8_t>(values) == split_into<uint8_t>(each_byte(mark ^ '0'));
    const Words mark_bits = joined(hn::IfThenElseZero(is_mark, split_into<uint8_t>(each_byte(0x80))));
    const Words up_to_mark = mark_bits ^ (mark_bits - all(1));
    has_mark = is_set(mark_bits);
    places = hn::SumsOf8(split_into<uint8_t>(hn::AndNot(up_to_mark, each_byte(1))));
    // The digits before the mark move up over it. A second mark stays, and is a fault.
    digits =
        hn::IfThenElse(has_mark, hn::IfVecThenElse(up_to_mark, hn::ShiftLeft<8>(values), values), values);
  }

  // Not zero if some character is no digit.
  HWY_INLINE Words faults() const {
    return joined(hn::SaturatedSub(split_into<uint8_t>(digits), split_into<uint8_t>(each_byte(9))));
  }

  Words digits;
  Words places;  // the digits after the mark
  Lanes has_mark;
};

// Exact up to 10^22.
template <int kBits>
HWY_INLINE Reals power_of_ten(Words exponent) {
  alignas(64) static constexpr double kPowers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
  static constexpr double kSquares[] = {1e1, 1e2, 1e4, 1e8, 1e16};
  const RealTag tag;
  constexpr int kLookedUp = hn::MaxLanes(RealTag()) == 8 ? 3 : 0;
  Reals power = real(1);
  if constexpr (kLookedUp > 0)
    power = hn::TableLookupLanes(hn::Load(tag, kPowers), hn::IndicesFromVec(tag, exponent & all(7)));
  HWY_UNROLL(5)
  for (int bit = kLookedUp; bit < kBits; ++bit)
    power = choose(hn::TestBit(exponent, all(uint64_t{1} << bit)), power * real(kSquares[bit]), power);
  return power;
}

// Exact below 2^52.
HWY_INLINE Reals to_real(Words whole) {
  return (hn::BitCast(RealTag(), whole) | real(0x1p52)) - real(0x1p52);
}

// For a whole number below 2^32.
HWY_INLINE Words to_words(Reals whole) {
  return hn::BitCast(WordTag(), whole + real(0x1p52)) & all(UINT32_MAX);
}

// digits * 10^exponent for up to 19 digits. A fused multiply-add gives the exact error of the product or
// quotient, which corrects it. A result too near a tie for that to be sure is marked as a fault.
HWY_INLINE Reals scale_long(Words digits, Words exponent, Words& faults) {
  const Lanes divides = is_set(hn::ShiftRight<63>(exponent));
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

}  // namespace nbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
