#pragma once

// The options that several commands share, and what they turn into.

#include <set>

#include "command.h"
#include "nbayes/predict/predict.h"
#include "nbayes/report/output.h"
#include "nbayes/report/progress_bar.h"

namespace nbayes::cli {

/// --quiet and --help: every command ends its list with these.
Options general_options();
/// --delimiter, --encoding, --threads and the like.
Options reading_options();
/// --format, --precision and --verbatim.
Options output_options();
/// --prior, for a saved model.
Option prior_override_option();

/// Standard error, for notes and progress.
class Console {
 public:
  explicit Console(const Arguments& arguments) : quiet_(arguments.has("--quiet")) {}

  /// Prints `text` as it is, unless --quiet.
  void print(std::string_view text);

  /// The reading options that were given, with notes and progress coming here.
  ReadOptions read_options(const Arguments& arguments, bool with_progress = true);

  /// Prints a note, once however often it comes.
  void note(const std::string& message);

 private:
  bool quiet_;
  std::mutex mutex_;
  std::set<std::string> said_;
  ProgressBar bar_;
};

/// Standard output, in the --format given or else in `usual`.
Output make_output(const Arguments& arguments, Format usual);

/// The files named, or standard input if there are none. Refuses to wait on a terminal.
std::vector<Input> make_inputs(const std::vector<std::string>& paths);

/// The first positional argument, which names a model.
Input model_input(const Arguments& arguments);

/// Whether an argument is NAME=VALUE rather than a path.
bool is_value(const std::string& argument);

/// --prior as a kind or a file.
std::optional<Prior> prior_option(const Arguments& arguments);

/// A scorer for a saved model, under --prior if that is given.
Scorer make_scorer(const Arguments& arguments, const Model& model);

/// Scores the files or values that follow the model on the command line.
void predict_arguments(const Arguments& arguments, const Scorer& scorer, PredictOptions options,
                       RowFormatter& formatter);

}  // namespace nbayes::cli
