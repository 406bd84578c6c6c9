#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "nbayes/io/error.h"

namespace nbayes {

/// A fault at a known line, so that the earliest of several can be reported.
class LineError : public Error {
 public:
  /// "FILE, line N: MESSAGE"
  LineError(const std::string& file, uint64_t line, const std::string& message);
  /// "FILE, line N, column 'NAME': MESSAGE". Line 0, that of arguments, is not named.
  LineError(const std::string& file, uint64_t line, const std::string& column, const std::string& message);

  uint64_t line() const { return line_; }

 private:
  uint64_t line_;
};

/// What to do about bytes that are not UTF-8.
std::string not_utf8_message(std::string_view bytes);

}  // namespace nbayes
