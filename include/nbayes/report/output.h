#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "nbayes/csv/csv_writer.h"
#include "nbayes/csv/fixed_numbers.h"
#include "nbayes/report/screen.h"

namespace nbayes {

enum class Format { kTable, kCsv, kTsv, kJson };
inline constexpr auto kFormatNames = std::to_array<std::string_view>({"table", "csv", "tsv", "json"});

/// Where a report goes, and in what form.
struct Output {
  Format format = Format::kCsv;
  int precision = 6;  // decimals, except in JSON
  bool verbatim = false;
  Screen screen;
  std::function<void(std::string_view)> write;

  CsvStyle csv() const { return {format == Format::kTsv ? '\t' : ',', verbatim, screen.is_terminal}; }
};

}  // namespace nbayes
