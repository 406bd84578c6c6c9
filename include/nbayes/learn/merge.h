#pragma once

#include <optional>
#include <string>

#include "nbayes/model/model.h"

namespace nbayes {

/// Adds up models that were trained on parts of the data. The sum is the model of all the rows.
class ModelSum {
 public:
  /// Throws, with the reason, if `part` cannot be added to any model.
  static void check_addable(const Model& part, const std::string& name);

  /// Takes time in proportion to the part, not to the sum. `name` is for messages.
  void add(Model part, const std::string& name);

  Model take();

 private:
  void align(Model& part, const std::string& name);

  Model sum_;
  std::optional<std::string> first_name_;
};

}  // namespace nbayes
