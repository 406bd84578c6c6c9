#pragma once

#include <string>
#include <vector>

#include "nbayes/model/model_network.h"
#include "nbayes/network/inference.h"

namespace nbayes {

struct Answer {
  struct Observation {
    int variable;
    std::string value;
  };

  std::vector<Observation> evidence;
  bool has_density = false;  // some evidence is a number under a density, so P(evidence) is one too
  std::vector<int> variables;
  bool were_named = false;
  Posteriors posteriors;  // in the order of `variables`
};

/// Each of `arguments` is a variable to ask about, or evidence as NAME=VALUE. With none to ask about, all
/// are. A model reads its values as `predict` does. Impossible evidence is an Error.
Answer query(const ModelNetwork& source, const std::vector<std::string>& arguments);

}  // namespace nbayes
