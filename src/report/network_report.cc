#include "nbayes/report/network_report.h"

#include <fmt/format.h>

#include <cmath>

#include "nbayes/io/error.h"
#include "nbayes/io/json_writer.h"
#include "nbayes/report/figures.h"
#include "nbayes/report/text_table.h"

namespace nbayes {
namespace {

using Ink = Screen::Ink;

std::span<const double> row_of(const Variable& variable, size_t row) {
  return std::span(variable.table).subspan(row * variable.states.size(), variable.states.size());
}

size_t rows_of(const Variable& variable) { return variable.table.size() / variable.states.size(); }

std::vector<std::string> parent_names(const Network& network, int node) {
  std::vector<std::string> names;
  for (const int parent : network.variables[node].parents) names.push_back(network.variables[parent].name);
  return names;
}

std::vector<std::string> parent_values(const Network& network, int node, size_t row) {
  std::vector<std::string> values;
  for (const int state : network.parent_states(node, row))
    values.push_back(network.variables[network.variables[node].parents[values.size()]].states[state]);
  return values;
}

// A line for each row of the table. States that do not fit side by side go on in further blocks.
std::string readable_table(const Network& network, int node, const Output& output) {
  const Variable& variable = network.variables[node];
  const Screen& screen = output.screen;
  const std::vector<std::string> parents = parent_names(network, node);
  const size_t name_width = std::max<size_t>(screen.width * 2 / 3 / (parents.size() + 1), 6);
  std::vector<TextColumn> labels;
  labels.reserve(parents.size());
  for (const std::string& parent : parents)
    labels.push_back({screen.paint(Ink::kFaint, fitted(parent, name_width))});
  for (size_t row = 0; row < rows_of(variable); ++row) {
    size_t at = 0;
    for (const std::string& value : parent_values(network, node, row))
      labels[at++].push_back(fitted(value, name_width));
  }
  const std::string title =
      fmt::format("P({}{}{})", variable.name, parents.empty() ? "" : " | ", fmt::join(parents, ", "));
  std::string text = wrapped(screen.paint(Ink::kBold, printable(title)), screen.width, "    ");
  for (size_t state = 0; state < variable.states.size();) {
    std::vector<TextColumn> columns = labels;
    for (; state < variable.states.size(); ++state) {
      TextColumn& column =
          columns.emplace_back(1, screen.paint(Ink::kCyan, fitted(variable.states[state], 20)));
      for (size_t row = 0; row < rows_of(variable); ++row)
        column.push_back(decimals(row_of(variable, row)[state], output.precision));
      if (columns.size() == labels.size() + 1 || width_of(columns) + 2 <= screen.width) continue;
      columns.pop_back();
      break;
    }
    TextTable table(std::string(parents.size(), 'l') + 'r');
    for (size_t line = 0; line <= rows_of(variable); ++line) table.add(line_of(columns, line));
    text += table.render("  ");
  }
  return text;
}

// A line for each state: the cells of `start`, the state and its probability.
std::string csv_lines(const std::vector<std::string>& start, const Variable& variable,
                      std::span<const double> probabilities, const Output& output) {
  const CsvStyle csv = output.csv();
  std::string text;
  for (size_t state = 0; state < probabilities.size(); ++state) {
    for (const std::string& cell : start) {
      csv.append(text, cell);
      text += csv.separator;
    }
    csv.append(text, variable.states[state]);
    append_fixed(text += csv.separator, probabilities[state], output.precision);
    text += '\n';
  }
  return text;
}

std::string table_data(const Network& network, int node, const Output& output) {
  const Variable& variable = network.variables[node];
  const std::vector<std::string> parents = parent_names(network, node);
  std::string text;
  for (size_t row = 0; row < rows_of(variable); ++row) {
    std::vector<std::string> values = parent_values(network, node, row);
    if (output.format == Format::kJson) {
      JsonWriter json(text);
      json.object().key("variable").text(variable.name).key("given").object();
      for (size_t at = 0; at < parents.size(); ++at) json.key(parents[at]).text(values[at]);
      json.end().key("probabilities").numbers_by_name(variable.states, row_of(variable, row)).end();
    } else {
      for (size_t at = 0; at < parents.size(); ++at) values[at] = parents[at] + '=' + values[at];
      text += csv_lines({variable.name, fmt::format("{}", fmt::join(values, "; "))}, variable,
                        row_of(variable, row), output);
    }
  }
  return text;
}

std::string evidence_heading(const Network& network, const Answer& answer, const Screen& screen) {
  if (answer.evidence.empty()) return "";
  std::vector<std::string> given;
  given.reserve(answer.evidence.size());
  for (const auto& [variable, value] : answer.evidence)
    given.push_back(fitted(network.variables[variable].name, 30) + '=' + fitted(value, 30));
  return wrapped(fmt::format("Given {}", fmt::join(given, ", ")), screen.width, "      ") +
         screen.paint(Ink::kFaint,
                      fmt::format("The evidence has {} {}.", answer.has_density ? "density" : "probability",
                                  power_of_e(answer.posteriors.log_evidence, 6))) +
         "\n\n";
}

std::string readable_answer(const Network& network, const Answer& answer, const Output& output) {
  const Screen& screen = output.screen;
  TextTable table("llrl");
  for (size_t at = 0; at < answer.variables.size(); ++at) {
    const int asked = answer.variables[at];
    if (!answer.were_named && std::ranges::count(answer.evidence, asked, &Answer::Observation::variable) > 0)
      continue;
    const Variable& variable = network.variables[asked];
    for (size_t state = 0; state < variable.states.size(); ++state) {
      const double probability = answer.posteriors.marginals[at][state];
      table.add({state == 0 ? screen.paint(Ink::kBold, fitted(variable.name, screen.width / 4)) : "",
                 fitted(variable.states[state], screen.width / 4), decimals(probability, output.precision),
                 screen.paint(Ink::kCyan, bar(probability * std::min<size_t>(screen.width / 2 - 15, 30)))});
    }
  }
  return evidence_heading(network, answer, screen) + table.render();
}

}  // namespace

void report_tables(const Network& network, const std::vector<int>& variables, const Output& output) {
  if (output.format == Format::kCsv || output.format == Format::kTsv)
    output.write(output.csv().line({"variable", "given", "state", "probability"}));
  for (const int node : variables) {
    output.write(output.format == Format::kTable
                     ? (node == variables.front() ? "" : "\n") + readable_table(network, node, output)
                     : table_data(network, node, output));
  }
}

void report_answer(const Network& network, const Answer& answer, const Output& output) {
  if (output.format == Format::kTable) return output.write(readable_answer(network, answer, output));
  std::string text;
  if (output.format == Format::kJson) {
    JsonWriter json(text);
    json.object().key("posteriors").object();
    for (size_t at = 0; at < answer.variables.size(); ++at) {
      const Variable& variable = network.variables[answer.variables[at]];
      json.key(variable.name).numbers_by_name(variable.states, answer.posteriors.marginals[at]);
    }
    json.end().key("evidence_probability").number(std::exp(answer.posteriors.log_evidence));
    json.key("log_evidence_probability").number(answer.posteriors.log_evidence).end();
  } else {
    text = output.csv().line({"variable", "state", "probability"});
    for (size_t at = 0; at < answer.variables.size(); ++at) {
      const Variable& variable = network.variables[answer.variables[at]];
      text += csv_lines({variable.name}, variable, answer.posteriors.marginals[at], output);
    }
  }
  output.write(text);
}

}  // namespace nbayes
