#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "nbayes/cell/string_index.h"

namespace nbayes {

/// Tokens ready to be looked up.
struct TokenKeys {
  std::vector<TextKey> keys;
  std::vector<std::string> long_tokens;  // of the keys that do not hold their text, in order

  void clear() {
    keys.clear();
    long_tokens.clear();
  }
};

/// Splits text into tokens, folded in case and width.
///
/// A word is a run of letters and digits. Scripts written without spaces give each character, and each
/// pair of neighbours of which one is such a character: "很好, ok" gives 很, 好, 很好, "好," and ok.
/// With `ngrams` over 1, runs of up to that many words or characters are tokens too.
class Tokenizer {
 public:
  struct Span {
    uint32_t begin;
    uint32_t end;
  };

  explicit Tokenizer(int ngrams = 1) : ngrams_(ngrams) {}

  /// The tokens of `text`, valid until the next call.
  std::span<const Span> split(std::string_view text);

  /// A token's text. At least 16 bytes are readable from its start.
  std::string_view text_of(Span token) const { return {&folded_[token.begin], token.end - token.begin}; }

  void append_keys(std::string_view text, TokenKeys& out);

  /// The same tokens, each with the bytes of `text` that it came from.
  std::vector<std::pair<std::string, Span>> locate(std::string_view text);

  /// How many words `text` has, two unspaced characters counting as one.
  double count_words(std::string_view text);

 private:
  enum class Kind : uint8_t { kSpace, kPunctuation, kWord, kUnspaced, kAccent };

  // What is known of one character, kept because asking utf8proc is slow.
  struct Character {
    uint32_t bytes = 0;  // its UTF-8
    Kind kind = Kind::kSpace;
    uint8_t size = 0;
    char folded[10] = {};
  };

  // A word, an unspaced character or a punctuation mark.
  struct Unit {
    Span folded;
    Span source;
    Kind kind;
  };

  static Kind kind_of(char32_t code);
  const Character& take(std::string_view& text);
  static Character look_up(std::string_view bytes);
  bool split_ascii(std::string_view text);
  void find_units(std::string_view text);
  void add_word_runs(std::vector<Span>* sources);
  void add_unspaced_runs(std::vector<Span>* sources);
  void add_token(Span folded, Span source, std::vector<Span>* sources) {
    tokens_.push_back(folded);
    if (sources != nullptr) sources->push_back(source);
  }
  uint32_t append(std::string_view bytes);

  int ngrams_;
  std::vector<Character> characters_;
  std::vector<Unit> units_;
  std::vector<uint32_t> edges_;
  std::vector<Span> tokens_;
  std::string folded_;
  uint32_t used_ = 0;
  size_t bytes_seen_ = 0;
};

}  // namespace nbayes
