#include "nbayes/model/model_file.h"
#include "nbayes/report/model_report.h"
#include "nbayes/report/weighted_report.h"
#include "nbayes/schema/type_choices.h"
#include "readable.h"
#include "show_network.h"

namespace nbayes::cli {
namespace {

std::vector<size_t> chosen_features(const Arguments& arguments, const Model& model) {
  const std::vector<std::string> names = model.feature_names();
  const NameFinder finder(names);
  std::vector<size_t> features;
  for (size_t at = 1; at < arguments.positionals.size(); ++at) {
    for (const size_t feature : find_columns(finder, arguments.positionals[at], "show"))
      features.push_back(feature);
  }
  return features;
}

void show_model(const Arguments& arguments, const Model& model) {
  const Output output = make_readable_output(arguments);
  if (arguments.has("--all")) arguments.refuse({"--top"}, "with --all");
  const ModelView view{chosen_features(arguments, model), arguments.whole("--top", 1, INT32_MAX),
                       arguments.has("--all"), arguments.has("--estimates")};
  show_graph_above_report(arguments, model);
  if (model.options.method == Method::kWeighted) {
    arguments.refuse({"--estimates"}, "to a weighted model");
    if (output.format == Format::kTable) return write_weighted_report(Scorer(model), view, output);
  }
  (output.format == Format::kTable ? write_model_report : write_model_data)(Scorer(model), view, output);
}

void run(const Arguments& arguments) {
  const Input input = model_input(arguments);
  const std::string text = input.read_all(kMostModelBytes);
  if (is_bif(text) || asks_for_network(arguments))
    return show_network(arguments, ModelNetwork::read(text, input.name()));
  show_model(arguments, model_from_json(text, input.name()));
}

}  // namespace

Command show_command() {
  const Options own = {
      {"--estimates", "", "Set each maximum-likelihood estimate beside the Bayesian one."},
      {"--top", "N", "Show the N most informative features, and N levels or words of each."},
      {"--all", "", "Show every feature, level and word, however many."},
  };
  return {
      "show",
      "MODEL [COLUMN...]",
      "Show what a model has learned.",
      "The priors, the features ranked by what they tell about the class, and for each feature its counts "
      "and probabilities, its densities or its most telling words. Name columns, or globs, to see only "
      "those. "
      "For a BIF file, or a TAN or network model, it draws the graph.",
      own + with_network_options(readable_output_options()) + general_options(),
      {"nbayes show melon.json", "nbayes show melon.json 色泽 --estimates"},
      run};
}

}  // namespace nbayes::cli
