#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "nbayes/io/byte_source.h"
#include "nbayes/io/descriptor.h"

namespace nbayes {

/// Bytes set aside to be read again: in memory while they are few, then in an unlinked temporary file.
class Spool {
 public:
  void append(std::string_view bytes);

  /// Everything appended so far. The spool must outlive the stream and not grow meanwhile.
  std::unique_ptr<ByteSource> replay() const;

  uint64_t size() const { return stored_ + recent_.size(); }

 private:
  class Replay;

  Descriptor file_;
  uint64_t stored_ = 0;
  std::string recent_;
};

}  // namespace nbayes
