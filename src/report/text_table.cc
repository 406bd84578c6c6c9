#include "nbayes/report/text_table.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "nbayes/report/screen.h"

namespace nbayes {
namespace {

constexpr size_t kGap = 2;

}  // namespace

inline void TextTable::note_cell(size_t end, size_t width) {
  const size_t column = cells_.size() - (row_ends_.empty() ? 0 : row_ends_.back());
  if (column == widths_.size()) widths_.push_back(0);
  widths_[column] = std::max(widths_[column], width);
  cells_.push_back({end, width});
}

void TextTable::add(const std::vector<std::string>& cells) {
  for (const std::string& cell : cells) {
    note_cell((text_ += cell).size(), painted_width(cell));
    text_ += '\t';
  }
  row_ends_.push_back(cells_.size());
}

void TextTable::add_lines(std::string_view lines) {
  const size_t before = text_.size();
  text_ += lines;
  bool is_plain = true;
  for (size_t at = 0, begin = 0; at < lines.size(); ++at) {
    if (static_cast<int8_t>(lines[at]) >= ' ') continue;
    if (lines[at] != '\t' && lines[at] != '\n') {
      is_plain = false;
      continue;
    }
    note_cell(before + at,
              std::exchange(is_plain, true) ? at - begin : painted_width(lines.substr(begin, at - begin)));
    if (lines[at] == '\n') row_ends_.push_back(cells_.size());
    begin = at + 1;
  }
}

size_t TextTable::width() const {
  return widths_.empty() ? 0 : std::accumulate(widths_.begin(), widths_.end(), kGap * (widths_.size() - 1));
}

std::string TextTable::render(std::string_view indent) {
  std::string rule(indent);
  for (size_t at = 0; at < width(); ++at) rule += "─";
  // The cells are laid on spaces, of which there are enough for every line to be a rule.
  std::string lines(text_.size() + row_ends_.size() * (rule.size() + kGap + 1), ' ');
  char* end = lines.data();
  size_t cell = 0;
  size_t begin = 0;
  for (const size_t row_end : row_ends_) {
    char* const line = end;
    end = std::ranges::copy(cell == row_end ? rule : indent, end).out;
    for (size_t column = 0; cell < row_end; ++column, begin = cells_[cell++].end + 1) {
      const size_t room = widths_[column] - cells_[cell].width;
      const size_t ahead = alignments_[std::min(column, alignments_.size() - 1)] == 'r' ? room : 0;
      end = std::copy(&text_[begin], &text_[cells_[cell].end], end + ahead) + (room - ahead) + kGap;
    }
    while (end > line && end[-1] == ' ') --end;
    *end++ = '\n';
  }
  lines.resize(end - lines.data());
  text_.clear();
  cells_.clear();
  row_ends_.clear();
  return lines;
}

size_t width_of(const std::vector<TextColumn>& columns) {
  size_t total = 0;
  for (const TextColumn& column : columns) {
    size_t widest = 0;
    for (const std::string& cell : column) widest = std::max(widest, painted_width(cell));
    total += widest + (&column == &columns.front() ? 0 : 2);
  }
  return total;
}

std::vector<std::string> line_of(const std::vector<TextColumn>& columns, size_t line) {
  std::vector<std::string> cells;
  cells.reserve(columns.size());
  for (const TextColumn& column : columns) cells.push_back(line < column.size() ? column[line] : "");
  return cells;
}

}  // namespace nbayes
