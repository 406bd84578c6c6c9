#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "nbayes/csv/block_cutter.h"
#include "nbayes/csv/number_reader.h"
#include "nbayes/csv/row_tidier.h"

namespace nbayes {

/// The work done on each block. A job has one block at a time, so it can keep results between stages.
class BlockJob {
 public:
  virtual ~BlockJob() = default;

  /// One block at a time, in file order.
  virtual void prepare(const Block& /*block*/) {}
  /// On many blocks at once.
  virtual void work(const Block& block) = 0;
  /// One block at a time, in file order. An exception from any stage surfaces at this point in the order.
  virtual void finish(const Block& block) = 0;
};

using JobFactory = std::function<std::unique_ptr<BlockJob>()>;

/// Reads one table from start to end, a block at a time, on all cores.
class TableReader {
 public:
  /// Reads as far as the header.
  TableReader(const Input& input, ReadOptions options);

  const std::string& file() const { return file_; }
  const ReadOptions& options() const { return options_; }

  /// None if the file holds nothing at all.
  const std::vector<std::string>& names() const { return cutter_.layout().names; }

  /// Known once a job has been given a block with rows.
  DecimalMark decimal_mark(size_t column) const { return marks_[column]; }

  /// Runs jobs over all blocks. `bytes_per_row` is the memory that a job takes for a row beyond
  /// a few bytes a cell; more of it makes blocks shorter.
  void run(const JobFactory& make_job, size_t bytes_per_row = 0);

  /// Makes `run` return after the blocks under way, whose faults are then not reported.
  void stop() { stopped_ = true; }

 private:
  struct Slot;

  size_t block_bytes(size_t bytes_per_row) const;
  void run_in_parallel(std::vector<Slot>& slots, const JobFactory& make_job, size_t block_bytes);
  bool cut(Slot& slot, size_t size, bool wait);
  void index(Slot& slot) const;
  void prepare(Slot& slot);
  void work(Slot& slot) const;
  void finish(Slot& slot) const;

  std::string file_;
  ReadOptions options_;
  BlockCutter cutter_;
  RowTidier tidier_;
  std::vector<DecimalMark> marks_;
  uint64_t next_line_;
  uint64_t rows_ = 0;
  bool failed_ = false;
  std::atomic<bool> stopped_ = false;
};

}  // namespace nbayes
