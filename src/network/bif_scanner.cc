#include "network/bif_scanner.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "nbayes/io/error.h"
#include "nbayes/io/input.h"
#include "nbayes/network/bif.h"

namespace nbayes {
namespace {

bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }
bool is_punctuation(char c) {
  return c == ',' || c == ';' || c == '(' || c == ')' || c == '{' || c == '}' || c == '[' || c == ']' ||
         c == '|';
}

// Undoes the writer's \xNN.
std::string unescaped(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    unsigned char byte = 0;
    const bool escaped = text.size() >= 4 && text.starts_with("\\x") &&
                         std::from_chars(&text[2], &text[3] + 1, byte, 16).ptr == &text[3] + 1;
    plain += escaped ? static_cast<char>(byte) : text[0];
    text.remove_prefix(escaped ? 4 : 1);
  }
  return plain;
}

}  // namespace

BifScanner::BifScanner(std::string_view text, std::string source) : source_(std::move(source)), rest_(text) {
  if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
  advance();
}

void BifScanner::skip_to(size_t end) {
  const std::string_view skipped = rest_.substr(0, end);
  line_ += std::ranges::count(skipped, '\n');
  rest_.remove_prefix(skipped.size());
}

void BifScanner::skip_space() {
  while (!rest_.empty() && !rest_.starts_with(kBifNamesComment)) {
    if (is_space(rest_[0])) {
      skip_to(1);
    } else if (rest_.starts_with("//")) {
      skip_to(rest_.find_first_of("\r\n"));
    } else if (rest_.starts_with("/*")) {
      const size_t end = rest_.find("*/", 2);
      if (end == std::string_view::npos) fail(line_, "this comment is never closed. End it with */.");
      skip_to(end + 2);
    } else {
      return;
    }
  }
}

size_t BifScanner::token_size() const {
  if (rest_.empty()) return 0;
  if (is_punctuation(rest_[0])) return 1;
  if (rest_.starts_with(kBifNamesComment)) return kBifNamesComment.size();
  if (rest_[0] == '"') {
    const size_t end = rest_.find_first_of("\"\n", 1);
    if (end == std::string_view::npos || rest_[end] != '"')
      fail(line_, "a quote is not closed on this line.");
    return end + 1;
  }
  return std::ranges::find_if(rest_, [](char c) { return is_space(c) || is_punctuation(c); }) - rest_.begin();
}

void BifScanner::advance() {
  skip_space();
  if (!rest_.empty()) token_line_ = line_;
  token_ = rest_.substr(0, token_size());
  rest_.remove_prefix(token_.size());
}

bool BifScanner::at_word() const { return !at_end() && !is_punctuation(token_[0]); }

bool BifScanner::accept(std::string_view token) {
  if (token_ != token) return false;
  advance();
  return true;
}

void BifScanner::expect(std::string_view token) {
  if (!accept(token)) fail_expecting(quote(token));
}

std::string BifScanner::word(std::string_view what) {
  if (!at_word()) fail_expecting(what);
  std::string text = token_[0] == '"' ? unescaped(token_.substr(1, token_.size() - 2)) : std::string(token_);
  advance();
  return text;
}

double BifScanner::number(std::string_view what) {
  double value = 0;
  const auto [end, error] = std::from_chars(token_.begin(), token_.end(), value);
  if (error != std::errc() || end != token_.end() || !(value >= 0)) fail_expecting(what);
  advance();
  return value;
}

bool BifScanner::accept_property() {
  if (token_ != "property") return false;
  bool quoted = false;
  const auto end = std::ranges::find_if(rest_, [&](char c) {
    quoted = c != '\n' && quoted != (c == '"');
    return c == ';' && !quoted;
  });
  if (end == rest_.end()) fail(token_line_, "this property does not end with ';'.");
  skip_to(end - rest_.begin() + 1);
  advance();
  return true;
}

void BifScanner::fail(size_t line, const std::string& problem) const {
  throw Error(fmt::format("{}, line {}: {}", source_, line, problem));
}

void BifScanner::fail_expecting(std::string_view what) const {
  fail(token_line_,
       fmt::format("expected {} but found {}.", what, at_end() ? "the end of the file" : quote(token_)));
}

}  // namespace nbayes
