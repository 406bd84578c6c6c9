#include <fmt/core.h>

#include <algorithm>

#include "nbayes/model/model_file.h"
#include "nbayes/report/explanation_formats.h"
#include "readable.h"

namespace nbayes::cli {
namespace {

constexpr uint64_t kMostChosenRows = 1'000'000;

// "3", "2-5", and lists of these.
std::vector<uint64_t> chosen_rows(const Arguments& arguments) {
  const auto parse = [](const std::string& text) {
    return Arguments::parse_whole("--row", text, 1, INT64_MAX);
  };
  std::vector<uint64_t> rows;
  for (const std::string& item : arguments.items("--row")) {
    const size_t dash = item.find('-', 1);
    const uint64_t first = parse(item.substr(0, dash));
    const uint64_t last = dash == std::string::npos ? first : parse(item.substr(dash + 1));
    if (last < first) throw UsageError(fmt::format("--row: the range {} runs backwards.", quote(item)));
    if (rows.size() + last - first >= kMostChosenRows)
      throw UsageError("--row picks at most a million rows. Leave it out to explain them all.");
    for (uint64_t row = first; row <= last; ++row) rows.push_back(row);
  }
  std::sort(rows.begin(), rows.end());
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  return rows;
}

size_t find_rival(const Model& model, const std::string& name) {
  if (const auto label = model.find_class(name)) return *label;
  throw Error(fmt::format("--versus: the model has no class {}.{} Its classes are {}.", quote(name),
                          did_you_mean(name, model.classes), list_of(model.classes, 10)));
}

void run(const Arguments& arguments) {
  const Output output = make_readable_output(arguments);
  if (output.format != Format::kTable) arguments.refuse({"--steps"}, "to CSV or JSON");
  PredictOptions options;
  options.chosen_rows = chosen_rows(arguments);
  ExplanationView view;
  view.top = arguments.whole("--top", 1, INT32_MAX);
  view.with_working = arguments.has("--steps");
  view.all = arguments.has("--all");
  view.numbers_rows = arguments.has("--row");

  const Model model = load_model(model_input(arguments));
  if (const auto name = arguments.text("--versus")) view.versus = find_rival(model, *name);
  const Scorer scorer = make_scorer(arguments, model);
  predict_arguments(arguments, scorer, options, *make_explanation_formatter(scorer, output, view));
}

}  // namespace

Command explain_command() {
  const Options own = {
      {"--row", "N", "Explain only these rows, counted from 1: 3, 2-5 or 1,7. May be repeated.", 0, true},
      {"--steps", "", "Write the calculation out as a textbook does."},
      {"--versus", "CLASS", "Weigh the winner against this class instead of the runner-up."},
      {"--top", "N", "List the N strongest features and words, and sum up the rest."},
      {"--all", "", "List every class and every word, however many."},
      prior_override_option(),
  };
  return {
      "explain",
      "MODEL [DATA | NAME=VALUE...]",
      "Show every term of every score.",
      "A class's log score is the log of its prior plus the log likelihood of each feature. The bars show "
      "how far each term favours the winner over the runner-up. Columns not given as NAME=VALUE count as "
      "missing.",
      own + readable_output_options() + reading_options() + general_options(),
      {"nbayes explain melon.json watermelon-test.csv --steps",
       "nbayes explain churn.json customers.csv --row 7 --top 5"},
      run};
}

}  // namespace nbayes::cli
