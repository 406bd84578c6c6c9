#include "csv/odd_rows.h"

#include <algorithm>
#include <array>

#include "nbayes/cell/number.h"
#include "nbayes/cell/string_index.h"
#include "nbayes/cell/unicode.h"

namespace nbayes {
namespace {

constexpr auto kTotalsWords = std::to_array<std::string_view>(
    {"total",  "totals", "totaal", "totale", "grand total", "subtotal", "sum",   "summe",
     "gesamt", "合计",   "总计",   "小计",   "共计",        "汇总",     "总和",  "平均",
     "合計",   "總計",   "小計",   "共計",   "総計",        "합계",     "итого", "всего"});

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
  if (text.size() < 3 || text.size() > 32 || static_cast<uint8_t>(text.front()) < 'A') return false;
  std::string word = fold(text);
  word = trim(std::string_view(word).substr(0, word.find_first_of(":(")));
  if (!is_ascii(word)) std::erase(word, ' ');
  return std::find(kTotalsWords.begin(), kTotalsWords.end(), word) != kTotalsWords.end();
}

// A test of three padded bytes, which is quick enough for every row.
bool may_be_totals_word(const char* text) {
  static constexpr auto kPlace = [](uint32_t bytes) {
    return ((bytes | 0x202020) & 0xFFFFFF) * 0x9E3779B1 >> 20;
  };
  static constexpr auto kStarts = [] {
    std::array<bool, 4096> starts{};
    for (const std::string_view word : kTotalsWords) {
      starts[kPlace(static_cast<uint8_t>(word[0]) | static_cast<uint8_t>(word[1]) << 8 |
                    static_cast<uint8_t>(word[2]) << 16)] = true;
    }
    return starts;
  }();
  return kStarts[kPlace(load_word(text + (*text == '"')))];
}

// The kinds of cell in one row.
struct RowMakeUp {
  RowMakeUp(const Block& block, Row row, size_t width) {
    for (size_t column = 0; column < width; ++column) {
      const std::string text = block.cell(row, column);
      if (is_blank(text)) {
        ++blanks;
      } else if (read_number(text).is_number()) {
        number_columns.push_back(column);
      } else if (is_totals_word(text)) {
        totals_column = totals_column.value_or(column);
      } else {
        ++words;
      }
    }
  }

  size_t blanks = 0;
  size_t words = 0;
  std::vector<size_t> number_columns;
  std::optional<size_t> totals_column;
};

// How a column's last number compares with those above it, under either decimal mark.
struct LastNumber {
  LastNumber(const Block& block, size_t column) {
    const Cells cells = block.column(column);
    std::string scratch;
    for (const DecimalMark mark : {DecimalMark::kPoint, DecimalMark::kComma}) {
      const double last = read_number(cells.text(cells.size() - 1, scratch)).under(mark);
      double sum = 0;
      double largest = -HUGE_VAL;
      for (size_t at = 0; at + 1 < cells.size(); ++at) {
        const double value = read_number(cells.text(at, scratch)).under(mark);
        sum += std::isnan(value) ? 0 : value;
        largest = std::fmax(largest, value);
      }
      is_sum |= last != largest && last != 0 && std::abs(last - sum) <= 0.001 * std::abs(sum);
      is_largest |= last > largest;
    }
  }

  bool is_sum = false;
  bool is_largest = false;
};

bool is_new_to_column(const Block& block, size_t column) {
  const Cells cells = block.column(column);
  size_t at = 0;
  while (cells.raw(at) != cells.raw(cells.size() - 1)) ++at;
  return at + 1 == cells.size();
}

}  // namespace

std::optional<OddRow> find_units(const Block& block, size_t width, const MissingWords& missing) {
  if (block.rows.size() < 2 || width < 2) return std::nullopt;
  std::optional<size_t> unit;
  std::optional<size_t> dash;
  size_t others = 0;
  for (size_t column = 0; column < width; ++column) {
    const std::string text = block.cell(block.rows.front(), column);
    if (text == "-" || text == "–" || text == "—") dash = dash.value_or(column);
    if (is_blank(text) || missing.has(text)) continue;
    if (read_number(text).is_number()) return std::nullopt;
    const bool bounds_a_range = text.find_first_of("0123456789<>") == 0;  // "5+", "<1"
    if (!bounds_a_range && has_numbers_below_first_row(block, column)) {
      unit = unit.value_or(column);
    } else {
      ++others;
    }
  }
  if (unit) return OddRow{block.rows.front(), *unit, others == 0};
  return dash && others == 0 ? std::optional(OddRow{block.rows.front(), *dash, false}) : std::nullopt;
}

std::optional<OddRow> find_totals(const Block& block, size_t width) {
  constexpr size_t kMostColumnsSummed = 3;
  if (block.rows.empty() || block.rows_before + block.rows.size() < 3) return std::nullopt;
  const Row row = block.rows.back();
  const RowMakeUp last(block, row, width);
  const std::vector<size_t>& numbers = last.number_columns;
  const bool named = last.totals_column && is_new_to_column(block, *last.totals_column);
  const bool whole_file = block.rows_before == 0;
  // Without the word, only a row that differs in kind from the one above is worth adding up.
  const bool stands_out = whole_file && block.rows.size() > 4 &&
                          (last.blanks > RowMakeUp(block, block.rows[block.rows.size() - 2], width).blanks ||
                           (last.words > 0 && block.rows.size() < 1000 && is_new_to_column(block, 0)));
  if (numbers.empty() || !(named || stands_out)) return std::nullopt;

  size_t sums = 0;
  bool any_largest = false;
  for (const size_t column : std::span(numbers).first(std::min(numbers.size(), kMostColumnsSummed))) {
    const LastNumber number(block, column);
    sums += number.is_sum;
    any_largest |= number.is_largest;
  }
  if (!named)
    return 2 * sums > std::min(numbers.size(), kMostColumnsSummed)
               ? std::optional(OddRow{row, numbers.front(), false})
               : std::nullopt;
  const bool adds_up = sums > 0 || (any_largest && (last.blanks > 0 || !whole_file));
  return OddRow{row, last.totals_column.value_or(0), adds_up && (last.words == 0 || sums > 0)};
}

std::optional<OddRow> find_subtotals(const Block& block, size_t width) {
  constexpr size_t kMostTried = 16;  // beyond these, the word is a level
  if (!block.starts_with_words) return std::nullopt;
  const Cells cells = block.column(0);
  std::string scratch;
  for (size_t at = 0, tried = 0; at < cells.size() && tried < kMostTried; ++at) {
    if (!may_be_totals_word(cells.raw(at).data())) continue;
    ++tried;
    if (!is_totals_word(cells.text(at, scratch))) continue;
    const RowMakeUp row(block, cells.row(at), width);
    if (row.words == 0 && !row.number_columns.empty()) return OddRow{cells.row(at), 0, false};
  }
  return std::nullopt;
}

}  // namespace nbayes
