#pragma once

#include <cstring>
#include <memory>
#include <string>
#include <string_view>

#include "nbayes/io/byte_source.h"

namespace nbayes {

/// A stream made by converting another. Output is made ahead of `read`, so that `ready` can tell
/// input that gives output from input that only waits for more, such as half a character.
class Filter : public ByteSource {
 public:
  Filter(std::unique_ptr<ByteSource> source, std::string input)
      : source_(std::move(source)), input_(std::move(input)), unread_(input_), output_(kCapacity, '\0') {}

  size_t read(char* into, size_t capacity) final {
    ready(-1);
    const size_t size = made_.copy(into, capacity);
    made_.remove_prefix(size);
    return size;
  }

  bool ready(int milliseconds) final {
    while (made_.empty()) {
      made_ = {output_.data(), convert(unread_, output_)};
      if (!made_.empty()) break;
      if (milliseconds >= 0 && !source_->ready(milliseconds)) return false;
      if (!refill()) {
        check_end(unread_);
        break;
      }
    }
    return true;
  }

 private:
  static constexpr size_t kCapacity = 1 << 16;

  /// Converts from the front of `input` into `output`. Returns 0 only when it needs more input.
  virtual size_t convert(std::string_view& input, std::string& output) = 0;

  /// Throws if the stream may not end here, with `left` unconverted.
  virtual void check_end(std::string_view left) = 0;

  bool refill() {
    const size_t kept = unread_.size();
    std::memmove(input_.data(), unread_.data(), kept);
    input_.resize(kCapacity);
    unread_ = {input_.data(), kept + source_->read(&input_[kept], kCapacity - kept)};
    return unread_.size() > kept;
  }

  std::unique_ptr<ByteSource> source_;
  std::string input_;
  std::string_view unread_;
  std::string output_;
  std::string_view made_;
};

}  // namespace nbayes
