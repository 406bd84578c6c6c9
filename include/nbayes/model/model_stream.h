#pragma once

#include <functional>
#include <string>

#include "nbayes/io/input.h"
#include "nbayes/model/model.h"

namespace nbayes {

/// Reads one or more models that follow one another, as `cat` or a parallel job leaves them, and holds one at
/// a time. `take` also gets the model's name for messages.
void for_each_model(const Input& input, const std::function<void(Model, const std::string&)>& take);

}  // namespace nbayes
