#include "nbayes/io/json_reader.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

#include "nbayes/io/error.h"

namespace nbayes {

// Receives the events of nlohmann's parser.
class JsonDocument::Builder {
 public:
  Builder(JsonDocument& document, std::string_view text) : document_(document), text_(text) {}

  bool null() { return add(Kind::kNull, 0); }
  bool boolean(bool value) { return add(Kind::kFlag, value); }
  bool number_integer(int64_t value) { return add(Kind::kNumber, static_cast<double>(value)); }
  bool number_unsigned(uint64_t value) { return add(Kind::kNumber, static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) { return add(Kind::kNumber, value); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool key(const std::string& text) { return string(text); }
  bool string(const std::string& text) {
    add(Kind::kText, static_cast<double>(document_.texts_.size()));
    document_.nodes_.back().end = (document_.texts_ += text).size();
    return true;
  }
  bool start_object(size_t /*size*/) { return open(Kind::kObject); }
  bool start_array(size_t /*size*/) { return open(Kind::kArray); }
  bool end_object() { return end_array(); }
  bool end_array() {
    document_.nodes_[open_.back()].end = document_.nodes_.size();
    open_.pop_back();
    return true;
  }
  bool parse_error(size_t position, const std::string& token, const std::exception& /*error*/) {
    if (position > text_.size()) document_.fail(text_.empty() ? "it is empty" : "it ends too early");
    const std::string_view before = text_.substr(0, position);
    const std::string_view near =
        std::string_view(token).substr(token.size() - std::min<size_t>(token.size(), 20));
    document_.fail(fmt::format("line {} is not JSON, near {}",
                               1 + std::count(before.begin(), before.end(), '\n'), quote(near)));
  }

 private:
  static constexpr size_t kDeepest = 32;
  static constexpr size_t kMostValues = size_t{1} << 25;

  bool add(Kind kind, double value) {
    if (document_.nodes_.size() == kMostValues)
      document_.fail(fmt::format("it has more than the limit of {} values", kMostValues));
    document_.nodes_.push_back({kind, 0, value});
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() == kDeepest) document_.fail("it is nested too deeply");
    open_.push_back(document_.nodes_.size());
    return add(kind, 0);
  }

  JsonDocument& document_;
  std::string_view text_;
  std::vector<size_t> open_;
};

JsonDocument::JsonDocument(std::string_view text, std::string fault_prefix, std::string remedy)
    : fault_prefix_(std::move(fault_prefix)), remedy_(std::move(remedy)) {
  Builder builder(*this, text);
  nodes_.reserve(std::min<size_t>(text.size() / 4, 1 << 22));
  nlohmann::json::sax_parse(text.begin(), text.end(), &builder);
}

JsonValue JsonDocument::root() const { return {*this, 0}; }

void JsonDocument::fail(std::string_view what) const {
  throw Error(fmt::format("{}: {}. {}", fault_prefix_, what, remedy_));
}

void JsonValue::fail(std::string_view what) const {
  std::string path;
  for (JsonValue outer = document_->root(); outer.position_ != position_;) {
    JsonValue previous = outer;
    JsonValue inner = outer.first();
    size_t index = 0;
    for (; inner.next().position_ <= position_; ++index) previous = std::exchange(inner, inner.next());
    path += outer.is_object() ? (path.empty() ? "" : ".") + printable(previous.text())
                              : fmt::format("[{}]", index);
    outer = inner;
  }
  document_->fail(fmt::format("{} {}", path.empty() ? "it" : path, what));
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  if (!is_object()) fail("must be an object");
  for (JsonValue member = first(); member.position_ < node().end; member = member.next().next()) {
    if (member.text() == key) return member.next();
  }
  return std::nullopt;
}

JsonValue JsonValue::operator[](std::string_view key) const {
  const auto member = find(key);
  if (!member) fail(fmt::format("has no \"{}\"", key));
  return *member;
}

std::vector<JsonValue> JsonValue::items(std::optional<size_t> size) const {
  if (node().kind != Kind::kArray) fail("must be an array");
  std::vector<JsonValue> members;
  if (first().position_ < node().end && first().node().kind < Kind::kArray)
    members.reserve(node().end - position_);
  for (JsonValue member = first(); member.position_ < node().end; member = member.next())
    members.push_back(member);
  if (size && members.size() != *size)
    fail(fmt::format("must have {}, not {}", count_of(*size, "item"), members.size()));
  return members;
}

bool JsonValue::flag() const {
  if (node().kind != Kind::kFlag) fail("must be true or false");
  return node().value != 0;
}

std::string_view JsonValue::text() const {
  if (node().kind != Kind::kText) fail("must be a string");
  const auto begin = static_cast<size_t>(node().value);
  return std::string_view(document_->texts_).substr(begin, node().end - begin);
}

double JsonValue::number() const {
  if (node().kind != Kind::kNumber) fail("must be a number");
  return node().value;
}

double JsonValue::count() const {
  if (number() < 0) fail("must not be negative");
  if (number() > 1e18) fail("is too large");
  return number();
}

size_t JsonValue::whole(size_t least, size_t most) const {
  const double value = number();
  if (value != std::trunc(value) || value < static_cast<double>(least) || value > static_cast<double>(most)) {
    fail(fmt::format("must be a whole number from {} to {}", least, most));
  }
  return static_cast<size_t>(value);
}

size_t JsonValue::choice(std::span<const std::string_view> names) const {
  const auto found = std::find(names.begin(), names.end(), text());
  if (found == names.end())
    fail(fmt::format("must be one of {}, not {}", fmt::join(names, ", "), quote(text())));
  return found - names.begin();
}

std::vector<std::string> JsonValue::texts() const {
  std::vector<std::string> values;
  for (const JsonValue& item : items()) values.emplace_back(item.text());
  return values;
}

std::vector<double> JsonValue::numbers(std::optional<size_t> size) const {
  std::vector<double> values;
  for (const JsonValue& item : items(size)) values.push_back(item.number());
  return values;
}

std::vector<double> JsonValue::counts(std::optional<size_t> size) const {
  std::vector<double> values;
  const std::vector<JsonValue> members = items(size);
  values.reserve(members.size());
  for (const JsonValue& item : members) values.push_back(item.count());
  return values;
}

}  // namespace nbayes
