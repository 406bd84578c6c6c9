#include "nbayes/model/model_network.h"

#include <algorithm>

#include "nbayes/io/error.h"
#include "nbayes/model/model_file.h"
#include "nbayes/network/bif.h"

namespace nbayes {
namespace {

Variable naive_variable(const Model& model, const Feature& feature, int target) {
  if (!feature.has_levels())
    return {feature.name, {"any"}, {target}, std::vector<double>(model.classes.size(), 1)};
  return {feature.name,
          feature.levels.texts(),
          {target},
          laplace_table(flattened(feature.counts), feature.levels.size(), model.options.alpha)};
}

// Puts the part's variables in the place of the naive ones.
void adopt_tables(const Model& model, const Tables& tables, const std::vector<int>& variable_of_feature,
                  ModelNetwork& result) {
  const auto variable_of = [&](int node) {
    const auto feature = tables.nodes[node].feature;
    return feature ? variable_of_feature[*feature] : result.target;
  };
  const TableEstimates estimates(model, tables);
  for (int node = 0; node <= tables.target(); ++node) {
    if (tables.nodes[node].counts.empty()) continue;
    Variable& variable = result.network.variables[variable_of(node)] = estimates.network().variables[node];
    std::ranges::transform(variable.parents, variable.parents.begin(), variable_of);
    result.columns[variable_of(node)].cuts = tables.nodes[node].cuts;
  }
}

}  // namespace

ModelNetwork ModelNetwork::of(Model model) {
  if (model.options.method == Method::kWeighted) {
    throw Error("a weighted model is not a Bayesian network. Train with --method naive, tan or network.");
  }
  model.check_has_rows();
  ModelNetwork result;
  std::vector<int> variable_of_feature(model.features.size());
  for (size_t at = 0; at <= model.features.size(); ++at) {
    if (at == model.target_position) {
      result.target = static_cast<int>(result.columns.size());
      result.columns.emplace_back();
    }
    if (at == model.features.size() || !model.features[at].is_scored()) continue;
    variable_of_feature[at] = static_cast<int>(result.columns.size());
    result.columns.emplace_back().feature = at;
  }
  for (const TableNode& column : result.columns) {
    result.network.variables.push_back(
        column.feature
            ? naive_variable(model, model.features[*column.feature], result.target)
            : Variable{model.target, model.classes, {}, model.class_probabilities(model.options.prior)});
  }
  for (const auto& part : model.fitted) {
    if (const auto* tables = dynamic_cast<const Tables*>(part.get()))
      adopt_tables(model, *tables, variable_of_feature, result);
  }
  result.model = std::move(model);
  return result;
}

bool is_bif(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return false;
  return std::ranges::any_of(std::array{"network", "variable", "probability", "//", "/*"},
                             [&](const char* start) { return text.substr(first).starts_with(start); });
}

ModelNetwork ModelNetwork::load(const Input& input) {
  return read(input.read_all(kMostModelBytes), input.name());
}

ModelNetwork ModelNetwork::read(std::string_view text, const std::string& name) {
  if (is_bif(text)) return {read_bif(text, name), {}, -1, {}};
  return of(model_from_json(text, name));
}

const Feature* ModelNetwork::feature_of(int variable) const {
  if (!model) return nullptr;
  const auto feature = columns[variable].feature;
  return feature ? &model->features[*feature] : nullptr;
}

bool ModelNetwork::is_discrete(int variable) const {
  const Feature* feature = feature_of(variable);
  return feature == nullptr || feature->has_levels() || feature->type == ColumnType::kBins;
}

Network ModelNetwork::for_export(std::vector<std::string>& left_out) const {
  Network kept;
  std::vector<int> position(network.size(), -1);
  for (int at = 0; at < std::ssize(position); ++at) {
    if (feature_of(at) != nullptr && network.states_of(at) == 1) {
      left_out.push_back(network.variables[at].name);
    } else {
      position[at] = static_cast<int>(kept.size());
      kept.variables.push_back(network.variables[at]);
    }
  }
  for (Variable& variable : kept.variables) {
    for (int& parent : variable.parents) parent = position[parent];
    std::erase(variable.parents, -1);  // a parent of one state adds no rows
  }
  return kept;
}

}  // namespace nbayes
