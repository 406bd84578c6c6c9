#pragma once

#include <optional>
#include <vector>

#include "nbayes/io/input.h"
#include "nbayes/model/model.h"
#include "nbayes/model/tables.h"
#include "nbayes/network/network.h"

namespace nbayes {

/// A Bayesian network from a BIF file or from a model. Naive Bayes is the network in which the target is
/// the one parent of every feature.
struct ModelNetwork {
  /// A model's variables are its target and its scored features, in the order of the columns.
  /// A feature that has no states, such as a gaussian one, stands here with a single state.
  Network network;

  // The rest is only for a model.
  std::optional<Model> model;
  int target = -1;
  std::vector<TableNode> columns;  // each variable's feature and cuts

  /// Throws an Error for a weighted model, whose terms are no distribution.
  static ModelNetwork of(Model model);

  /// Reads a model or a BIF file, whichever `input` is.
  static ModelNetwork load(const Input& input);
  static ModelNetwork read(std::string_view text, const std::string& name);

  /// The feature that a variable stands for, if it is a model's and not the target.
  const Feature* feature_of(int variable) const;

  /// Whether a variable's states say all that the model knows of it.
  bool is_discrete(int variable) const;

  /// Less a model's variables of one state, which other programs refuse. Their names go to `left_out`.
  Network for_export(std::vector<std::string>& left_out) const;
};

/// Whether `text` is to be read as BIF rather than as a model.
bool is_bif(std::string_view text);

}  // namespace nbayes
