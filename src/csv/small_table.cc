#include "nbayes/csv/small_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

#define CSV_IO_NO_THREAD
#include <libfccp/csv.h>

#include "nbayes/cell/level.h"
#include "nbayes/cell/names.h"
#include "nbayes/cell/unicode.h"
#include "nbayes/csv/block.h"
#include "nbayes/csv/layout.h"
#include "nbayes/csv/line_error.h"

namespace nbayes {
namespace {

constexpr size_t kMostBytes = 8 << 20;

// The library fixes the separator and the number of columns at compile time.
template <char kSeparator, size_t... kColumns>
void read_lines(SmallTable& table, const std::string& text, size_t lines_before,
                std::index_sequence<kColumns...>) {
  io::CSVReader<sizeof...(kColumns), io::trim_chars<' '>, io::double_quote_escape<kSeparator, '"'>,
                io::throw_on_overflow, io::empty_line_comment>
      reader("", text.data(), text.data() + text.size());
  try {
    for (std::vector<std::string> cells(sizeof...(kColumns)); reader.read_row(cells[kColumns]...);) {
      for (std::string& cell : cells) cell = canonical_level(cell);
      table.lines.push_back({lines_before + reader.get_file_line(), cells});
    }
  } catch (const io::error::base&) {
    throw LineError(table.file, lines_before + reader.get_file_line(),
                    fmt::format("expected {} fields: {}. Correct the line.", table.names.size(),
                                fmt::join(table.names, ",")));
  }
}

template <size_t kWidth>
void read_lines(SmallTable& table, const std::string& text, size_t lines_before, char separator) {
  const auto columns = std::make_index_sequence<kWidth>();
  if (separator == ';') return read_lines<';'>(table, text, lines_before, columns);
  if (separator == '\t') return read_lines<'\t'>(table, text, lines_before, columns);
  if (separator == '|') return read_lines<'|'>(table, text, lines_before, columns);
  read_lines<','>(table, text, lines_before, columns);
}

// The library wants \n line ends and neither trailing separators nor rows of them.
std::string tidied(std::string_view text, char separator) {
  std::string tidy;
  while (!text.empty()) {
    const std::string_view line = first_line(text);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    tidy.append(line.substr(0, line.find_last_not_of(std::string{separator, ' '}) + 1)) += '\n';
  }
  return tidy;
}

}  // namespace

SmallTable SmallTable::read(const Input& input, const std::vector<std::string>& names,
                            const std::string& encoding) {
  SmallTable table{input.name(), names, {}};
  PaddedText padded;
  padded.append(input.read_all(kMostBytes, encoding) + "\n");
  const std::string_view text = padded.view();
  if (const size_t invalid = find_invalid_utf8(text); invalid != std::string_view::npos) {
    throw LineError(table.file, 1 + count_lines(text.substr(0, invalid)),
                    not_utf8_message(text.substr(invalid)));
  }
  ReadOptions options;
  options.expected_names = names;
  const Layout layout = find_layout(text, options);
  const std::string body = tidied(text.substr(layout.header_begin), layout.separator);
  const size_t lines_before = count_lines(text.substr(0, layout.header_begin));
  if (names.size() == 2) {
    read_lines<2>(table, body, lines_before, layout.separator);
  } else {
    read_lines<3>(table, body, lines_before, layout.separator);
  }
  if (table.lines.empty())
    throw Error(fmt::format("{} is empty. It needs the columns {}.", table.file, fmt::join(names, ",")));
  if (layout.expected_found == 0) return table;

  const NameFinder header(table.lines.front().cells);
  std::vector<size_t> order;
  for (const std::string& name : names) {
    const auto position = header.find(name);
    if (!position) {
      throw LineError(
          table.file, table.lines.front().number,
          fmt::format("there is no column {}. The header must be {}.", quote(name), fmt::join(names, ",")));
    }
    order.push_back(*position);
  }
  table.lines.erase(table.lines.begin());
  for (Line& line : table.lines) {
    const std::vector<std::string> cells = line.cells;
    for (size_t column = 0; column < order.size(); ++column) line.cells[column] = cells[order[column]];
  }
  return table;
}

double SmallTable::number(const Line& line, size_t column) const {
  const double value = read_number(line.cells[column]).under(DecimalMark::kOnlyPoint);
  const double either =
      std::isnan(value) ? read_number(line.cells[column]).under(DecimalMark::kEither) : value;
  if (std::isnan(either))
    fail(line, column, quote(line.cells[column]) + " is not a plain number. Write it like 0.25.");
  return either;
}

void SmallTable::fail(const Line& line, size_t column, const std::string& message) const {
  throw LineError(file, line.number, names[column], message);
}

}  // namespace nbayes
