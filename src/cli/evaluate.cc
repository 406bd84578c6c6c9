#include "nbayes/predict/evaluate.h"

#include <algorithm>

#include "common.h"
#include "model_options.h"
#include "nbayes/model/model_file.h"
#include "nbayes/report/evaluation_report.h"

namespace nbayes::cli {
namespace {

constexpr auto kSplitNames = std::to_array<std::string_view>({"stratified", "interleaved"});
constexpr size_t kUsualFolds = 5;

// The training options for each method of a list such as "naive,tan".
std::vector<TrainOptions> options_by_method(const Arguments& arguments) {
  std::vector<TrainOptions> all;
  for (const std::string& name : arguments.items("--method"))
    all.push_back(make_train_options(
        arguments, static_cast<Method>(Arguments::position_in(kMethodNames, "--method", name))));
  if (all.empty()) all.push_back(make_train_options(arguments, Method::kNaive));
  return all;
}

std::vector<Evaluation> cross_validate_methods(const Arguments& arguments, Dataset data) {
  FoldPlan folds;
  folds.folds = arguments.whole("--folds", 2, FoldPlan::kMostFolds).value_or(kUsualFolds);
  folds.interleaved = arguments.choice<bool>("--split", kSplitNames).value_or(false);
  if (folds.interleaved) arguments.refuse({"--seed"}, "to --split interleaved, which is not random");
  folds.seed = arguments.whole("--seed", 0, UINT64_MAX).value_or(0);

  std::vector<TrainOptions> methods = options_by_method(arguments);
  data.make_rereadable();
  const Survey counted = survey(data, methods.front(), folds);  // every method starts from the same counts
  Model whole = counted.model();
  check_options_apply(arguments, whole);
  std::vector<Evaluation> evaluations;
  for (TrainOptions& options : methods) {
    options.model.prior = whole.options.prior;
    evaluations.push_back(cross_validate(counted, whole, data, options, folds));
  }
  return evaluations;
}

std::vector<Evaluation> test_saved_model(const Arguments& arguments, const Dataset& data) {
  std::vector<std::string> settled = model_option_names();
  std::erase(settled, "--prior");
  settled.insert(settled.end(), {"--folds", "--split", "--seed"});
  arguments.refuse(settled, "with --model, which is tested as it was trained");
  const Model model = load_model(Input(arguments.all("--model").back()));
  return {test_model(make_scorer(arguments, model), data)};
}

void run(const Arguments& arguments) {
  Output output = make_output(arguments, Format::kTable);
  if (output.format == Format::kTable && !arguments.has("--precision")) output.precision = 4;
  Console console(arguments);
  const Dataset data{make_inputs(arguments.positionals), console.read_options(arguments)};
  const auto evaluations =
      arguments.has("--model") ? test_saved_model(arguments, data) : cross_validate_methods(arguments, data);
  console.print("");
  write_evaluations(evaluations, output);
}

}  // namespace

Command evaluate_command() {
  const Options own = {
      {"--model", "MODEL", "Test this saved model on DATA instead of cross-validating."},
      {"--folds", "K", "The number of folds. Default: 5."},
      choice_option("--split", kSplitNames,
                    "Keep each class's share in every fold (the default), or put row i in fold i mod K."),
      {"--seed", "N", "The seed of the stratified split. Default: 0."},
  };
  return {"evaluate",
          "[DATA...]",
          "Measure how well a model predicts rows that it has not seen.",
          "It cross-validates with train's options, or tests a saved model. --method takes a list, to "
          "compare methods side by side.",
          own + model_options() + output_options() + reading_options() + general_options(),
          {"nbayes evaluate sales.csv -t churned --folds 10",
           "nbayes evaluate sales.csv -t churned --method naive,tan,weighted",
           "nbayes evaluate next-month.csv --model churn.json"},
          run};
}

}  // namespace nbayes::cli
