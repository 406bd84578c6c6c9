#include "nbayes/csv/read_options.h"

#include <fmt/core.h>

namespace nbayes {

LineError::LineError(const std::string& file, uint64_t line, const std::string& message)
    : Error(fmt::format("{}, line {}: {}", file, line, message)), line_(line) {}

LineError::LineError(const std::string& file, uint64_t line, const std::string& column,
                     const std::string& message)
    : Error(fmt::format("{}, column {}: {}", line > 0 ? fmt::format("{}, line {}", file, line) : file,
                        quote(column), message)),
      line_(line) {}

}  // namespace nbayes
