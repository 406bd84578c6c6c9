#include "nbayes/csv/fixed_numbers.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "io/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "csv/fixed_numbers.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "csv/decimal_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nbayes::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

void spell_kernel(std::span<const double> values, int /*precision*/, uint64_t* /*wholes*/, uint64_t* sizes,
                  uint64_t* /*fractions*/) {
  std::fill_n(sizes, values.size(), 0);
}

#else

// For a precision from 1 to 7, and whole vectors of values.
void spell_kernel(std::span<const double> values, int precision, uint64_t* wholes, uint64_t* sizes,
                  uint64_t* fractions) {
  const WordTag tag;
  const double unit = std::pow(10, precision);
  const Reals to_seven_places = real(std::pow(10, 7 - precision));
  for (size_t at = 0; at < values.size(); at += hn::Lanes(tag)) {
    const Reals size = hn::Abs(hn::LoadU(RealTag(), &values[at]));
    const Reals below = hn::Floor(size);
    const Reals scaled = (size - below) * real(unit);
    const Reals rounded = hn::Round(scaled);
    const auto carries = rounded == real(unit);
    // Too near a tie, the rounding of `scaled` itself could decide it.
    const auto is_sure = hn::And(size < real(9'999'999), hn::Abs(scaled - rounded) < real(0.499999));
    hn::StoreU(to_words(below + hn::IfThenElseZero(carries, real(1))), tag, wholes + at);
    hn::StoreU(to_words(hn::IfThenZeroElse(carries, rounded * to_seven_places)), tag, fractions + at);
    hn::StoreU(hn::VecFromMask(tag, hn::RebindMask(tag, is_sure)), tag, sizes + at);
  }
  for (size_t at = 0; at < values.size(); at += hn::Lanes(tag)) {
    const Words whole = hn::LoadU(tag, wholes + at);
    const Words fraction = hn::LoadU(tag, fractions + at);
    const Lanes negative =
        hn::And(hn::RebindMask(tag, hn::LoadU(RealTag(), &values[at]) < real(0)), is_set(whole | fraction));
    // Leading zeros are the bytes below the lowest bit. The last digit stays, and
    // before the first may come a sign.
    const Words digits = digits_of_value(whole);
    const Words marked = digits | all(uint64_t{1} << 56);
    const Words leading = hn::ShiftRight<7>(hn::AndNot(marked, marked - all(1))) & each_byte(1);
    const Words skipped = hn::SumsOf8(split_into<uint8_t>(leading)) - hn::IfThenElseZero(negative, all(1));
    const Words characters = (digits | each_byte('0')) >> hn::ShiftLeft<3>(skipped);
    hn::StoreU(characters ^ hn::IfThenElseZero(negative, all('0' ^ '-')), tag, wholes + at);
    hn::StoreU((all(8) - skipped) & hn::LoadU(tag, sizes + at), tag, sizes + at);
    hn::StoreU(digits_of_value(fraction) ^ each_byte('0') ^ all('0' ^ '.'), tag, fractions + at);
  }
}

#endif

}  // namespace nbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nbayes {
namespace {

char* write_fixed(char* out, double value, int precision) {
  const auto format = std::abs(value) < 1e21 ? std::chars_format::fixed : std::chars_format::scientific;
  char* end = std::to_chars(out, out + FixedNumbers::kRoom - 1, value, format, precision).ptr;
  const bool negative_zero =
      *out == '-' && std::all_of(out + 1, end, [](char byte) { return byte == '0' || byte == '.'; });
  return negative_zero ? std::copy(out + 1, end, out) : end;
}

}  // namespace

void append_fixed(std::string& out, double value, int precision) {
  std::array<char, FixedNumbers::kRoom> digits;
  out.append(digits.data(), write_fixed(digits.data(), value, precision));
}

char* FixedNumbers::write_slowly(char* out, double value) const {
  return write_fixed(out, value, precision_);
}

void FixedNumbers::spell() {
  constexpr size_t kLanes = 8;
  next_ = 0;
  values_.resize((values_.size() + kLanes - 1) / kLanes * kLanes);
  for (std::vector<uint64_t>* words : {&wholes_, &sizes_, &fractions_}) words->resize(values_.size());
  if (precision_ >= 1 && precision_ <= 7)
    NBAYES_DISPATCH(spell_kernel)(values_, precision_, wholes_.data(), sizes_.data(), fractions_.data());
}

}  // namespace nbayes
#endif
