#pragma once

#include <functional>
#include <memory>
#include <string>

#include "nbayes/io/byte_source.h"
#include "nbayes/io/spool.h"

namespace nbayes {

/// Hears how many of an input's stored bytes have been read. The total is 0 for a pipe.
using Progress = std::function<void(uint64_t done, uint64_t total)>;

/// Something to read: a file, a pipe, standard input or text in memory.
class Input {
 public:
  /// "-" is standard input.
  explicit Input(const std::string& path);
  static Input from_text(const std::string& name, std::string_view text);

  /// The name for messages, safe to print.
  const std::string& name() const { return name_; }

  /// Lets `open` be called more than once, by setting the bytes of a pipe aside.
  void make_rereadable();

  /// The text as UTF-8: inflated if it is gzip, and decoded if an encoding is named.
  std::unique_ptr<ByteSource> open(const std::string& encoding = "", const Progress& progress = {}) const;

  /// The whole text, less a byte order mark. More than `limit` bytes is an error.
  std::string read_all(size_t limit, const std::string& encoding = "") const;

  /// Whether `path` is the regular file that this input reads.
  bool is_file(const std::string& path) const;

 private:
  std::string path_;
  std::string name_;
  std::shared_ptr<const Spool> spool_;
};

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

}  // namespace nbayes
