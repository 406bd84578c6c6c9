#include "nbayes/csv/line_error.h"

#include <fmt/core.h>

namespace nbayes {

LineError::LineError(const std::string& file, uint64_t line, const std::string& message)
    : Error(fmt::format("{}, line {}: {}", file, line, message)), line_(line) {}

LineError::LineError(const std::string& file, uint64_t line, const std::string& column,
                     const std::string& message)
    : Error(fmt::format("{}, column {}: {}", line > 0 ? fmt::format("{}, line {}", file, line) : file,
                        quote(column), message)),
      line_(line) {}

std::string not_utf8_message(std::string_view bytes) {
  return fmt::format(
      "the bytes {} are not UTF-8. Name the file's encoding, such as --encoding gbk, "
      "--encoding windows-1252 or --encoding utf-16, or save it as CSV UTF-8.",
      quote(bytes.substr(0, 2)));
}

}  // namespace nbayes
