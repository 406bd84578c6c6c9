#include "csv/odd_rows.h"

#include <algorithm>
#include <array>

#include "nbayes/cell/missing.h"
#include "nbayes/cell/number.h"
#include "nbayes/cell/unicode.h"

namespace nbayes {
namespace {

bool is_blank(std::string_view text) { return text.empty() || is_number_marker(text); }

bool has_numbers_below_first_row(const Block& block, size_t column) {
  const Cells cells = block.column(column);
  std::string scratch;
  size_t numbers = 0;
  for (size_t at = 1; at < std::min<size_t>(cells.size(), 30); ++at) {
    const std::string_view text = cells.text(at, scratch);
    if (is_blank(text)) continue;
    if (!read_number(text).is_number()) return false;
    ++numbers;
  }
  return numbers >= 2;
}

bool is_totals_word(std::string_view text) {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"total", "totals", "grand total", "subtotal", "sum",    "合计",  "总计",
       "小计",  "汇总",   "总和",        "合計",     "總計",   "小計",  "総計",
       "합계",  "summe",  "gesamt",      "totaal",   "totale", "итого", "всего"});
  if (text.size() < 3 || text.size() > 16 || static_cast<uint8_t>(text.front()) < 'A') return false;
  std::string word = fold(text);
  if (word.ends_with(':')) word.pop_back();
  if (!is_ascii(word)) std::erase(word, ' ');
  return std::find(kWords.begin(), kWords.end(), word) != kWords.end();
}

}  // namespace

std::optional<size_t> find_units(const Block& block, size_t width) {
  if (block.rows.empty() || width < 2) return std::nullopt;
  std::optional<size_t> first;
  size_t units = 0;
  size_t others = 0;
  for (size_t column = 0; column < width; ++column) {
    const std::string text = block.cell(block.rows.front(), column);
    if (is_blank(text)) continue;
    if (read_number(text).is_number()) return std::nullopt;
    const bool bounds_a_range = text.find_first_of("0123456789<>") == 0;  // "5+", "<1"
    if (!bounds_a_range && has_numbers_below_first_row(block, column)) {
      if (units++ == 0) first = column;
    } else {
      ++others;
    }
  }
  return units >= 2 || others == 0 ? first : std::nullopt;
}

bool starts_with_dashes(const Block& block, size_t width) {
  if (block.rows.size() < 2 || width < 2) return false;
  for (size_t column = 0; column < width; ++column) {
    if (block.cell(block.rows.front(), column).find_first_not_of("-–—") != std::string::npos) return false;
  }
  return true;
}

std::optional<Totals> find_totals(const Block& block, size_t width) {
  if (block.rows.empty() || block.rows_before + block.rows.size() < 3) return std::nullopt;
  std::string scratch;
  std::optional<Totals> totals;
  for (size_t column = 0; column < width && !totals; ++column) {
    const Cells cells = block.column(column);
    size_t at = cells.size() - 1;
    if (!is_totals_word(cells.text(at, scratch))) continue;
    while (at > 0 && !is_totals_word(cells.text(at - 1, scratch))) --at;
    // Earlier subtotals have empty cells; a row that is full shows the word to be a real level.
    bool full = at > 0;
    for (size_t other = 0; other < width && full; ++other)
      full = !block.cell(block.rows[at - 1], other).empty();
    if (!full) totals = Totals{block.cell(block.rows.back(), column), true};
  }
  size_t numbers = 0;
  for (size_t column = 0; column < width && totals; ++column) {
    const std::string text = block.cell(block.rows.back(), column);
    if (read_number(text).is_number()) {
      ++numbers;
    } else if (!is_blank(text) && !is_totals_word(text)) {
      totals->only_numbers = false;
    }
  }
  return numbers > 0 ? totals : std::nullopt;
}

}  // namespace nbayes
