#pragma once

// What the formats of `predict` and `explain` share, to write many lines straight into memory.

#include <algorithm>
#include <cstring>

#include "nbayes/predict/predict.h"

namespace nbayes {

/// Calls `on_rows(first, end)` for each run of rows and `on_gap` for each line between them that has none.
template <class OnRows, class OnGap>
void for_each_line(const ScoredRows& rows, const OnRows& on_rows, const OnGap& on_gap) {
  size_t at = 0;
  for (const Block::Gap& gap : rows.gaps) {
    if (gap.position > rows.rows.size()) break;
    on_rows(std::exchange(at, gap.position), gap.position);
    for (size_t line = 0; line < gap.lines; ++line) on_gap(gap.kind);
  }
  on_rows(at, rows.rows.size());
}

/// Each class's name as it is written, and an empty one for a row without a decision.
class ClassNames {
 public:
  template <class Spell>
  ClassNames(const Model& model, const Spell& spell) : names_(-kAbstained) {
    for (const std::string& label : model.classes)
      longest_ = std::max(longest_, names_.emplace_back(spell(label)).size());
    for (std::string& name : names_) name.reserve(kCopied);
  }

  /// The room that `write` needs.
  size_t room() const { return longest_ + kCopied; }

  char* write(char* out, int32_t decision) const {
    const std::string& name = names_[decision - kAbstained];
    const size_t size = name.size();
    std::memcpy(out, name.data(), kCopied);  // a fixed size needs no call and no branch
    if (size > kCopied) name.copy(out, size);
    return out + size;
  }

 private:
  static constexpr size_t kCopied = 16;

  std::vector<std::string> names_;
  size_t longest_ = 0;
};

/// Gathers short pieces for the end of a string, which is much faster than growing it for each.
class LineBuffer {
 public:
  explicit LineBuffer(std::string& out) : out_(out) {}

  char* begin() { return buffer_.data(); }

  /// Returns where writing goes on after `end`, with room for `size` bytes.
  char* make_room(char* end, size_t size) {
    if (size <= static_cast<size_t>(buffer_.data() + buffer_.size() - end)) return end;
    flush(end);
    buffer_.resize(std::max(buffer_.size(), size));
    return begin();
  }

  void flush(char* end) { out_.append(begin(), end); }

 private:
  std::string& out_;
  std::string buffer_ = std::string(8192, '\0');
};

}  // namespace nbayes
