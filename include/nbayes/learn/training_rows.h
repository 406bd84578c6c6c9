#pragma once

#include <functional>
#include <memory>

#include "nbayes/learn/labeller.h"
#include "nbayes/learn/train.h"

namespace nbayes {

/// The training rows of one block, as a model understands them.
struct EncodedRows {
  const Evidence& evidence;
  const LabelledRows& labelled;       // the labels are positions in Model::classes
  std::span<const uint64_t> numbers;  // under a filter, their places among all training rows
};

/// The work done on each block of training rows. A job has one block at a time.
class RowJob {
 public:
  virtual ~RowJob() = default;

  /// On many blocks at once.
  virtual void work(const EncodedRows& /*rows*/) {}
  /// One block at a time, in file order. The blocks do not depend on the number of threads.
  virtual void finish(const EncodedRows& rows) = 0;
};

/// Further passes over the rows that a model was counted from.
class TrainingRows {
 public:
  TrainingRows(const Dataset& data, const FoldPlan& folds) : data_(data), folds_(folds) {}

  const ReadOptions& options() const { return data_.options; }

  /// Says from a row's place whether it is wanted. Called on many threads at once.
  using Filter = std::function<bool(uint64_t number)>;

  /// Gives jobs all rows, or those that are `wanted`; the others take little time. Returns the number of all.
  uint64_t scan(const Model& model, const std::function<std::unique_ptr<RowJob>()>& make_job,
                const Filter& wanted = {}) const;

  /// The same for work that is all done in file order.
  uint64_t visit(const Model& model, const std::function<void(const EncodedRows&)>& on_block,
                 const Filter& wanted = {}) const;

 private:
  const Dataset& data_;
  FoldPlan folds_;
};

}  // namespace nbayes
