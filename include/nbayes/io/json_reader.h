#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace nbayes {

class JsonValue;

/// Parsed JSON as one flat list of values, which loads several times faster than a tree and cannot
/// overflow the stack.
class JsonDocument {
 public:
  /// Every error begins with `fault_prefix` and ends with `remedy`.
  JsonDocument(std::string_view text, std::string fault_prefix, std::string remedy);

  JsonValue root() const;

 private:
  friend class JsonValue;
  class Builder;

  enum class Kind : uint8_t { kNull, kFlag, kNumber, kText, kArray, kObject };

  // An object's members follow it as a key and a value in turn.
  struct Node {
    Kind kind;
    uint32_t end;  // of a text in texts_; for an array or object, the node after its last member
    double value;  // a number, a flag, or where a text begins
  };

  [[noreturn]] void fail(std::string_view what) const;

  std::string fault_prefix_;
  std::string remedy_;
  std::vector<Node> nodes_;
  std::string texts_;
};

/// A value in a JsonDocument. Asking for what it is not throws an Error that gives its path.
class JsonValue {
 public:
  bool is_object() const { return node().kind == Kind::kObject; }

  JsonValue operator[](std::string_view key) const;
  std::optional<JsonValue> find(std::string_view key) const;

  /// The members of an array, which must have `size` of them if that is given.
  std::vector<JsonValue> items(std::optional<size_t> size = {}) const;

  bool flag() const;
  std::string_view text() const;
  double number() const;
  /// A number from 0 to 1e18.
  double count() const;
  /// A whole number from `least` to `most`.
  size_t whole(size_t least, size_t most) const;
  /// The position of this text in `names`.
  size_t choice(std::span<const std::string_view> names) const;

  std::vector<std::string> texts() const;
  std::vector<double> numbers(std::optional<size_t> size = {}) const;
  std::vector<double> counts(std::optional<size_t> size = {}) const;

  /// Throws "PATH WHAT".
  [[noreturn]] void fail(std::string_view what) const;

 private:
  friend class JsonDocument;
  using Kind = JsonDocument::Kind;

  JsonValue(const JsonDocument& document, uint32_t position) : document_(&document), position_(position) {}

  const JsonDocument::Node& node() const { return document_->nodes_[position_]; }
  JsonValue first() const { return {*document_, position_ + 1}; }
  JsonValue next() const { return {*document_, node().kind >= Kind::kArray ? node().end : position_ + 1}; }

  const JsonDocument* document_;
  uint32_t position_;
};

}  // namespace nbayes
