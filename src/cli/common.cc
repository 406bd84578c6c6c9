#include "common.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "nbayes/cell/unicode.h"
#include "nbayes/predict/priors.h"

namespace nbayes::cli {
namespace {

constexpr auto kDecimalNames = std::to_array<std::string_view>({"point", "comma"});

char parse_separator(const std::string& text) {
  if (text == "\\t" || text == "tab") return '\t';
  if (text.size() == 1 && is_ascii(text) && text.find_first_of("\"\r\n") == std::string::npos)
    return text.front();
  throw UsageError(fmt::format("--delimiter: {} must be one ASCII character other than a quote, or \"tab\".",
                               quote(text)));
}

}  // namespace

Options general_options() {
  return {{"--quiet", "", "Print nothing on standard error but errors.", 'q'},
          {"--help", "", "Show this help.", 'h'}};
}

Options reading_options() {
  return {
      {"--delimiter", "CHARACTER", "The field separator, if it is not found by itself.", 'd'},
      {"--encoding", "NAME", "The encoding, if it is not UTF-8: gbk, big5, windows-1252, utf-16..."},
      {"--no-header", "", "The first line is data; the columns are named 1, 2, ..."},
      {"--header", "", "The first line is the header, though it looks like data."},
      {"--missing", "WORD", "One more spelling of a missing value. May be repeated.", 0, true},
      choice_option("--decimal", kDecimalNames, "The decimal mark, if the numbers do not show it."),
      {"--lenient", "", "Read stray cells as missing and skip damaged rows, and count both."},
      {"--threads", "N", "The number of threads. Default: one for each core.", 'j'},
  };
}

Options output_options() {
  return {
      choice_option("--format", kFormatNames, "The form of the output. JSON is one object a line."),
      {"--precision", "N", "Decimals in tables and CSV. Default: 6."},
      {"--verbatim", "", "In CSV, put no ' before a cell that a spreadsheet would run."},
  };
}

Option prior_override_option() {
  return {"--prior", "KIND|FILE",
          "Another prior than the model's: counts, laplace, uniform, or a file of class,prior."};
}

void Console::print(std::string_view text) {
  if (!quiet_) bar_.print(text);
}

void Console::note(const std::string& message) {
  const std::lock_guard lock(mutex_);
  if (said_.insert(message).second) print("note: " + message + '\n');
}

ReadOptions Console::read_options(const Arguments& arguments, bool with_progress) {
  ReadOptions options;
  if (const auto separator = arguments.text("--delimiter")) options.separator = parse_separator(*separator);
  if (arguments.has("--no-header")) arguments.refuse({"--header"}, "with --no-header");
  if (arguments.has("--no-header") || arguments.has("--header"))
    options.has_header = arguments.has("--header");
  options.decimal = arguments.choice<DecimalMark>("--decimal", kDecimalNames);
  options.encoding = arguments.text("--encoding").value_or("");
  options.missing = arguments.all("--missing");
  options.lenient = arguments.has("--lenient");
  options.threads = arguments.whole("--threads", 1, 1024).value_or(0);
  options.notify = [this](const std::string& message) { note(message); };
  if (with_progress && !quiet_ && isatty(STDERR_FILENO) != 0) {
    options.progress = [this](uint64_t done, uint64_t total) { bar_.update(done, total); };
  }
  return options;
}

Output make_output(const Arguments& arguments, Format usual) {
  Output output;
  output.format = arguments.choice<Format>("--format", kFormatNames).value_or(usual);
  if (output.format == Format::kJson) arguments.refuse({"--precision"}, "to JSON, which keeps every digit");
  output.precision =
      static_cast<int>(arguments.whole("--precision", 0, kMostPrecision).value_or(output.precision));
  output.verbatim = arguments.has("--verbatim");
  output.screen = Screen::of(STDOUT_FILENO);
  output.write = write_stdout;
  return output;
}

std::vector<Input> make_inputs(const std::vector<std::string>& paths) {
  const auto from_stdin = paths.empty() ? 1 : std::count(paths.begin(), paths.end(), "-");
  if (from_stdin > 1) throw UsageError("standard input can be read only once.");
  if (from_stdin > 0 && isatty(STDIN_FILENO) != 0)
    throw UsageError("no data. Usage: name a file, or pipe one in.");
  return paths.empty() ? std::vector{Input("-")} : std::vector<Input>(paths.begin(), paths.end());
}

Input model_input(const Arguments& arguments) {
  if (arguments.positionals.empty())
    throw UsageError("no model. Name the file that `nbayes train -o` wrote.");
  return make_inputs({arguments.positionals.front()}).front();
}

bool is_value(const std::string& argument) {
  return argument.find('=') != std::string::npos && access(argument.c_str(), F_OK) != 0;
}

std::optional<Prior> prior_option(const Arguments& arguments) {
  const auto value = arguments.text("--prior");
  if (!value) return std::nullopt;
  const std::span kinds = std::span(Prior::kNames).first(static_cast<size_t>(Prior::Kind::kGiven));
  const bool is_kind = std::find(kinds.begin(), kinds.end(), *value) != kinds.end();
  if (!is_kind && (access(value->c_str(), F_OK) == 0 || value->find_first_of("./") != std::string::npos)) {
    return read_prior(Input(*value), arguments.text("--encoding").value_or(""));
  }
  return Prior{static_cast<Prior::Kind>(Arguments::position_in(kinds, "--prior", *value)), {}};
}

Scorer make_scorer(const Arguments& arguments, const Model& model) {
  const auto prior = prior_option(arguments);
  return Scorer(model, prior ? std::optional(match_prior(*prior, model)) : std::nullopt);
}

void predict_arguments(const Arguments& arguments, const Scorer& scorer, PredictOptions options,
                       RowFormatter& formatter) {
  Console console(arguments);
  const ReadOptions reading = console.read_options(arguments, isatty(STDOUT_FILENO) == 0);
  const std::vector<std::string> rest(arguments.positionals.begin() + 1, arguments.positionals.end());
  options.absent_is_missing = std::any_of(rest.begin(), rest.end(), is_value);
  if (!options.absent_is_missing) {
    if (arguments.positionals.front() == "-" &&
        (rest.empty() || std::count(rest.begin(), rest.end(), "-") > 0)) {
      throw UsageError("standard input holds the model, so the data must be a file or NAME=VALUE.");
    }
    return predict(scorer, {make_inputs(rest), reading}, options, formatter);
  }
  if (const auto path = std::find_if_not(rest.begin(), rest.end(), is_value); path != rest.end()) {
    throw UsageError(fmt::format(
        "{} is not NAME=VALUE. Give either files or values, and quote a value with spaces.", quote(*path)));
  }
  arguments.refuse({"--delimiter", "--no-header", "--header"}, "to NAME=VALUE");
  predict(scorer, dataset_of_values(scorer.model(), rest, reading), options, formatter);
}

}  // namespace nbayes::cli
