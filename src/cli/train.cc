#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "common.h"
#include "model_options.h"
#include "nbayes/io/output_file.h"
#include "nbayes/learn/merge.h"
#include "nbayes/model/model_file.h"
#include "nbayes/report/training_report.h"

namespace nbayes::cli {
namespace {

void refuse_to_overwrite(const Arguments& arguments, std::vector<Input> inputs, const std::string& path) {
  for (const char* option : {"--prior", "--edges"}) {
    if (const auto file = arguments.text(option)) inputs.emplace_back(*file);
  }
  if (std::any_of(inputs.begin(), inputs.end(), [&](const Input& input) { return input.is_file(path); })) {
    throw UsageError(fmt::format("--output {} is an input, which the model would replace. Name another file.",
                                 quote(path)));
  }
}

Model train_with_template(const Dataset& data, const TrainOptions& options, const Input& saved) {
  try {
    return train(data, options);
  } catch (const Error& error) {
    const std::string_view message = error.what();
    const auto is_advised = [&](const std::string& option) {
      return message.find(option) != std::string_view::npos;
    };
    if (!std::ranges::any_of(model_option_names(), is_advised) && !is_advised("--missing")) throw;
    throw Error(
        fmt::format("{} Options that shape a model are taken from {}, so give them when training that.",
                    message, saved.name()));
  }
}

// Trains with the types and options of a saved model and, for --update, adds the two.
Model train_like(const Arguments& arguments, const Dataset& data, const std::string& option) {
  std::vector<std::string> settled = model_option_names();
  settled.insert(settled.end(), {"--missing", option == "--like" ? "--update" : "--like"});
  arguments.refuse(settled, fmt::format("with {}, which takes the options from the model", option));
  const Input input(arguments.all(option).back());
  Model saved = load_model(input);
  if (option == "--update") ModelSum::check_addable(saved, input.name());
  TrainOptions options;
  options.model = saved.options;
  options.like = &saved;
  Model part = train_with_template(data, options, input);
  if (option == "--like") return part;
  ModelSum sum;
  sum.add(std::move(saved), input.name());
  sum.add(std::move(part), "the new rows");
  return sum.take();
}

void run(const Arguments& arguments) {
  Console console(arguments);
  const TrainOptions options = make_train_options(
      arguments, arguments.choice<Method>("--method", kMethodNames).value_or(Method::kNaive));
  const Dataset data{make_inputs(arguments.positionals), console.read_options(arguments)};
  const std::string path = arguments.text("--output").value_or("");
  refuse_to_overwrite(arguments, data.inputs, path);
  OutputFile file(path);

  const bool has_template = arguments.has("--like") || arguments.has("--update");
  Model model = has_template ? train_like(arguments, data, arguments.has("--like") ? "--like" : "--update")
                             : train(data, options);
  check_options_apply(arguments, model);
  if (!arguments.has("--quiet")) console.print(training_report(model, Screen::of(STDERR_FILENO)));
  if (!has_template &&
      std::none_of(model.features.begin(), model.features.end(), std::mem_fn(&Feature::is_scored))) {
    console.note("no column is used, so every prediction will be the prior. --type sets a column's type.");
  }
  file.commit(model_to_json(model));
}

}  // namespace

Command train_command() {
  const Options own = {
      {"--output", "MODEL", "Where to save the model. Default: standard output.", 'o'},
      {"--like", "MODEL", "Take the column types and options from this model, to train a part for merge."},
      {"--update", "MODEL", "Add the rows to this model's counts. It changes only if --output names it."},
  };
  return {"train",
          "[DATA...]",
          "Fit a model to a labelled table.",
          "Column types are inferred and listed with the reason for each. With no DATA, or -, it reads "
          "standard input.",
          own + model_options() + reading_options() + general_options(),
          {"nbayes train watermelon.csv -o melon.json",
           "nbayes train sales.csv -t churned --ignore name,phone -o churn.json"},
          run};
}

}  // namespace nbayes::cli
