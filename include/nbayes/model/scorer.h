#pragma once

#include <memory>
#include <vector>

#include "nbayes/model/model.h"
#include "nbayes/model/term.h"

namespace nbayes {

/// log_score(c) = log P(c) + the sum of the terms. Predictions, explanations and
/// evaluations all come from here.
class Scorer {
 public:
  /// `model` must outlive the scorer. `prior` replaces the model's own.
  explicit Scorer(const Model& model, const std::optional<Prior>& prior = {});

  const Model& model() const { return model_; }
  const Prior& prior() const { return prior_; }
  const std::vector<double>& log_prior() const { return log_prior_; }

  void score(const Evidence& evidence, Scores& scores) const;

  /// The summands of one row's scores, after the prior.
  std::vector<Contribution> itemize(const Evidence& evidence, size_t row, bool with_working = false) const;

  /// What each term has learned. The summaries may refer to this scorer.
  std::vector<Summary> describe() const;

 private:
  const Model& model_;
  Prior prior_;
  std::vector<double> log_prior_;
  std::vector<std::unique_ptr<Term>> terms_;
};

}  // namespace nbayes
