#include "nbayes/io/json_writer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

#include "nbayes/io/error.h"

namespace nbayes {

void append_json(std::string& out, std::string_view text) {
  // C2 and E2 begin the characters above ASCII that a terminal obeys.
  const bool plain = std::all_of(text.begin(), text.end(), [](unsigned char byte) {
    return byte >= ' ' && byte != '"' && byte != '\\' && byte != 0x7F && byte != 0xC2 && byte != 0xE2;
  });
  if (plain) {
    ((out += '"') += text) += '"';
    return;
  }
  std::string escaped = nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  if (printable(escaped) != escaped)
    escaped = nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
  out += escaped;
}

void append_json(std::string& out, double value) {
  std::array<char, 32> digits;
  if (!std::isfinite(value)) {
    out += "null";
  } else if (std::abs(value) < 1e15 && value == static_cast<double>(static_cast<int64_t>(value))) {
    out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), static_cast<int64_t>(value)).ptr);
  } else {
    out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
  }
}

void JsonWriter::new_line() {
  out_ += '\n';
  line_begin_ = out_.size();
  out_.append(2 * std::count_if(levels_.begin(), levels_.end(),
                                [](const Level& level) { return level.layout != Layout::kOneLine; }),
              ' ');
}

void JsonWriter::separate() {
  constexpr size_t kWrapAfter = 100;
  if (std::exchange(after_key_, false) || levels_.empty()) return;
  Level& level = levels_.back();
  const bool follows = std::exchange(level.has_members, true);
  if (follows) out_ += ',';
  if (level.layout == Layout::kLines ||
      (follows && level.layout == Layout::kWrapped && out_.size() - line_begin_ > kWrapAfter)) {
    new_line();
  } else if (follows) {
    out_ += ' ';
  }
}

JsonWriter& JsonWriter::open(char opener, Layout layout) {
  separate();
  out_ += opener;
  levels_.push_back({opener == '{' ? '}' : ']', layout});
  return *this;
}

JsonWriter& JsonWriter::end() {
  const Level level = levels_.back();
  levels_.pop_back();
  if (level.layout == Layout::kLines && level.has_members) new_line();
  out_ += level.closer;
  if (levels_.empty()) out_ += '\n';
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  text(name);
  out_ += ": ";
  after_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::text(std::string_view value) {
  separate();
  append_json(out_, value);
  return *this;
}

JsonWriter& JsonWriter::number(double value) {
  separate();
  append_json(out_, value);
  return *this;
}

JsonWriter& JsonWriter::literal(std::string_view word) {
  separate();
  out_ += word;
  return *this;
}

JsonWriter& JsonWriter::texts(const std::vector<std::string>& values) {
  array(!levels_.empty() && levels_.front().layout == Layout::kLines ? Layout::kWrapped : Layout::kOneLine);
  for (const std::string& value : values) text(value);
  return end();
}

JsonWriter& JsonWriter::numbers(std::span<const double> values) {
  array(!levels_.empty() && levels_.front().layout == Layout::kLines ? Layout::kWrapped : Layout::kOneLine);
  for (const double value : values) number(value);
  return end();
}

JsonWriter& JsonWriter::numbers_by_name(const std::vector<std::string>& names,
                                        std::span<const double> values) {
  object();
  for (size_t at = 0; at < names.size(); ++at) key(names[at]).number(values[at]);
  return end();
}

}  // namespace nbayes
