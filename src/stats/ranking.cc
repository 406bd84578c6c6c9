#include "nbayes/stats/ranking.h"

#include <algorithm>
#include <bit>

namespace nbayes {
namespace {

// Naive Bayes crowds probabilities against 0 and 1, so bins are even in the logarithm of the distance
// to the nearer end: a number of bins for each halving, down to 2^-128.
constexpr uint64_t kHalvings = 128;

}  // namespace

Ranking::Ranking(size_t most_exact)
    : most_exact_(most_exact),
      mantissa_bits_(std::clamp<int>(std::bit_width(most_exact / (2 * kHalvings)) - 1, 0, 7)) {}

inline uint32_t Ranking::place_of(const Row& row) const {
  const int shift = 52 - mantissa_bits_;
  const uint64_t half = kHalvings << mantissa_bits_;
  const uint64_t distance = std::bit_cast<uint64_t>(std::min(row.probability, 1 - row.probability));
  const uint64_t from_middle = std::min((std::bit_cast<uint64_t>(0.5) - distance) >> shift, half - 1);
  const uint64_t below = -uint64_t{row.probability < 0.5};
  return 2 * (half + (from_middle ^ below)) + row.in_class;  // half + n above, half - 1 - n below
}

void Ranking::add(std::span<const double> probabilities, std::span<const int32_t> labels, int32_t label,
                  std::span<const double> weights) {
  if (bins_.empty() && rows_.size() + labels.size() > most_exact_) {
    bins_.resize(4 * kHalvings << mantissa_bits_);
    for (const Row& row : rows_) bins_[place_of(row)] += row.weight;
    rows_ = std::vector<Row>();
  }
  if (!bins_.empty() && weights.empty()) {
    const size_t before = waiting_.size();
    waiting_.resize(before + labels.size());
    for (size_t at = 0; at < labels.size(); ++at)
      waiting_[before + at] = place_of({probabilities[at], 1, labels[at] == label});
    if (waiting_.size() < bins_.size()) return;
    for (const uint32_t place : waiting_) ++bins_[place];
    return waiting_.clear();
  }
  for (size_t at = 0; at < labels.size(); ++at) {
    const Row row{probabilities[at], weights.empty() ? 1 : weights[at], labels[at] == label};
    if (bins_.empty()) {
      rows_.push_back(row);
    } else {
      bins_[place_of(row)] += row.weight;
    }
  }
}

std::optional<double> Ranking::area() const {
  std::vector<double> ties = bins_;
  for (const uint32_t place : waiting_) ++ties[place];
  std::vector<Row> sorted = rows_;
  std::sort(sorted.begin(), sorted.end(),
            [](const Row& a, const Row& b) { return a.probability < b.probability; });
  for (size_t at = 0; at < sorted.size(); ++at) {
    if (at == 0 || sorted[at].probability != sorted[at - 1].probability) ties.resize(ties.size() + 2);
    ties[ties.size() - 2 + sorted[at].in_class] += sorted[at].weight;
  }
  double outside = 0;
  double inside = 0;
  double pairs_in_order = 0;
  for (size_t at = 0; at < ties.size(); at += 2) {
    pairs_in_order += ties[at + 1] * (outside + ties[at] / 2);
    outside += ties[at];
    inside += ties[at + 1];
  }
  return inside > 0 && outside > 0 ? std::optional(pairs_in_order / (inside * outside)) : std::nullopt;
}

}  // namespace nbayes
