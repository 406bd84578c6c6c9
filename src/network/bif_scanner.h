#pragma once

#include <string>
#include <string_view>

namespace nbayes {

/// Cuts BIF text into punctuation and words, passing over comments. A word is anything between spaces and
/// punctuation (`<5`, `12+`, `Asy/Patch`), or text in double quotes.
class BifScanner {
 public:
  BifScanner(std::string_view text, std::string source);

  bool at_end() const { return token_.empty(); }
  bool at_word() const;
  size_t line() const { return token_line_; }

  /// Moves past the next token if it is `token`.
  bool accept(std::string_view token);
  void expect(std::string_view token);
  /// `what` describes the token wanted, for the error if it is not there.
  std::string word(std::string_view what);
  double number(std::string_view what);
  /// Moves past the rest of a `property` line, which is free text.
  bool accept_property();

  [[noreturn]] void fail(size_t line, const std::string& problem) const;
  [[noreturn]] void fail_expecting(std::string_view what) const;

 private:
  void advance();
  void skip_space();
  void skip_to(size_t end);
  size_t token_size() const;

  std::string source_;
  std::string_view rest_;
  std::string_view token_;
  size_t line_ = 1;
  size_t token_line_ = 1;
};

}  // namespace nbayes
