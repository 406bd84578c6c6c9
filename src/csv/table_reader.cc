#include "nbayes/csv/table_reader.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "csv/decimal_marks.h"
#include "csv/row_finder.h"

namespace nbayes {
namespace {

constexpr size_t kBlockBytes = 256 << 10;  // with its index, this stays in a core's own cache
constexpr size_t kWidestBlockBytes = 1 << 20;
constexpr size_t kMostBytesInFlight = 4 << 20;
constexpr size_t kMostSlots = 10;
constexpr size_t kMostJobBytes = 2 << 20;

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
      tidier_(file_, names(), options_),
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

void TableReader::prepare(Slot& slot) {
  slot.skipped = failed_ || stopped_;
  if (slot.skipped) return;
  Block& block = slot.cut.block;
  block.first_line = next_line_;
  block.rows_before = rows_;
  next_line_ += block.lines();
  keep_failure(slot.job_failure, [&] {
    tidier_.tidy(block);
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
  if (slot.cut.fault != CutBlock::Fault::kNone) throw slot.cut.error(file_, cutter_.layout());
  if (slot.cut.failure) std::rethrow_exception(slot.cut.failure);
}

// The first slot holds a cut block. Returns at the end of the input, or when a live one pauses.
void TableReader::run_in_parallel(std::vector<Slot>& slots, const JobFactory& make_job, size_t size) {
  using tbb::filter_mode;
  const size_t threads = options_.threads > 0 ? options_.threads : tbb::info::default_concurrency();
  const size_t in_flight = std::min(2 * threads, slots.size());
  for (size_t at = 0; at < in_flight; ++at) {
    if (!slots[at].job) slots[at].job = make_job();
    slots[at].thread = at == 0 ? Slot::kBusy : static_cast<int>(at);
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
  bool is_first = true;
  const auto next = [&](tbb::flow_control& flow) {
    if (std::exchange(is_first, false)) return &slots.front();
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
  std::vector<Slot> slots(std::clamp<size_t>(kMostBytesInFlight / size, 4, kMostSlots));
  Slot& first = slots.front();
  first.job = make_job();
  // Starting threads takes longer than a small file does, so they start only if a second block is there.
  // The first block is larger, since column types and decimal marks are first judged from it.
  size_t next_size = options_.block_bytes > 0 ? size : std::min(4 * size, kWidestBlockBytes);
  while (cut(first, std::exchange(next_size, size), true)) {
    if (options_.threads != 1 && !cutter_.finished() && 2 * first.cut.block.text.size() > size) {
      run_in_parallel(slots, make_job, size);
    } else {
      index(first);
      prepare(first);
      work(first);
      finish(first);
    }
  }
  tidier_.tell_of_skipped_rows();
}

}  // namespace nbayes
