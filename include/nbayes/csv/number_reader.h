#pragma once

#include <optional>
#include <string>
#include <vector>

#include "nbayes/cell/missing.h"
#include "nbayes/cell/number.h"
#include "nbayes/csv/block.h"

namespace nbayes {

/// What the cells of a number column may be.
struct NumberRules {
  enum class Range { kAny, kNotNegative, kCounts };

  DecimalMark mark = DecimalMark::kPoint;
  Range range = Range::kAny;
  bool needs_percent = false;
};

/// What was met while reading some cells as numbers.
struct NumberFindings {
  size_t strays = 0;  // cells that are neither allowed numbers nor missing
  Row first_stray = 0;
  size_t missing = 0;
  size_t percents = 0;
};

struct NumberCell {
  double value = kNoNumber;  // unless it is missing or a stray
  bool is_stray = false;
  bool percent = false;
};

/// Reads one trimmed cell in any spelling.
NumberCell read_number_cell(std::string_view text, const NumberRules& rules, const MissingWords& missing);

/// Reads `cells` into `values`, with NaN for missing cells and strays.
NumberFindings read_numbers(const Cells& cells, const NumberRules& rules, const MissingWords& missing,
                            std::vector<double>& values);

/// Why `text` is a stray under `rules`, and what to do.
std::string stray_message(std::string_view text, const std::string& column, const NumberRules& rules,
                          bool training);

}  // namespace nbayes
