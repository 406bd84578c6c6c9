#include "nbayes/csv/table_reader.h"

#include <fmt/core.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "csv/odd_rows.h"
#include "csv/row_finder.h"

namespace nbayes {
namespace {

constexpr size_t kBlockBytes = 256 << 10;  // with its index, this stays in a core's own cache
constexpr size_t kWidestBlockBytes = 1 << 20;
constexpr size_t kMostBytesInFlight = 4 << 20;
constexpr size_t kMostJobBytes = 2 << 20;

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

template <class Stage>
void keep_failure(std::exception_ptr& failure, const Stage& stage) {
  try {
    if (!failure) stage();
  } catch (...) {
    failure = std::current_exception();
  }
}

}  // namespace

struct TableReader::Slot {
  static constexpr int kBusy = -1;

  CutBlock cut;
  std::unique_ptr<BlockJob> job;
  std::exception_ptr job_failure;
  bool skipped = false;             // it comes after a failure
  std::atomic<int> thread = kBusy;  // the last to use it, once it is free
};

TableReader::TableReader(const Input& input, ReadOptions options)
    : file_(input.name()),
      options_(std::move(options)),
      cutter_(input, options_),
      next_line_(options_.is_arguments ? 0 : cutter_.first_data_line()) {}

size_t TableReader::block_bytes(size_t bytes_per_row) const {
  if (options_.block_bytes > 0) return options_.block_bytes;
  // Work goes a column at a time, so a wide table needs a larger block to hold enough rows.
  const size_t width = names().size();
  const size_t size = std::clamp(512 * width, width < 4 ? kBlockBytes / 2 : kBlockBytes, kWidestBlockBytes);
  const size_t most_rows = std::max<size_t>(kMostJobBytes / std::max<size_t>(bytes_per_row, 1), 1);
  return std::min(size, most_rows * 3 * width);
}

bool TableReader::cut(Slot& slot, size_t size, bool wait) {
  slot.job_failure = nullptr;
  return !cutter_.finished() && !stopped_ && cutter_.cut(slot.cut, size, wait);
}

void TableReader::index(Slot& slot) const { find_rows(slot.cut, cutter_.layout(), options_); }

void TableReader::check_odd_rows(Block& block) {
  const size_t width = names().size();
  const auto remark = [&](const OddRow& odd, std::string_view what) {
    return LineError(file_, block.line_of(odd.row), names()[odd.column],
                     fmt::format("{} {}", quote(block.cell(odd.row, odd.column)), what));
  };
  const auto units = rows_ == 0 ? find_units(block, width, MissingWords(options_.missing)) : std::nullopt;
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
void TableReader::settle_gaps(Block& block) {
  using Kind = Block::Gap::Kind;
  if (pending_empty_lines_ > 0)
    block.gaps.insert(block.gaps.begin(), {0, std::exchange(pending_empty_lines_, 0), Kind::kEmpty});
  std::erase_if(block.gaps, [&](const Block::Gap& gap) {
    if (gap.kind != Kind::kEmpty) {
      (gap.kind == Kind::kDamaged ? damaged_rows_ : repeated_headers_) += gap.lines;
      return false;
    }
    const bool leading = rows_ == 0 && gap.position == 0;
    const bool trailing = gap.position == block.rows.size();
    if (trailing && !leading) pending_empty_lines_ += gap.lines;
    return leading || trailing;
  });
  if (names().size() == 1) turn_gaps_into_rows(block);
}

void TableReader::prepare(Slot& slot) {
  slot.skipped = failed_ || stopped_;
  if (slot.skipped) return;
  Block& block = slot.cut.block;
  block.first_line = next_line_;
  block.rows_before = rows_;
  next_line_ += block.lines();
  keep_failure(slot.job_failure, [&] {
    check_odd_rows(block);
    settle_gaps(block);
    if (rows_ == 0)
      marks_ = find_decimal_marks(block, names().size(), cutter_.layout().separator, options_.decimal);
    rows_ += block.rows.size();
    slot.job->prepare(block);
  });
  failed_ = slot.job_failure || slot.cut.fault != CutBlock::Fault::kNone;
}

void TableReader::work(Slot& slot) const {
  if (!slot.skipped) keep_failure(slot.job_failure, [&] { slot.job->work(slot.cut.block); });
}

void TableReader::finish(Slot& slot) const {
  if (slot.skipped || stopped_) return;
  if (slot.job_failure) std::rethrow_exception(slot.job_failure);
  slot.job->finish(slot.cut.block);
  if (stopped_) return;
  if (slot.cut.fault != CutBlock::Fault::kNone) throw error_for(slot.cut, file_, cutter_.layout());
  if (slot.cut.failure) std::rethrow_exception(slot.cut.failure);
}

// Returns at the end of the input, or when a live one pauses.
void TableReader::run_in_parallel(std::vector<Slot>& slots, const JobFactory& make_job, size_t size) {
  using tbb::filter_mode;
  const size_t threads = options_.threads > 0 ? options_.threads : tbb::info::default_concurrency();
  const size_t in_flight = std::min(2 * threads, slots.size());
  for (size_t at = 0; at < in_flight; ++at) {
    if (!slots[at].job) slots[at].job = make_job();
    slots[at].thread = static_cast<int>(at);
  }
  const auto stage = [](filter_mode mode, auto run) {
    return tbb::make_filter<Slot*, Slot*>(mode, [run](Slot* slot) {
      run(*slot);
      return slot;
    });
  };
  const auto release = [&](Slot* slot) {
    finish(*slot);
    slot->thread = tbb::this_task_arena::current_thread_index();
  };
  const auto next = [&](tbb::flow_control& flow) {
    // The slot that this thread used last is still in its core's cache.
    Slot* slot = &slots.front();
    for (Slot& other : std::span(slots).first(in_flight)) {
      const int user = other.thread;
      if (user == tbb::this_task_arena::current_thread_index() ||
          (user != Slot::kBusy && slot->thread == Slot::kBusy))
        slot = &other;
    }
    slot->thread = Slot::kBusy;
    if (!cut(*slot, size, false)) flow.stop();
    return slot;
  };
  const int used = static_cast<int>(std::min(threads, in_flight));
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, used);
  tbb::task_arena(used).execute([&] {
    tbb::parallel_pipeline(in_flight,
                           tbb::make_filter<void, Slot*>(filter_mode::serial_in_order, next) &
                               stage(filter_mode::parallel, [&](Slot& slot) { index(slot); }) &
                               stage(filter_mode::serial_in_order, [&](Slot& slot) { prepare(slot); }) &
                               stage(filter_mode::parallel, [&](Slot& slot) { work(slot); }) &
                               tbb::make_filter<Slot*, void>(filter_mode::serial_in_order, release));
  });
}

void TableReader::run(const JobFactory& make_job, size_t bytes_per_row) {
  if (names().empty()) return;
  const size_t size = block_bytes(bytes_per_row);
  std::vector<Slot> slots(kMostBytesInFlight / std::clamp(size, kBlockBytes, kWidestBlockBytes));
  Slot& first = slots.front();
  first.job = make_job();
  // Starting threads takes longer than a small file does, so they start only if a second block is there.
  // The first block is larger, since column types and decimal marks are first judged from it.
  const size_t first_size = options_.block_bytes > 0 ? size : std::min(4 * size, kWidestBlockBytes);
  while (cut(first, rows_ == 0 ? first_size : size, true)) {
    index(first);
    prepare(first);
    work(first);
    finish(first);
    if (options_.threads != 1 && !cutter_.finished() && 2 * first.cut.block.text.size() > size) {
      run_in_parallel(slots, make_job, size);
    }
  }
  if (damaged_rows_ > 0)
    options_.notify(
        fmt::format("{}: skipped {} (--lenient).", file_, count_of(damaged_rows_, "damaged row")));
  if (repeated_headers_ > 0) {
    options_.notify(
        fmt::format("{}: skipped {} of the header.", file_, count_of(repeated_headers_, "repeat")));
  }
}

}  // namespace nbayes
