#pragma once

#include <string>
#include <vector>

#include "nbayes/csv/read_options.h"

namespace nbayes {

/// A short file with two or three known columns: priors, costs or edges.
struct SmallTable {
  struct Line {
    size_t number;
    std::vector<std::string> cells;  // in the order asked for, spelled as levels are
  };

  std::string file;
  std::vector<std::string> names;
  std::vector<Line> lines;

  /// Reads the columns `names`, in any order and case. A file without them as its
  /// header is taken in their order.
  static SmallTable read(const Input& input, const std::vector<std::string>& names,
                         const std::string& encoding);

  /// A cell that must be a number.
  double number(const Line& line, size_t column) const;

  [[noreturn]] void fail(const Line& line, size_t column, const std::string& message) const;
};

}  // namespace nbayes
