#pragma once

#include <optional>
#include <string>
#include <vector>

#include "nbayes/cell/number.h"
#include "nbayes/io/error.h"
#include "nbayes/io/input.h"

namespace nbayes {

/// How to read a table. What is unset is worked out from each file.
struct ReadOptions {
  std::optional<char> separator;
  std::optional<bool> has_header;
  std::optional<DecimalMark> decimal;
  std::string encoding;
  std::vector<std::string> missing;  // words that are missing beside the usual ones
  bool lenient = false;
  size_t threads = 0;      // 0 for all
  size_t block_bytes = 0;  // 0 to suit the table's width
  Notify notify = [](const std::string&) {};
  Progress progress;

  /// Names that the header is known to hold. They show the separator and the header from one line.
  std::vector<std::string> expected_names;
  /// In a file of one column, a comma belongs to the cell.
  bool lone_column_has_commas = false;
  /// Hand on rows as they arrive rather than waiting for a full block.
  bool live = false;
  /// The one row was typed as arguments: it is data even if it is empty or equals the header.
  bool is_arguments = false;
};

}  // namespace nbayes
