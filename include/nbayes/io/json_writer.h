#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace nbayes {

/// Appends `text` as a JSON string.
void append_json(std::string& out, std::string_view text);

/// Appends every digit of `value`, or null if it is not finite.
void append_json(std::string& out, double value);

/// Writes JSON piece by piece, laid out for a person to read.
class JsonWriter {
 public:
  enum class Layout {
    kLines,    // each member on a line of its own
    kWrapped,  // members side by side, on as many lines as they need
    kOneLine,
  };

  explicit JsonWriter(std::string& out) : out_(out) {}

  JsonWriter& object(Layout layout = Layout::kOneLine) { return open('{', layout); }
  JsonWriter& array(Layout layout = Layout::kOneLine) { return open('[', layout); }
  /// Closes the innermost object or array. The outermost is followed by a line end.
  JsonWriter& end();

  JsonWriter& key(std::string_view name);
  JsonWriter& text(std::string_view value);
  JsonWriter& number(double value);
  JsonWriter& flag(bool value) { return literal(value ? "true" : "false"); }
  JsonWriter& null() { return literal("null"); }

  JsonWriter& texts(const std::vector<std::string>& values);
  JsonWriter& numbers(std::span<const double> values);
  /// {name: value, ...}
  JsonWriter& numbers_by_name(const std::vector<std::string>& names, std::span<const double> values);

 private:
  struct Level {
    char closer;
    Layout layout;
    bool has_members = false;
  };

  JsonWriter& open(char opener, Layout layout);
  JsonWriter& literal(std::string_view word);
  void separate();
  void new_line();

  std::string& out_;
  std::vector<Level> levels_;
  size_t line_begin_ = 0;
  bool after_key_ = false;
};

}  // namespace nbayes
