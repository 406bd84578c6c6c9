#include "nbayes/csv/block.h"

#include <algorithm>
#include <cstring>

#include "nbayes/cell/unicode.h"

namespace nbayes {

void PaddedText::resize(size_t size) {
  const bool fresh = bytes_.capacity() == 0;
  bytes_.reserve(size + 2 * kBlockPadding, fresh ? 0 : kBlockPadding + size_);
  if (fresh) std::memset(bytes_.data(), 0, kBlockPadding);
  size_ = size;
  std::memset(data() + size, 0, kBlockPadding);
}

void PaddedText::append(std::string_view text) {
  const size_t before = size_;
  resize(before + text.size());
  text.copy(data() + before, text.size());
}

std::string_view cell_text(std::string_view raw, std::string& scratch) {
  raw = trim(raw);
  if (raw.size() < 2 || raw.front() != '"' || raw.back() != '"') return raw;
  std::string_view inner = raw.substr(1, raw.size() - 2);
  size_t quote = inner.find('"');
  if (quote == std::string_view::npos) return trim(inner);
  scratch.clear();
  for (; quote != std::string_view::npos; quote = inner.find('"')) {
    scratch += inner.substr(0, quote + 1);
    inner.remove_prefix(quote + 1);
    if (inner.starts_with('"')) inner.remove_prefix(1);
  }
  return trim(scratch += inner);
}

std::string Block::cell(Row row, size_t number) const {
  std::string scratch;
  return std::string(column(number, {&row, 1}).text(0, scratch));
}

uint64_t Block::line_of(Row row) const {
  return first_line + index.lines_before(text.view(), index.ends[row] + 1);
}

void Block::truncate(size_t position) {
  rows.resize(position);
  std::erase_if(gaps, [&](const Gap& gap) { return gap.position > position; });
}

}  // namespace nbayes
