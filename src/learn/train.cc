#include "nbayes/learn/train.h"

#include <algorithm>

#include "nbayes/learn/fit_tables.h"
#include "nbayes/learn/survey.h"
#include "nbayes/learn/training_rows.h"
#include "nbayes/learn/weighted.h"

namespace nbayes {
namespace {

bool is_fitted(ColumnType type) { return type == ColumnType::kBins || type == ColumnType::kKernel; }

}  // namespace

bool TrainOptions::needs_more_passes() const {
  return model.method != Method::kNaive || is_fitted(numeric) ||
         std::any_of(types.begin(), types.end(),
                     [](const TypeChoice& choice) { return is_fitted(choice.type); }) ||
         (like != nullptr && !like->fitted.empty());
}

void fit_parts(Model& model, const Dataset& data, const FoldPlan& folds, const TrainOptions& options) {
  if (!options.needs_more_passes()) return;
  const TrainingRows rows(data, folds);
  if (model.options.method == Method::kWeighted) return fit_weighted(model, rows);
  fit_tables(model, rows, options);
}

Model train(Dataset data, const TrainOptions& options) {
  if (options.needs_more_passes()) data.make_rereadable();
  Model model = survey(data, options, {}).take_model();
  fit_parts(model, data, {}, options);
  return model;
}

}  // namespace nbayes
