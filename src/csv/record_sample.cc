#include "csv/record_sample.h"

#include <fmt/core.h>

#include <map>

#include "nbayes/cell/unicode.h"

namespace nbayes {

std::string Record::name(size_t column) const {
  const std::string normal = to_nfc(text(column));
  return normal.empty() ? fmt::format("Unnamed: {}", column) : normal;
}

RecordSample::RecordSample(std::string_view head, char separator) {
  constexpr size_t kMostRecords = 200;
  FieldIndex index;
  too_wide = scan_fields(head, separator, index).too_many_fields;
  std::string scratch;
  bool gap = false;
  for (size_t number = 0, field = 0; number < index.records && records.size() < kMostRecords; ++number) {
    Record record;
    record.begin = index.ends[field] + 1;
    for (; field < index.record_ends[number]; ++field) {
      const uint32_t begin = index.ends[field] + 1;
      record.cells.push_back(head.substr(begin, index.ends[field + 1] - begin));
      if (cell_text(record.cells.back(), scratch).empty()) continue;
      ++record.filled;
      record.used = record.cells.size();
    }
    record.end = index.ends[field];
    record.after_gap = gap;
    if (record.end > 0 && head.substr(record.end - 1, 2) == "\r\n") continue;
    gap = record.filled == 0;
    if (!gap) records.push_back(std::move(record));
  }
  std::map<size_t, size_t> widths;
  for (size_t at = records.size() / 2; at < records.size(); ++at) {
    const size_t own = records[at].cells.size();
    if (++widths[own] >= widths[width] + (own < width)) width = own;
  }
  for (size_t at = records.size() / 2; at < records.size(); ++at) {
    if (records[at].cells.size() == width) used = std::max(used, records[at].used);
  }
}

}  // namespace nbayes
