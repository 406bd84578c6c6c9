#include "nbayes/csv/layout.h"

#include <algorithm>
#include <tuple>

#include "csv/header_finder.h"
#include "nbayes/cell/names.h"

namespace nbayes {

namespace {

size_t count_expected(const Record& record, const std::vector<std::string>& expected) {
  std::vector<std::string> names(record.cells.size());
  for (size_t column = 0; column < names.size(); ++column) names[column] = record.name(column);
  const NameFinder finder(std::move(names));
  return std::ranges::count_if(
      expected, [&](const std::string& name) { return finder.find(name) || finder.is_ambiguous(name); });
}

// The file as it would be with one separator.
struct Reading {
  Reading(std::string_view head, char its_separator, const ReadOptions& options)
      : separator(its_separator), sample(head, separator) {
    const std::vector<std::string>& expected = options.expected_names;
    for (size_t at = 0; at < sample.records.size() && expected_found < expected.size(); ++at) {
      const size_t found = count_expected(sample.records[at], expected);
      if (found > expected_found) std::tie(header, expected_found) = std::pair(at, found);
    }
    if (expected_found == 0) header = count_titles(sample, options.has_header != false);
  }

  bool has_columns() const { return !sample.records.empty() && sample.records[header].cells.size() > 1; }

  // By this readings are compared: the larger the better. The last is the
  // share of records that fit the header.
  std::tuple<size_t, bool, double> merit() const {
    if (sample.records.empty()) return {};
    const Record& names = sample.records[header];
    const size_t fitting =
        std::ranges::count_if(std::span(sample.records).subspan(header), [&](const Record& record) {
          return record.cells.size() >= names.used && record.used <= names.cells.size();
        });
    return {expected_found, has_columns(), static_cast<double>(fitting) / sample.records.size()};
  }

  char separator;
  RecordSample sample;
  size_t header = 0;
  size_t expected_found = 0;
};

// Whether every record has two cells and the first one's second comes again, as a label would.
bool ends_with_labels(const std::vector<Record>& records) {
  return records.size() > 2 &&
         std::ranges::all_of(records, [](const Record& record) { return record.cells.size() == 2; }) &&
         std::any_of(records.begin() + 1, records.end(),
                     [&](const Record& record) { return record.text(1) == records[0].text(1); });
}

Reading best_reading(std::string_view head, const ReadOptions& options) {
  if (options.separator) return {head, *options.separator, options};
  Reading best(head, ',', options);
  // A tie goes to the later: commas turn up inside cells far more often than tabs do.
  for (const char separator : {'|', ';', '\t'}) {
    if (head.find(separator) == std::string_view::npos) continue;
    Reading other(head, separator, options);
    if (other.has_columns() && other.merit() >= best.merit()) best = std::move(other);
  }
  if (!options.lone_column_has_commas) return best;
  // With a line end as the separator, each line is one cell.
  if (options.has_header == false && !ends_with_labels(best.sample.records)) return {head, '\n', options};
  if (!best.has_columns()) best.separator = '\n';
  return best;
}

}  // namespace

Layout find_layout(std::string_view head, const ReadOptions& options) {
  const Reading reading = best_reading(head, options);
  const std::vector<Record>& records = reading.sample.records;
  Layout layout;
  layout.separator = reading.separator;
  layout.too_wide = reading.sample.too_wide;
  if (records.empty()) return layout;
  const Record& header = records[reading.header];
  layout.title_lines = reading.header;
  layout.expected_found = reading.expected_found;
  layout.records_seen = records.size();
  layout.header_begin = layout.data_begin = header.begin;

  size_t width = 0;  // trailing separators add no columns
  for (const Record& record : std::span(records).subspan(reading.header)) {
    if (record.used <= header.cells.size()) width = std::max(width, record.used);
  }
  if (options.has_header == false) {
    width = std::max(width, std::min(header.cells.size(), options.expected_names.size()));
    for (size_t column = 0; column < width; ++column) layout.names.push_back(std::to_string(column + 1));
    return layout;
  }
  for (size_t column = 0; column < width; ++column) layout.names.push_back(header.name(column));
  layout.header = head.substr(header.begin, header.end - header.begin);
  layout.data_begin = header.end + (head.substr(header.end, 2) == "\r\n" ? 2 : 1);
  if (!options.has_header && reading.expected_found == 0)
    layout.doubt = doubt_about_header(reading.sample, reading.header);
  return layout;
}

}  // namespace nbayes
