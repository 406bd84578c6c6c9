#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <vector>

namespace nbayes {

/// How rows are split for cross-validation. The default is no split.
struct FoldPlan {
  static constexpr size_t kMostFolds = 1000;

  size_t folds = 1;
  bool interleaved = false;  // row i goes to fold i mod k; otherwise the split is stratified
  uint64_t seed = 0;
  std::optional<size_t> held_out;  // the fold to leave out of training
};

/// Gives each row its fold as the rows go by. Every k rows of a class are dealt to the k folds in a
/// shuffled order, which stratifies without knowing how many rows will come.
class FoldDealer {
 public:
  explicit FoldDealer(const FoldPlan& plan) : plan_(plan), random_(plan.seed), sizes_(plan.folds) {}

  uint32_t deal(uint64_t row, size_t label);

 private:
  struct Deck {
    std::vector<uint16_t> folds;
    size_t left = 0;  // the first `left` have not been dealt in this round
    bool first_round = true;
  };

  FoldPlan plan_;
  std::mt19937_64 random_;
  std::vector<Deck> decks_;
  std::vector<uint64_t> sizes_;
};

}  // namespace nbayes
