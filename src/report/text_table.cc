#include "nbayes/report/text_table.h"

#include <algorithm>
#include <numeric>

#include "nbayes/report/screen.h"

namespace nbayes {
namespace {

constexpr size_t kGap = 2;

}  // namespace

void TextTable::add(std::vector<std::string> cells) {
  widths_.resize(std::max(widths_.size(), cells.size()));
  for (size_t column = 0; column < cells.size(); ++column)
    widths_[column] = std::max(widths_[column], painted_width(cells[column]));
  rows_.push_back(std::move(cells));
}

size_t TextTable::width() const {
  return widths_.empty() ? 0 : std::accumulate(widths_.begin(), widths_.end(), kGap * (widths_.size() - 1));
}

std::string TextTable::render(std::string_view indent) {
  std::string text;
  for (const std::vector<std::string>& cells : rows_) {
    std::string line(indent);
    for (size_t at = 0; cells.empty() && at < width(); ++at) line += "─";
    for (size_t column = 0; column < cells.size(); ++column) {
      const size_t room = widths_[column] - painted_width(cells[column]);
      const bool right = alignments_[std::min(column, alignments_.size() - 1)] == 'r';
      line.append(right ? room : 0, ' ').append(cells[column]).append((right ? 0 : room) + kGap, ' ');
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
  }
  rows_.clear();
  return text;
}

}  // namespace nbayes
