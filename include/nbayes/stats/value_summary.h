#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace nbayes {

/// The weight that one class has among the values from `low` to `high`, both of which occurred.
struct ValueRun {
  double low = 0;
  double high = 0;
  double weight = 0;
  int label = 0;

  double middle() const { return low + (high - low) / 2; }
  bool operator==(const ValueRun&) const = default;
};

/// Where a number column's values lie for each class, in bounded memory.
///
/// Up to `capacity` distinct (value, class) pairs are kept exactly. Past that, values that agree in all but
/// their last bits share a run, and as few bits are dropped as will fit. Only occupied runs take room, so
/// neither an outlier nor a large offset costs resolution. Weights are never approximated.
class ValueSummary {
 public:
  static constexpr size_t kDefaultCapacity = 8192;

  /// A capacity for each of `columns` summaries, smaller in a wide table so that together they stay bounded.
  static size_t capacity_for(size_t columns);

  explicit ValueSummary(size_t capacity = kDefaultCapacity) : capacity_(capacity) {}

  /// `value` is finite and `label` counts from 0. A weight of 0 leaves no trace.
  void add(double value, int label, double weight = 1) {
    if (weight > 0) add_run({value + 0.0, value + 0.0, weight, label});  // -0 + 0 is 0
  }

  /// Adds `other`, whose class c is our class `labels[c]` (or c, if `labels` is empty).
  void merge(const ValueSummary& other, std::span<const int> labels = {});

  /// The runs in order of value, then class. Two runs have the same range or do not overlap.
  /// In an exact summary, each has low == high.
  std::vector<ValueRun> runs() const;

 private:
  void add_run(const ValueRun& run);
  void combine(const ValueRun& run);
  void regroup();
  int bits_to_drop(size_t limit);
  uint64_t key(const ValueRun& run) const;

  size_t capacity_;
  size_t limit_ = capacity_;  // the capacity, plus room for a few runs in every class
  int dropped_bits_ = 0;
  std::vector<ValueRun> runs_;
  // A hash index of runs_, by position + 1. It is not built until they overflow: a block only appends.
  std::vector<uint32_t> slots_;
};

/// A short number that is above `below` and at most `above`, near their midpoint.
double cut_between(double below, double above);

}  // namespace nbayes
