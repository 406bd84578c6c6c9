#pragma once

#include <optional>
#include <string>
#include <vector>

#include "nbayes/csv/read_options.h"
#include "nbayes/learn/edges.h"
#include "nbayes/learn/folds.h"
#include "nbayes/model/model.h"
#include "nbayes/schema/type_choices.h"

namespace nbayes {

/// Files that are read as one table, their columns matched by name.
struct Dataset {
  std::vector<Input> inputs;
  ReadOptions options;

  /// Sets pipes aside, for work that needs more than one pass.
  void make_rereadable() {
    for (Input& input : inputs) input.make_rereadable();
  }
};

struct TrainOptions {
  ModelOptions model;
  std::optional<std::string> target;  // the last column if unset
  std::vector<TypeChoice> types;
  StructureOptions structure;
  ColumnType numeric = ColumnType::kGaussian;  // for columns inferred to be numbers
  const Model* like = nullptr;                 // gives the target and all types, so that nothing is inferred

  /// Whether training reads the data again after counting.
  bool needs_more_passes() const;
};

Model train(Dataset data, const TrainOptions& options);

/// Adds to a counted model what its method and column types need beyond counts, from the rows of `data`
/// that `folds` does not hold out.
void fit_parts(Model& model, const Dataset& data, const FoldPlan& folds, const TrainOptions& options);

}  // namespace nbayes
