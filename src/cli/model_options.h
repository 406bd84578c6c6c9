#pragma once

// The options that shape a model, shared by train and evaluate.

#include "command.h"
#include "nbayes/learn/train.h"

namespace nbayes::cli {

Options model_options();

/// The names of those options, to refuse them where a saved model has settled them.
std::vector<std::string> model_option_names();

TrainOptions make_train_options(const Arguments& arguments, Method method);

/// Refuses an option that has turned out to apply to no column of `model`, and a
/// prior that does not fit its classes.
void check_options_apply(const Arguments& arguments, Model& model);

}  // namespace nbayes::cli
