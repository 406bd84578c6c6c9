#include "nbayes/stats/mdl_cuts.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <queue>

namespace nbayes {
namespace {

double x_log2_x(double x) { return x > 0 ? x * std::log2(x) : 0; }

// The classes of the rows on one side of a cut.
class Side {
 public:
  void add(const ValueRun& run) {
    if (weights_.size() <= static_cast<size_t>(run.label)) weights_.resize(run.label + 1);
    double& weight = weights_[run.label];
    classes_ += weight == 0;
    sum_ += x_log2_x(weight + run.weight) - x_log2_x(weight);
    weight += run.weight;
    rows_ += run.weight;
  }

  struct Measure {
    double rows;
    double bits;  // to write down every row's class: rows * entropy
    double classes;

    double entropy() const { return bits / rows; }
  };
  Measure measure() const { return {rows_, x_log2_x(rows_) - sum_, classes_}; }

 private:
  std::vector<double> weights_;
  double rows_ = 0;
  double sum_ = 0;
  double classes_ = 0;
};

struct Split {
  std::span<const ValueRun> runs;
  size_t at = 0;
  double bits_saved = 0;

  bool operator<(const Split& other) const { return bits_saved < other.bits_saved; }
};

// The bits it takes to say where the cut is, which classes lie on each side, and their codes.
double description_bits(double candidates, const Side::Measure& whole, const Side::Measure& left,
                        const Side::Measure& right) {
  const double subsets = whole.classes * std::log2(3) + std::log2(1 - 2 * std::pow(3, -whole.classes));
  return std::log2(candidates) + subsets - whole.classes * whole.entropy() + left.classes * left.entropy() +
         right.classes * right.entropy();
}

std::optional<Split> worthwhile_split(std::span<const ValueRun> runs) {
  std::vector<Side::Measure> from(runs.size());  // from[i] measures runs i and later
  Side right;
  for (size_t i = runs.size(); i-- > 0;) {
    right.add(runs[i]);
    from[i] = right.measure();
  }
  Split best{runs};
  Side left;
  Side::Measure best_left{};
  double candidates = 0;
  for (size_t i = 1; i < runs.size(); ++i) {
    left.add(runs[i - 1]);
    if (runs[i].low == runs[i - 1].low) continue;
    ++candidates;
    const double saved = from[0].bits - left.measure().bits - from[i].bits;
    if (saved > best.bits_saved + 1e-10 * from[0].rows) {  // rounding must not decide a tie
      best = {runs, i, saved};
      best_left = left.measure();
    }
  }
  if (best.at == 0 || best.bits_saved <= description_bits(candidates, from[0], best_left, from[best.at])) {
    return std::nullopt;
  }
  return best;
}

}  // namespace

std::vector<double> mdl_cuts(std::span<const ValueRun> runs, size_t max_bins) {
  std::priority_queue<Split> splits;
  const auto consider = [&](std::span<const ValueRun> part) {
    if (const auto split = worthwhile_split(part)) splits.push(*split);
  };
  consider(runs);
  std::vector<double> cuts;
  while (!splits.empty() && cuts.size() + 1 < max_bins) {
    const Split split = splits.top();
    splits.pop();
    cuts.push_back(cut_between(split.runs[split.at - 1].high, split.runs[split.at].low));
    consider(split.runs.first(split.at));
    consider(split.runs.subspan(split.at));
  }
  std::sort(cuts.begin(), cuts.end());
  return cuts;
}

}  // namespace nbayes
