#pragma once

#include "nbayes/io/input.h"
#include "nbayes/model/model.h"

namespace nbayes {

/// Reads class,prior.
Prior read_prior(const Input& input, const std::string& encoding);

/// `prior` with its classes spelled as the model's are. A class that the model lacks is an error.
Prior match_prior(const Prior& prior, const Model& model);

}  // namespace nbayes
