#include "nbayes/csv/row_tidier.h"

#include <fmt/core.h>

#include <utility>

#include "csv/odd_rows.h"
#include "nbayes/csv/line_error.h"

namespace nbayes {

namespace {

// Empty lines that turn out to be rows all join one block.
constexpr size_t kMostEmptyRows = 1'000'000;

// In a table of one column, an empty line between rows is a missing value.
void turn_gaps_into_rows(Block& block) {
  if (block.gaps.empty()) return;
  const std::vector<Row> rows = std::exchange(block.rows, {});
  size_t copied = 0;
  const auto copy_up_to = [&](size_t end) {
    block.rows.insert(block.rows.end(), rows.begin() + copied, rows.begin() + end);
    copied = end;
  };
  for (Block::Gap gap : std::exchange(block.gaps, {})) {
    copy_up_to(gap.position);
    gap.position = block.rows.size();
    if (gap.kind == Block::Gap::Kind::kEmpty) {
      block.rows.resize(gap.position + gap.lines, block.empty_row);
    } else {
      block.gaps.push_back(gap);
    }
  }
  copy_up_to(rows.size());
}

}  // namespace

void RowTidier::tidy(Block& block) {
  check_odd_rows(block);
  settle_gaps(block);
}

void RowTidier::check_odd_rows(Block& block) {
  const size_t width = names_.size();
  const auto remark = [&](const OddRow& odd, std::string_view what) {
    return LineError(file_, block.line_of(odd.row), names_[odd.column],
                     fmt::format("{} {}", quote(block.cell(odd.row, odd.column)), what));
  };
  const auto units =
      block.rows_before == 0 ? find_units(block, width, MissingWords(options_.missing)) : std::nullopt;
  if (units && !units->certain) {
    options_.notify(remark(*units, "stands above numbers. If this is a row of units, delete it.").what());
  } else if (units && !options_.lenient) {
    throw remark(*units,
                 "stands above numbers, as in a row of units. Delete the row, or skip it with --lenient.");
  } else if (units) {
    block.rows.erase(block.rows.begin());
    for (Block::Gap& gap : block.gaps) gap.position -= gap.position > 0;
    block.gaps.insert(block.gaps.begin(), {0, 1, Block::Gap::Kind::kDamaged});
  }

  std::optional<OddRow> totals = block.is_last ? find_totals(block, width) : std::nullopt;
  if (totals && totals->certain) {
    options_.notify(remark(*totals, "marks a totals row, which was skipped.").what());
    block.truncate(block.rows.size() - 1);
    totals.reset();
  }
  if (told_of_totals_) return;
  if (const auto subtotals = find_subtotals(block, width)) totals = subtotals;
  told_of_totals_ = totals.has_value();
  if (totals)
    options_.notify(
        remark(*totals, "looks like a total, but its row was read as data. Delete any rows of totals.")
            .what());
}

// Empty lines count as a gap only between rows, so those at the end of a block wait for the next row.
void RowTidier::settle_gaps(Block& block) {
  using Kind = Block::Gap::Kind;
  if (pending_empty_lines_ > 0)
    block.gaps.insert(block.gaps.begin(), {0, std::exchange(pending_empty_lines_, 0), Kind::kEmpty});
  std::erase_if(block.gaps, [&](const Block::Gap& gap) {
    if (gap.kind != Kind::kEmpty) {
      (gap.kind == Kind::kDamaged ? damaged_rows_ : repeated_headers_) += gap.lines;
      return false;
    }
    const bool leading = block.rows_before == 0 && gap.position == 0;
    const bool trailing = gap.position == block.rows.size();
    if (trailing && !leading) pending_empty_lines_ += gap.lines;
    return leading || trailing;
  });
  if (names_.size() > 1) return;
  size_t leading = 0;
  for (const Block::Gap& gap : block.gaps)
    leading += gap.position == 0 && gap.kind == Kind::kEmpty ? gap.lines : 0;
  if (leading > kMostEmptyRows) {
    throw LineError(file_, block.line_of(block.rows.front()),
                    fmt::format("{} empty lines come before this row, and the limit in a table of one column "
                                "is {}. Write ? for each missing value.",
                                leading, kMostEmptyRows));
  }
  turn_gaps_into_rows(block);
}

void RowTidier::tell_of_skipped_rows() const {
  if (damaged_rows_ > 0)
    options_.notify(
        fmt::format("{}: skipped {} (--lenient).", file_, count_of(damaged_rows_, "damaged row")));
  if (repeated_headers_ > 0) {
    options_.notify(
        fmt::format("{}: skipped {} of the header.", file_, count_of(repeated_headers_, "repeat")));
  }
}

}  // namespace nbayes
