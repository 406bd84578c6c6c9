#include "learn/family_scores.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace nbayes {

FamilyScores::FamilyScores(const CodeTable& table)
    : table_(table), counter_(table), random_keys_(2 * table.columns.size()) {
  const double rows = std::accumulate(table.weights.begin(), table.weights.end(), 0.0);
  cost_per_parameter_ = std::log(std::max(rows, 2.0)) / 2;
  std::ranges::generate(random_keys_, std::mt19937_64());
  for (int column = 0; column < std::ssize(table.columns); ++column) {
    double nats = 0;
    const auto counts = set_base(column, {});
    observed_rows_.push_back(std::accumulate(counts.begin(), counts.end(), 0.0));
    for (const double count : counts) nats += count > 0 ? count * std::log(rows / count) : 0;
    most_information_.push_back(nats);
  }
}

uint64_t FamilyScores::key_of(int child, const std::vector<int>& parents) const {
  uint64_t key = random_keys_[table_.columns.size() + child];
  for (const int parent : parents) key ^= random_keys_[parent];
  return key;
}

std::span<const double> FamilyScores::set_base(int child, std::vector<int> parents) {
  base_key_ = key_of(child, parents);
  parents.push_back(child);
  return counter_.set_base(parents);
}

double FamilyScores::penalty(int child, double cells) const {
  return cost_per_parameter_ * (cells - cells / table_.states[child]);
}

double FamilyScores::score_counts(int child, std::span<const double> counts) const {
  const double complete_rows = std::accumulate(counts.begin(), counts.end(), 0.0);
  if (complete_rows < 1e-9 * observed_rows_[child]) return -INFINITY;
  const double scale = complete_rows > 0 ? std::max(observed_rows_[child] / complete_rows, 1.0) : 1;
  const double nats = std::max(information(counts, table_.states[child]), 0.0) * scale;
  const double scaling_error = std::sqrt(2 * nats * (scale - 1));
  return nats - 3 * scaling_error - penalty(child, counts.size()) * scale;
}

double FamilyScores::score(int child, const std::vector<int>& parents) {
  const auto [known, is_new] = known_.try_emplace(key_of(child, parents));
  if (is_new) {
    const auto counts = set_base(child, parents);
    known.value() = score_counts(child, counts);
  }
  return known->second;
}

double FamilyScores::score_toggling(int child, const std::vector<int>& parents, int other) {
  const uint64_t key = key_of(child, parents);
  if (const auto known = known_.find(key ^ random_keys_[other]); known != known_.end()) return known->second;
  if (std::vector<int> fewer = parents; std::erase(fewer, other) > 0) return score(child, fewer);

  double cells = static_cast<double>(table_.states[child]) * table_.states[other];
  for (const int parent : parents) cells *= table_.states[parent];
  const double added_penalty = penalty(child, cells - table_.states[child]);
  if (cells > JointCounter::kMaxCells || added_penalty > most_information_[child]) return -INFINITY;
  if (base_key_ != key) set_base(child, parents);
  return known_[key ^ random_keys_[other]] = score_counts(child, counter_.count_with(other));
}

}  // namespace nbayes
