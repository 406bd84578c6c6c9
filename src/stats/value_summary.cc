#include "nbayes/stats/value_summary.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <tuple>
#include <utility>

namespace nbayes {

size_t ValueSummary::capacity_for(size_t columns) {
  constexpr size_t kRunsInAll = size_t{1} << 20;
  return std::clamp<size_t>(kRunsInAll / std::max<size_t>(columns, 1), 128, kDefaultCapacity);
}

// The leading bits of the value, arranged so that keys sort as values do.
uint64_t ValueSummary::key(const ValueRun& run) const {
  const auto bits = std::bit_cast<int64_t>(run.low);
  return (static_cast<uint64_t>(bits ^ (bits >> 63 | INT64_MIN))) >> dropped_bits_;
}

inline void ValueSummary::combine(const ValueRun& run) {
  const uint64_t wanted = key(run);
  const size_t mask = slots_.size() - 1;
  const uint64_t hash = (wanted + run.label * 0xD6E8FEB86659FD93) * 0x9E3779B97F4A7C15;
  for (size_t slot = hash >> std::countl_zero(mask);; slot = (slot + 1) & mask) {
    if (slots_[slot] == 0) {
      runs_.push_back(run);
      slots_[slot] = runs_.size();
      return;
    }
    ValueRun& known = runs_[slots_[slot] - 1];
    if (key(known) == wanted && known.label == run.label) {
      known.low = std::min(known.low, run.low);
      known.high = std::max(known.high, run.high);
      known.weight += run.weight;
      return;
    }
  }
}

void ValueSummary::add_run(const ValueRun& run) {
  slots_.empty() ? runs_.push_back(run) : combine(run);
  if (runs_.size() > limit_) regroup();
}

// Sorted neighbours stay apart as long as the highest bit in which they differ is kept.
int ValueSummary::bits_to_drop(size_t limit) {
  std::vector<std::pair<int, uint64_t>> keys;
  keys.reserve(runs_.size());
  for (const ValueRun& run : runs_) keys.emplace_back(run.label, key(run));
  std::sort(keys.begin(), keys.end());
  std::array<size_t, 65> joined_by_dropping{};
  for (size_t i = 1; i < keys.size(); ++i) {
    if (keys[i].first != keys[i - 1].first) continue;
    ++joined_by_dropping[std::bit_width(keys[i].second ^ keys[i - 1].second)];
  }
  int bits = 0;
  for (size_t left = keys.size() - joined_by_dropping[0]; left > limit;) left -= joined_by_dropping[++bits];
  return bits;
}

void ValueSummary::regroup() {
  constexpr size_t kRunsPerClass = 32;
  for (const ValueRun& run : runs_) limit_ = std::max(limit_, kRunsPerClass * (run.label + 1));
  if (runs_.size() > limit_) dropped_bits_ += bits_to_drop(limit_);
  slots_.assign(std::bit_ceil(3 * limit_), 0);
  for (const ValueRun& run : std::exchange(runs_, {})) combine(run);
}

void ValueSummary::merge(const ValueSummary& other, std::span<const int> labels) {
  if (other.dropped_bits_ > dropped_bits_) {
    dropped_bits_ = other.dropped_bits_;
    regroup();
  }
  for (ValueRun run : other.runs_) {
    if (!labels.empty()) run.label = labels[run.label];
    add_run(run);
  }
}

std::vector<ValueRun> ValueSummary::runs() const {
  std::vector<ValueRun> sorted = runs_;
  std::stable_sort(sorted.begin(), sorted.end(), [&](const ValueRun& a, const ValueRun& b) {
    return std::tuple(key(a), a.label) < std::tuple(key(b), b.label);
  });
  std::vector<ValueRun> runs;
  for (auto first = sorted.begin(), last = first; first != sorted.end(); first = last) {
    double low = first->low;
    double high = first->high;
    for (; last != sorted.end() && key(*last) == key(*first); ++last) {
      low = std::min(low, last->low);
      high = std::max(high, last->high);
    }
    for (auto run = first; run != last; ++run) {
      if (run == first || run->label != runs.back().label) runs.push_back({low, high, 0, run->label});
      runs.back().weight += run->weight;
    }
  }
  return runs;
}

double cut_between(double below, double above) {
  const double middle = below / 2 + above / 2;
  const double tolerance = (above / 2 - below / 2) / 50;
  for (int digits = 1; digits < 17; ++digits) {
    std::array<char, 32> text{};
    const char* end = std::to_chars(text.begin(), text.end(), middle, std::chars_format::general, digits).ptr;
    double rounded = 0;
    std::from_chars(text.begin(), end, rounded);
    if (std::abs(rounded - middle) <= tolerance && rounded > below) return rounded;
  }
  return middle > below ? middle : above;
}

}  // namespace nbayes
