#pragma once

#include <memory>
#include <string>

namespace nbayes {

/// A stream of bytes.
class ByteSource {
 public:
  virtual ~ByteSource() = default;

  /// Waits for at least one byte and returns how many came, or 0 at the end.
  virtual size_t read(char* into, size_t capacity) = 0;

  /// Whether `read` can go on within `milliseconds`.
  virtual bool ready(int /*milliseconds*/) { return true; }
};

/// `source` inflated if it is gzip, and otherwise as it is.
std::unique_ptr<ByteSource> gunzipped(std::unique_ptr<ByteSource> source, const std::string& name);

/// `source` turned from `encoding` into UTF-8.
std::unique_ptr<ByteSource> decoded(std::unique_ptr<ByteSource> source, const std::string& name,
                                    const std::string& encoding);

}  // namespace nbayes
