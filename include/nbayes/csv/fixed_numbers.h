#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

namespace nbayes {

inline constexpr int kMostPrecision = 17;

/// Appends `value` with `precision` decimals, never as -0.000.
void append_fixed(std::string& out, double value, int precision);

/// Writes many numbers as `append_fixed` does, in a twentieth of the time: their digits are found in vectors.
class FixedNumbers {
 public:
  /// The room that `write` needs for each number and its separator.
  static constexpr size_t kRoom = 48;

  explicit FixedNumbers(int precision) : precision_(precision) {}

  /// Lists a number.
  void add(double value) { values_.push_back(value); }
  void add(std::span<const double> values) {
    for (const double value : values) add(value);
  }

  /// Call between listing and writing.
  void spell();

  /// Writes the next `count` of the listed numbers, each after `separator`, and returns the end.
  char* write(char* out, size_t count, char separator) {
    const uint64_t* wholes = wholes_.data();
    const uint64_t* sizes = sizes_.data();
    const uint64_t* fractions = fractions_.data();
    const size_t fraction_size = 1 + precision_;
    const size_t first = next_;
    next_ += count;
    for (size_t at = first; at < first + count; ++at) {
      *out++ = separator;
      const size_t size = sizes[at];
      if (size == 0) {
        out = write_slowly(out, values_[at]);
        continue;
      }
      std::memcpy(out, wholes + at, sizeof *wholes);
      std::memcpy(out + size, fractions + at, sizeof *fractions);
      out += size + fraction_size;
    }
    return out;
  }

  void clear() { values_.clear(); }

 private:
  char* write_slowly(char* out, double value) const;

  int precision_;
  size_t next_ = 0;
  std::vector<double> values_;
  std::vector<uint64_t> wholes_;     // characters: the sign and the whole part
  std::vector<uint64_t> sizes_;      // of those; 0 for a number that is left to the library
  std::vector<uint64_t> fractions_;  // characters: the point and the decimals
};

}  // namespace nbayes
