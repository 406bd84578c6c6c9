#include "nbayes/predict/sample.h"

#include "common.h"

namespace nbayes::cli {
namespace {

constexpr auto kSampleFormats = std::to_array<std::string_view>({"csv", "tsv"});

void run(const Arguments& arguments) {
  const auto rows = arguments.whole("--rows", 0, INT64_MAX);
  if (!rows) throw UsageError("say how many rows to draw, as in -n 1000.");
  if (const auto format = arguments.text("--format"))
    Arguments::position_in(kSampleFormats, "--format", *format);
  const uint64_t seed = arguments.whole("--seed", 0, UINT64_MAX).value_or(0);
  if (arguments.positionals.size() > 1)
    throw UsageError(quote(arguments.positionals[1]) + " is one argument too many. Name just the network.");
  const Output output = make_output(arguments, Format::kCsv);
  Console console(arguments);
  write_sample(ModelNetwork::load(model_input(arguments)), *rows, seed, output.csv(), output.write,
               [&](const std::string& message) { console.note(message); });
}

}  // namespace

Command sample_command() {
  const Options own = {
      {"--rows", "N", "How many rows to draw.", 'n'},
      {"--seed", "N", "The same seed gives the same rows. Default: 0."},
      choice_option("--format", kSampleFormats, "The form of the output. Default: csv."),
      output_options().back(),
  };
  return {"sample",
          "NETWORK -n ROWS",
          "Draw a table from a model or a network.",
          "NETWORK is a model or a BIF file. Each variable is drawn from its table, after its parents.",
          own + general_options(),
          {"nbayes sample virus.bif -n 1000 --seed 7 > patients.csv"},
          run};
}

}  // namespace nbayes::cli
