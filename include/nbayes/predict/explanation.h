#pragma once

#include <optional>
#include <string>
#include <vector>

#include "nbayes/predict/predict.h"

namespace nbayes {

/// One line of an explanation: a summand of the log scores, with the cells that it is about.
struct Reason : Contribution {
  enum class Kind { kFeature, kWord, kOtherWords, kOtherFeatures };

  Kind kind = Kind::kFeature;
  std::string value;  // the cell or the word; for the rest, "12 other words"
  double times = 1;   // that a word occurs
};

struct ExplainOptions {
  std::optional<size_t> versus;  // the class to set against the winner; by default the runner-up
  std::optional<size_t> top;     // how many features to keep, the strongest first
  bool with_working = false;
};

/// One row's scores, taken apart. The prior and the reasons add up to the scores.
struct Explanation {
  uint64_t number = 0;
  std::vector<double> log_prior;
  std::vector<Reason> reasons;
  std::vector<double> log_scores;
  std::vector<double> probabilities;
  std::vector<size_t> ranking;  // the winner, its rival, then the other classes from the likeliest down
  bool is_decided = true;       // false if every class is ruled out

  size_t winner() const { return ranking.front(); }
  size_t rival() const { return ranking[ranking.size() > 1 ? 1 : 0]; }

  /// How far a summand favours the winner over its rival: the log of their likelihood ratio.
  double evidence(const std::vector<double>& logs) const;

  /// Replaces each text by its `most` strongest words and one line for the rest.
  void split_texts(size_t most);

  /// The winner's probability after the prior alone, and then after each reason.
  std::vector<double> running_probabilities() const;
};

Explanation explain_row(const Scorer& scorer, const ScoredRows& rows, size_t at,
                        const ExplainOptions& options);

/// log(the sum of exp(x)), without underflow.
double log_sum_exp(const std::vector<double>& logs);

}  // namespace nbayes
