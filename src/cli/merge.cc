#include "nbayes/learn/merge.h"

#include <unistd.h>

#include "common.h"
#include "nbayes/io/output_file.h"
#include "nbayes/model/model_file.h"
#include "nbayes/model/model_stream.h"
#include "nbayes/report/training_report.h"

namespace nbayes::cli {
namespace {

void run(const Arguments& arguments) {
  if (arguments.positionals.empty())
    throw UsageError("no models. Name the files to add up, or - for standard input.");
  Console console(arguments);
  OutputFile file(arguments.text("--output").value_or(""));
  ModelSum sum;
  for (const Input& input : make_inputs(arguments.positionals))
    for_each_model(input, [&](Model part, const std::string& name) { sum.add(std::move(part), name); });
  const Model model = sum.take();
  console.print(training_report(model, Screen::of(STDERR_FILENO)));
  file.commit(model_to_json(model));
}

}  // namespace

Command merge_command() {
  return {"merge",
          "MODEL...",
          "Add up models trained on parts of the data.",
          "The result equals one training on all the rows. Train the parts with --like, so that their types "
          "and options agree. A file, or - for standard input, may hold several models one after another.",
          Options{{"--output", "MODEL", "Where to save the sum. Default: standard output.", 'o'}} +
              general_options(),
          {"nbayes merge january.json february.json -o both.json",
           "cat parts/*.json | nbayes merge - -o whole.json"},
          run};
}

}  // namespace nbayes::cli
