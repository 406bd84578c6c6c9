#pragma once

#include <string>
#include <vector>

#include "nbayes/learn/survey.h"
#include "nbayes/model/scorer.h"
#include "nbayes/predict/metrics.h"

namespace nbayes {

struct Evaluation {
  Method method;
  std::string target;
  FoldPlan folds;  // one fold for a saved model
  Metrics metrics;
  std::vector<std::string> giveaways;  // columns that alone give the label away
};

/// Predicts each fold of `data` with a model of the other folds. `counted` is the survey of `data` under
/// `folds`, and `whole` its model of all rows. Naive Bayes needs just one more
/// pass, whatever the number of folds.
Evaluation cross_validate(const Survey& counted, const Model& whole, const Dataset& data,
                          const TrainOptions& options, const FoldPlan& folds);

/// Tests a saved model on labelled rows.
Evaluation test_model(const Scorer& scorer, const Dataset& data);

/// The columns from which alone nearly every row's class follows, which usually
/// means that they leak the answer.
std::vector<std::string> find_giveaways(const Model& model);

}  // namespace nbayes
