#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace nbayes {

static_assert(std::endian::native == std::endian::little);

inline uint64_t load_word(const char* bytes) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// A text as two machine words. Up to 15 bytes it is the text and its length, so most levels and
/// words compare in two instructions. A longer text is its hash and a tag.
struct TextKey {
  static constexpr size_t kLongestInline = 15;
  static constexpr uint64_t kLongTag = uint64_t{0xFF} << 56;

  uint64_t low = 0;
  uint64_t high = 0;

  /// 16 bytes must be readable from the start of `text`.
  static TextKey of_padded(std::string_view text) {
    if (text.size() > kLongestInline) return of_long(text);
    // Sixteen ones and then zeros: the window that starts `size` before the zeros is the mask.
    static constexpr char kMasks[32] = "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";
    const char* mask = kMasks + 16 - text.size();
    return {load_word(text.data()) & load_word(mask),
            (load_word(text.data() + 8) & load_word(mask + 8)) | uint64_t{text.size()} << 56};
  }

  static TextKey of(std::string_view text) {
    if (text.size() > kLongestInline) return of_long(text);
    char padded[16] = {};
    return of_padded({padded, text.copy(padded, kLongestInline)});
  }

  bool operator==(const TextKey&) const = default;
  bool is_long() const { return high >= kLongTag; }
  /// Of a key that is not long.
  std::string_view text() const {
    return {reinterpret_cast<const char*>(this), static_cast<size_t>(high >> 56)};
  }
  /// Its top bits are the well-mixed ones.
  uint64_t hash() const { return is_long() ? low : short_hash(); }
  uint64_t short_hash() const { return (low + high * 0xD6E8FEB86659FD93) * 0x9E3779B97F4A7C15; }

 private:
  static uint64_t mix(uint64_t a, uint64_t b) {
    const __uint128_t product = __uint128_t{a ^ 0x9E3779B97F4A7C15} * (b ^ 0xD6E8FEB86659FD93);
    return static_cast<uint64_t>(product >> 64) ^ static_cast<uint64_t>(product);
  }

  // Three pieces of 16 bytes cover a text of up to 48 without a loop, whose end would be mispredicted.
  static TextKey of_long(std::string_view text) {
    const auto piece = [&](size_t at, uint64_t hash) {
      return mix(load_word(&text[at]) ^ hash, load_word(&text[at + 8]));
    };
    uint64_t hash = piece(0, text.size());
    size_t at = 16;
    for (; at + 32 < text.size(); at += 16) hash = piece(at, hash);
    const size_t last = text.size() - 16;
    return {piece(last, piece(std::min(at, last), hash)), kLongTag};
  }
};

/// Numbers distinct texts 0, 1, 2... in order of arrival. Every level and word of
/// the input passes through here.
class StringIndex {
 public:
  static constexpr int32_t kAbsent = -1;

  size_t size() const { return keys_.size(); }
  bool empty() const { return keys_.empty(); }

  /// Valid until the next `add`.
  std::string_view operator[](size_t id) const {
    const TextKey& key = keys_[id];
    if (!key.is_long()) return key.text();
    const size_t which = key.high & ~TextKey::kLongTag;
    return {&long_bytes_[long_ends_[which]], long_ends_[which + 1] - long_ends_[which]};
  }

  /// `text` is read only if `key` is long.
  int32_t find(TextKey key, std::string_view text) const {
    if (empty()) return kAbsent;
    for (size_t slot = key.hash() >> shift_;; ++slot) {
      const int32_t id = slots_[slot & (slots_.size() - 1)];
      if (id == kAbsent) return id;
      if (keys_[id].low == key.low && (key.is_long() ? holds_long(id, text) : keys_[id].high == key.high))
        return id;
    }
  }
  int32_t find(std::string_view text) const { return find(TextKey::of(text), text); }

  /// The text's number, new or old.
  int32_t add(TextKey key, std::string_view text) {
    const int32_t id = find(key, text);
    return id != kAbsent ? id : append(key, text);
  }
  int32_t add(std::string_view text) { return add(TextKey::of(text), text); }

  /// Finds many short keys at once; long ones come back absent. A large index lies mostly outside the
  /// cache, and this waits for many reads together rather than for each in turn.
  void find_short(std::span<const TextKey> keys, int32_t* ids) const;

  void reserve(size_t expected);

  /// A quick test that may fail for two that hold the same long texts.
  bool is_copy_of(const StringIndex& other) const {
    return keys_ == other.keys_ && long_ends_ == other.long_ends_ && long_bytes_ == other.long_bytes_;
  }

  std::vector<std::string> texts() const;

  /// An index of the texts numbered `ids`, which are distinct, in that order.
  StringIndex chosen(const std::vector<uint32_t>& ids) const;

 private:
  bool holds_long(int32_t id, std::string_view text) const {
    const std::string_view held = (*this)[id];
    if (held.size() != text.size() || text.size() > 48) return held == text;
    const auto differs = [&](size_t at) {
      return (load_word(&held[at]) ^ load_word(&text[at])) |
             (load_word(&held[at + 8]) ^ load_word(&text[at + 8]));
    };
    return (differs(0) | differs((text.size() - 16) / 2) | differs(text.size() - 16)) == 0;
  }

  int32_t append(TextKey key, std::string_view text);
  void make_slots(size_t count);
  void place(size_t id);

  std::vector<int32_t> slots_;  // open addressing, a power of two long
  int shift_ = 0;               // takes a hash to a slot
  std::vector<TextKey> keys_;
  std::string long_bytes_;
  std::vector<size_t> long_ends_;
};

}  // namespace nbayes
