#pragma once

#include <span>
#include <string>
#include <vector>

#include "nbayes/io/input.h"
#include "nbayes/model/model.h"
#include "nbayes/model/scores.h"

namespace nbayes {

inline constexpr int32_t kRuledOut = -1;   // every class has probability 0
inline constexpr int32_t kAbstained = -2;  // the class is not likely enough

/// How a class is chosen from the posterior. The default is the most probable.
struct DecisionRule {
  /// cost(actual, predicted) less its default, which is 1 for a mistake and 0 otherwise.
  struct CostChange {
    size_t actual;
    size_t predicted;
    double change;
  };

  std::vector<CostChange> costs;
  double min_probability = 0;

  bool needs_probabilities() const { return !costs.empty() || min_probability > 0; }

  /// Each row's class, or one of the two codes above. `best` is from Scores::find_best.
  void decide(const Scores& posteriors, std::span<const int32_t> best, std::vector<int32_t>& decisions) const;
};

/// Reads actual,predicted,cost.
std::vector<DecisionRule::CostChange> read_costs(const Input& input, const Model& model,
                                                 const std::string& encoding);

}  // namespace nbayes
