#pragma once

#include <string>

#include "nbayes/model/model.h"
#include "nbayes/report/screen.h"

namespace nbayes {

/// The rows and classes of a model, and each column's type with the reason for it.
std::string training_report(const Model& model, const Screen& screen);

}  // namespace nbayes
