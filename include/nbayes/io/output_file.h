#pragma once

#include <string>
#include <string_view>

#include "nbayes/io/descriptor.h"

namespace nbayes {

/// A file that is replaced whole or not at all. Pipes and devices are written directly.
/// Open it before long work, so that a bad path is found early.
class OutputFile {
 public:
  /// An empty path or "-" is standard output.
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// Writes the whole content and puts it in place.
  void commit(std::string_view bytes);

 private:
  void open_draft();
  void put_in_place();

  std::string name_;
  std::string target_;  // the regular file to replace; empty when writing directly
  std::string draft_;   // the name that the new file has just before it replaces the old
  bool draft_is_named_ = false;
  Descriptor file_;
};

}  // namespace nbayes
