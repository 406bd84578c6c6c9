#pragma once

#include <string>
#include <string_view>

#include "nbayes/io/input.h"
#include "nbayes/model/model.h"

namespace nbayes {

inline constexpr size_t kMostModelBytes = 256 << 20;

std::string model_to_json(const Model& model);

/// Checks everything that scoring relies on. `name` is for messages.
Model model_from_json(std::string_view text, const std::string& name);

Model load_model(const Input& input);

/// The "options" object alone, an option on each line: two models agree in their options if these are equal.
std::string options_to_json(const ModelOptions& options);

}  // namespace nbayes
