#include <unistd.h>

#include "common.h"
#include "nbayes/model/model_file.h"
#include "nbayes/report/prediction_formats.h"

namespace nbayes::cli {
namespace {

void run(const Arguments& arguments) {
  const bool labels = arguments.has("--labels");
  if (labels)
    arguments.refuse({"--format", "--precision", "--probabilities", "--keep", "--keep-all"},
                     "with --labels, which prints nothing else");
  if (arguments.has("--keep-all")) arguments.refuse({"--keep"}, "with --keep-all");
  const Output output = make_output(arguments, isatty(STDOUT_FILENO) != 0 ? Format::kTable : Format::kCsv);
  PredictOptions options;
  options.rule.min_probability = arguments.number("--min-probability", 0, 1).value_or(0);

  const Model model = load_model(model_input(arguments));
  if (const auto costs = arguments.text("--costs"))
    options.rule.costs = read_costs(Input(*costs), model, arguments.text("--encoding").value_or(""));
  const PredictionColumns columns{arguments.has("--probabilities"), arguments.has("--keep-all"),
                                  arguments.all("--keep")};
  const auto formatter =
      labels ? make_label_formatter(model, output) : make_prediction_formatter(model, output, columns);
  predict_arguments(arguments, make_scorer(arguments, model), options, *formatter);
}

}  // namespace

Command predict_command() {
  const Options own = {
      {"--labels", "", "Print just the label, with no header."},
      {"--probabilities", "", "Add each class's probability."},
      {"--keep", "COLUMNS", "Copy input columns in front: names or globs, parted by commas. May be repeated.",
       0, true},
      {"--keep-all", "", "Copy all input columns in front."},
      prior_override_option(),
      {"--costs", "FILE", "Choose the class of least expected cost, from a file of actual,predicted,cost."},
      {"--min-probability", "P", "Leave the prediction empty where its probability is below P."},
  };
  return {
      "predict",
      "MODEL [DATA... | NAME=VALUE...]",
      "Predict the class of each row.",
      "The output is a table on a terminal and CSV otherwise. Rows from a pipe are answered as they arrive. "
      "Columns not given as NAME=VALUE count as missing.",
      own + output_options() + reading_options() + general_options(),
      {"nbayes predict melon.json watermelon-test.csv",
       "nbayes predict churn.json age=41 plan=basic --labels"},
      run};
}

}  // namespace nbayes::cli
