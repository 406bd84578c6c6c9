#include "nbayes/cell/tokenizer.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "nbayes/cell/unicode.h"

namespace nbayes {
namespace {

constexpr size_t kPadding = 32;
constexpr size_t kMostCountedBytes = 1 << 16;
constexpr size_t kCachedCharacters = 1 << 15;

// An ASCII letter or digit in lower case, and 0 for any other byte.
constexpr std::array<char, 256> kWordBytes = [] {
  std::array<char, 256> bytes{};
  for (char digit = '0'; digit <= '9'; ++digit) bytes[digit] = digit;
  for (char letter = 'a'; letter <= 'z'; ++letter) bytes[letter] = bytes[letter - 'a' + 'A'] = letter;
  return bytes;
}();

bool is_unspaced_script(char32_t code) {
  constexpr std::array<std::pair<char32_t, char32_t>, 10> kRanges = {{
      {0x0E00, 0x0FFF},    // Thai, Lao, Tibetan
      {0x1000, 0x109F},    // Myanmar
      {0x1780, 0x17FF},    // Khmer
      {0x3005, 0x312F},    // iteration marks, kana, bopomofo
      {0x31F0, 0x31FF},    // small katakana
      {0x3400, 0x9FFF},    // Han
      {0xA000, 0xA4CF},    // Yi
      {0xF900, 0xFAFF},    // Han compatibility forms
      {0xFF66, 0xFF9D},    // half-width katakana
      {0x20000, 0x3FFFF},  // rare Han
  }};
  return std::any_of(kRanges.begin(), kRanges.end(),
                     [&](const auto& range) { return code >= range.first && code <= range.second; });
}

}  // namespace

Tokenizer::Kind Tokenizer::kind_of(char32_t code) {
  if (code == 0xFF9E || code == 0xFF9F) return Kind::kAccent;  // half-width voicing marks
  const char* category = utf8proc_category_string(static_cast<int32_t>(code));
  switch (category[0]) {
    case 'L':
    case 'N':
      return is_unspaced_script(code) ? Kind::kUnspaced : Kind::kWord;
    case 'M':
      return Kind::kAccent;
    case 'P':
    case 'S':
      return Kind::kPunctuation;
    default:
      return Kind::kSpace;
  }
}

Tokenizer::Character Tokenizer::look_up(std::string_view bytes) {
  Character character;
  const std::string folded = fold(bytes);
  const bool usable = folded.size() <= sizeof character.folded && folded.find(' ') == std::string::npos;
  character.size =
      (usable ? std::string_view(folded) : bytes).copy(character.folded, sizeof character.folded);
  character.kind = kind_of(take_character(bytes));
  return character;
}

inline const Tokenizer::Character& Tokenizer::take(std::string_view& text) {
  const size_t size =
      std::min<size_t>(std::clamp(std::countl_one(static_cast<uint8_t>(text.front())), 1, 4), text.size());
  uint32_t bytes = 0;
  for (size_t at = 0; at < size; ++at) bytes = bytes << 8 | static_cast<uint8_t>(text[at]);
  // The place is about the code point, so the characters of one script do not collide.
  Character& known =
      characters_[((bytes & 0x7F) ^ (bytes >> 2 & 0xFC0) ^ (bytes >> 4 & 0xF000)) & (characters_.size() - 1)];
  if (known.bytes != bytes) {
    known = look_up(text.substr(0, size));
    known.bytes = bytes;
  }
  text.remove_prefix(size);
  return known;
}

inline uint32_t Tokenizer::append(std::string_view bytes) {
  if (folded_.size() < used_ + bytes.size() + kPadding) folded_.resize(2 * (used_ + bytes.size() + kPadding));
  std::memcpy(&folded_[used_], bytes.data(), bytes.size());
  return used_ += bytes.size();
}

// The common case, without a branch for each letter. False if the text is not all ASCII.
bool Tokenizer::split_ascii(std::string_view text) {
  if (text.empty() || (text.front() & 0x80) != 0) return false;
  if (folded_.size() < text.size() + kPadding) folded_.resize(text.size() + kPadding);
  if (edges_.size() < text.size() + 1) edges_.resize(text.size() + 1);
  char* folded = folded_.data();
  uint32_t* edges = edges_.data();
  size_t count = 0;
  bool in_word = false;
  char all_bits = 0;
  for (uint32_t at = 0; at < text.size(); ++at) {
    const char letter = kWordBytes[static_cast<uint8_t>(text[at])];
    all_bits |= text[at];
    folded[at] = letter;
    edges[count] = at;
    count += in_word != (letter != 0);
    in_word = letter != 0;
  }
  if ((all_bits & 0x80) != 0) return false;
  edges[count] = text.size();
  tokens_.resize((count + 1) / 2);
  for (size_t word = 0; word < tokens_.size(); ++word) tokens_[word] = {edges[2 * word], edges[2 * word + 1]};
  return true;
}

void Tokenizer::find_units(std::string_view text) {
  // A small cache serves a few cells; the full one costs a small file too much time to set up.
  bytes_seen_ += text.size();
  characters_.resize(bytes_seen_ < 4096 ? 256 : kCachedCharacters);
  units_.clear();
  used_ = 0;
  bool accented = false;
  const auto compose_last = [&] {
    Span& span = units_.back().folded;
    const std::string composed = to_nfc(text_of(span));
    used_ = span.begin;
    span.end = append(composed);
    accented = false;
  };
  for (std::string_view rest = text; !rest.empty();) {
    const uint32_t begin = text.size() - rest.size();
    // Most Chinese characters start with one of these bytes, and none of those has another case or width.
    if (const auto lead = static_cast<uint8_t>(rest.front());
        lead >= 0xE5 && lead <= 0xE9 && rest.size() >= 3 && !accented) {
      Unit& unit = units_.emplace_back();
      unit.folded.begin = used_;
      unit.folded.end = append({rest.data(), 3});
      unit.source = {begin, begin + 3};
      unit.kind = Kind::kUnspaced;
      rest.remove_prefix(3);
      continue;
    }
    const Character& character = take(rest);
    const uint32_t end = text.size() - rest.size();
    const bool touches = !units_.empty() && units_.back().source.end == begin;
    const bool extends = touches && (character.kind == Kind::kAccent ||
                                     (character.kind == Kind::kWord && units_.back().kind == Kind::kWord));
    if (!extends) {
      if (accented) compose_last();
      if (character.kind == Kind::kSpace || character.kind == Kind::kAccent) continue;
      units_.push_back({{used_, used_}, {begin, end}, character.kind});
    }
    accented |= character.kind == Kind::kAccent;
    // Copying the whole array and keeping a part is faster than a copy of varying length.
    used_ = append({character.folded, sizeof character.folded}) - sizeof character.folded + character.size;
    units_.back().folded.end = used_;
    units_.back().source.end = end;
  }
  if (accented) compose_last();
}

// Runs of two or more words, joined by a space whatever stood between them.
void Tokenizer::add_word_runs(std::vector<Span>* sources) {
  std::string run;
  for (size_t first = 0; first < units_.size(); ++first) {
    if (units_[first].kind != Kind::kWord) continue;
    run = text_of(units_[first].folded);
    int length = 1;
    for (size_t last = first + 1; last < units_.size() && length < ngrams_; ++last) {
      if (units_[last].kind == Kind::kUnspaced) break;
      if (units_[last].kind != Kind::kWord) continue;
      run.append(" ").append(text_of(units_[last].folded));
      ++length;
      const uint32_t begin = used_;
      add_token({begin, append(run)}, {units_[first].source.begin, units_[last].source.end}, sources);
    }
  }
}

// Each word and unspaced character, and the runs of touching units in which every pair has such a character.
void Tokenizer::add_unspaced_runs(std::vector<Span>* sources) {
  const size_t longest = std::max(2, ngrams_);
  for (size_t first = 0; first < units_.size(); ++first) {
    const Unit& start = units_[first];
    if (start.kind != Kind::kPunctuation) add_token(start.folded, start.source, sources);
    for (size_t last = first + 1; last < std::min(units_.size(), first + longest); ++last) {
      const Unit& before = units_[last - 1];
      const Unit& unit = units_[last];
      if (before.source.end != unit.source.begin) break;
      if (before.kind != Kind::kUnspaced && unit.kind != Kind::kUnspaced) break;
      add_token({start.folded.begin, unit.folded.end}, {start.source.begin, unit.source.end}, sources);
    }
  }
}

std::span<const Tokenizer::Span> Tokenizer::split(std::string_view text) {
  if (ngrams_ == 1 && split_ascii(text)) return tokens_;
  tokens_.clear();
  find_units(text);
  add_unspaced_runs(nullptr);
  if (ngrams_ > 1) add_word_runs(nullptr);
  return tokens_;
}

void Tokenizer::append_keys(std::string_view text, TokenKeys& out) {
  const std::span<const Span> tokens = split(text);
  out.keys.resize(out.keys.size() + tokens.size());
  TextKey* key = out.keys.data() + out.keys.size() - tokens.size();
  const char* folded = folded_.data();
  for (const Span token : tokens) {
    const std::string_view word(folded + token.begin, token.end - token.begin);
    *key++ = TextKey::of_padded(word);
    if (word.size() > TextKey::kLongestInline) out.long_tokens.emplace_back(word);
  }
}

std::vector<std::pair<std::string, Tokenizer::Span>> Tokenizer::locate(std::string_view text) {
  std::vector<Span> sources;
  tokens_.clear();
  find_units(text);
  add_unspaced_runs(&sources);
  add_word_runs(&sources);
  std::vector<std::pair<std::string, Span>> located;
  for (size_t at = 0; at < tokens_.size(); ++at) located.emplace_back(text_of(tokens_[at]), sources[at]);
  return located;
}

double Tokenizer::count_words(std::string_view text) {
  // Only spaces and unspaced characters part words here, so that "Married-civ-spouse" and a UUID are one.
  if (text.find_first_of(" \n\t") == std::string_view::npos && is_ascii(text)) return 1;
  find_units(text.substr(0, kMostCountedBytes));
  double words = 0;
  bool counted = false;
  for (size_t at = 0; at < units_.size(); ++at) {
    const Unit& unit = units_[at];
    if (at > 0 && units_[at - 1].source.end != unit.source.begin) counted = false;
    if (unit.kind == Kind::kPunctuation) continue;
    words += unit.kind == Kind::kUnspaced ? 0.5 : counted ? 0 : 1;
    counted = unit.kind == Kind::kWord;
  }
  return words;
}

}  // namespace nbayes
