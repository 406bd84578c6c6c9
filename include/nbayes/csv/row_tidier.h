#pragma once

#include "nbayes/csv/block.h"
#include "nbayes/csv/read_options.h"

namespace nbayes {

/// Deals with the lines of one file that are not simply data: units, totals, and empty or damaged rows.
class RowTidier {
 public:
  /// All three must outlive this.
  RowTidier(const std::string& file, const std::vector<std::string>& names, const ReadOptions& options)
      : file_(file), names_(names), options_(options) {}

  /// Give it the blocks in order, each knowing its first line and the rows before it.
  void tidy(Block& block);
  void tell_of_skipped_rows() const;

 private:
  void check_odd_rows(Block& block);
  void settle_gaps(Block& block);

  const std::string& file_;
  const std::vector<std::string>& names_;
  const ReadOptions& options_;
  size_t pending_empty_lines_ = 0;
  uint64_t damaged_rows_ = 0;
  uint64_t repeated_headers_ = 0;
  bool told_of_totals_ = false;
};

}  // namespace nbayes
