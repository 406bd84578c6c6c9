#include "show_network.h"

#include <fmt/core.h>

#include <algorithm>

#include "nbayes/network/bif.h"
#include "nbayes/network/dot.h"
#include "nbayes/report/figures.h"
#include "nbayes/report/network_report.h"
#include "nbayes/schema/type_choices.h"
#include "readable.h"

namespace nbayes::cli {
namespace {

constexpr auto kShowFormats = std::to_array<std::string_view>({"table", "csv", "tsv", "json", "dot", "bif"});

std::string_view format_of(const Arguments& arguments) {
  return kShowFormats.at(arguments.choice<size_t>("--format", kShowFormats).value_or(0));
}

bool is_export(const Arguments& arguments) {
  return format_of(arguments) == "dot" || format_of(arguments) == "bif";
}

void export_network(const Arguments& arguments, const ModelNetwork& source) {
  arguments.refuse({"--tables", "--all", "--precision", "--verbatim"}, "to dot or bif");
  if (arguments.positionals.size() > 1)
    throw UsageError("dot and bif hold the whole network, so name no columns.");
  if (format_of(arguments) == "dot")
    return write_stdout(write_dot(source.network.graph(), source.network.names(), source.target));
  std::vector<std::string> left_out;
  write_stdout(write_bif(source.for_export(left_out)));
  if (!left_out.empty())
    Console(arguments).note(fmt::format(
        "BIF takes only variables with two states or more, so it leaves out {}.", list_of(left_out)));
}

std::vector<int> chosen_variables(const Arguments& arguments, const ModelNetwork& source) {
  std::vector<int> variables;
  const NameFinder finder(source.network.names());
  for (size_t at = 1; at < arguments.positionals.size(); ++at) {
    for (const size_t variable : find_columns(finder, arguments.positionals[at], "show"))
      variables.push_back(static_cast<int>(variable));
  }
  for (size_t at = 0; arguments.positionals.size() == 1 && at < source.network.size(); ++at) {
    if (source.is_discrete(at)) variables.push_back(static_cast<int>(at));
  }
  return variables;
}

void write_remark(const Output& output, std::string_view remark) {
  output.write(wrapped(output.screen.paint(Screen::Ink::kFaint, remark), output.screen.width));
}

}  // namespace

Options with_network_options(Options options) {
  Option& format = *std::ranges::find(options, "--format", &Option::name);
  format =
      choice_option(format.name, kShowFormats, format.help + " dot and bif write the model as a network.");
  return Options{{"--tables", "", "Show each variable's probabilities given all its parents."}} + options;
}

bool asks_for_network(const Arguments& arguments) {
  return arguments.has("--tables") || is_export(arguments);
}

void show_network(const Arguments& arguments, const ModelNetwork& source) {
  constexpr size_t kMostCellsUnasked = 100;
  arguments.refuse({"--estimates", "--top"}, "to a network's tables");
  if (is_export(arguments)) return export_network(arguments, source);
  const Output output = make_readable_output(arguments);
  if (output.format == Format::kTable && arguments.positionals.size() == 1 && !arguments.has("--tables")) {
    output.write(draw_graph(source, output.screen) + '\n');
    size_t cells = 0;
    for (const Variable& variable : source.network.variables) cells += variable.table.size();
    if (cells > kMostCellsUnasked && !arguments.has("--all"))
      return write_remark(output, "Name variables to see their tables, or add --tables for all.");
  }
  report_tables(source.network, chosen_variables(arguments, source), output);
}

void show_graph_above_report(const Arguments& arguments, const Model& model) {
  if ((model.options.method != Method::kTan && model.options.method != Method::kNetwork) ||
      format_of(arguments) != "table")
    return;
  const Output output = make_readable_output(arguments);
  if (arguments.positionals.size() == 1)
    output.write(draw_graph(ModelNetwork::of(model), output.screen) + '\n');
  write_remark(output, "Below, each feature is counted by class alone. --tables adds its other parents.");
  output.write("\n");
}

}  // namespace nbayes::cli
