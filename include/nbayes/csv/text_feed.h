#pragma once

#include <exception>

#include "nbayes/csv/block.h"
#include "nbayes/io/byte_source.h"

namespace nbayes {

/// Reads a stream into padded text, and ends the last line if the stream does not.
class TextFeed {
 public:
  static constexpr int kForever = -1;

  explicit TextFeed(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {}

  /// Reads until `text` has `size` bytes, the stream ends, or it is silent for `patience` milliseconds.
  /// Returns whether anything happened.
  bool fill(PaddedText& text, size_t size, int patience);

  bool ended() const { return ended_; }

  /// Why the stream ended early. It is kept so that it can be reported after the rows before it.
  const std::exception_ptr& failure() const { return failure_; }

 private:
  std::unique_ptr<ByteSource> source_;
  std::exception_ptr failure_;
  bool ended_ = false;
};

}  // namespace nbayes
