#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "nbayes/csv/read_options.h"

namespace nbayes {

/// How one file is laid out.
struct Layout {
  char separator = ',';
  std::vector<std::string> names;  // empty if the text holds no whole record
  std::string header;              // as it stands in the file, without its line end
  size_t data_begin = 0;           // the offset of what follows the header
  size_t header_begin = 0;
  size_t title_lines = 0;     // the lines above the header that are not blank
  size_t expected_found = 0;  // how many of the expected names it holds
  size_t records_seen = 0;
  bool too_wide = false;

  enum class Doubt { kNone, kCouldBeData, kLooksLikeData };
  Doubt doubt = Doubt::kNone;
};

/// Finds the separator and the header in the padded first bytes of a file.
Layout find_layout(std::string_view head, const ReadOptions& options);

}  // namespace nbayes
