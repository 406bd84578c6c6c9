#include "nbayes/predict/priors.h"

#include <fmt/core.h>

#include "nbayes/cell/names.h"
#include "nbayes/csv/small_table.h"

namespace nbayes {

Prior read_prior(const Input& input, const std::string& encoding) {
  const SmallTable table = SmallTable::read(input, {"class", "prior"}, encoding);
  Prior prior{Prior::Kind::kGiven, {}};
  for (const SmallTable::Line& line : table.lines) {
    const double share = table.number(line, 1);
    if (share < 0 || share > 1e18)
      table.fail(line, 1, quote(line.cells[1]) + " cannot be a prior. Give a probability or a count.");
    if (!prior.given.emplace(line.cells[0], share).second)
      table.fail(line, 0, quote(line.cells[0]) + " already has a prior. Keep one line.");
  }
  return prior;
}

Prior match_prior(const Prior& prior, const Model& model) {
  if (prior.kind != Prior::Kind::kGiven) return prior;
  const NameFinder classes(model.classes);
  Prior matched{prior.kind, {}};
  for (const auto& [name, share] : prior.given) {
    const auto label = classes.find(name);
    if (!label)
      throw Error(fmt::format("--prior: there is no class {}.{}", quote(name), classes.advice(name)));
    if (!matched.given.emplace(model.classes[*label], share).second) {
      throw Error(
          fmt::format("--prior: the class {} has two priors. Keep one line.", quote(model.classes[*label])));
    }
  }
  model.class_probabilities(matched);  // refuses a class without a prior
  return matched;
}

}  // namespace nbayes
