// Tables in the model file.

#include <algorithm>

#include "model/fitted_columns.h"
#include "nbayes/io/json_reader.h"
#include "nbayes/io/json_writer.h"
#include "nbayes/model/tables.h"

namespace nbayes {
namespace {

void write_rows(JsonWriter& json, std::string_view key, std::span<const double> counts, size_t states) {
  if (counts.empty()) return;
  json.key(key).array(JsonWriter::Layout::kLines);
  for (size_t first = 0; first < counts.size(); first += states) json.numbers(counts.subspan(first, states));
  json.end();
}

std::vector<double> read_rows(const JsonValue& json, double rows, size_t states) {
  if (rows * states > kMostModelValues) json.fail("would be larger than a model may be");
  std::vector<double> counts;
  for (const JsonValue& row : json.items(static_cast<size_t>(rows))) {
    for (const double count : row.counts(states)) counts.push_back(count);
  }
  return counts;
}

TableNode read_node(const JsonValue& json, const Model& model) {
  TableNode node;
  const size_t position = read_fitted_column(
      json["column"], model, {ColumnType::kBins, ColumnType::kCategorical, ColumnType::kBernoulli});
  node.feature = position;
  if (model.features[position].has_levels()) return node;
  node.cuts = json["cuts"].numbers();
  if (std::ranges::adjacent_find(node.cuts, std::greater_equal()) != node.cuts.end())
    json["cuts"].fail("must ascend");
  return node;
}

std::vector<int> read_parents(const JsonValue& json, const StringIndex& names) {
  std::vector<int> parents;
  for (const JsonValue& name : json.items()) {
    const int parent = names.find(name.text());
    if (parent < 0) name.fail("is not one of the nodes");
    if (std::ranges::count(parents, parent) > 0) name.fail("is there twice");
    parents.push_back(parent);
  }
  return parents;
}

void read_counts(const JsonValue& json, const Network& outline, int at, bool is_tan, TableNode& node) {
  const int target = static_cast<int>(outline.size()) - 1;
  if (at == target && node.parents.empty()) return;
  const size_t states = outline.states_of(at);
  node.counts = read_rows(json["counts"], outline.table_cells(at) / states, states);
  if (at == target || node.parents == std::vector{target}) return;
  if (is_tan && (node.parents.empty() || node.parents.back() != target))
    json["parents"].fail("must end with the target");
  node.counts_by_class = read_rows(json["counts_by_class"], outline.states_of(target), states);
}

}  // namespace

void Tables::write(const Model& model, JsonWriter& json) const {
  const Network network = outline(model);
  if (max_parents) json.key("max_parents").number(*max_parents);
  json.key("nodes").array(JsonWriter::Layout::kLines);
  for (size_t at = 0; at < nodes.size(); ++at) {
    const TableNode& node = nodes[at];
    json.object(node.counts.empty() ? JsonWriter::Layout::kOneLine : JsonWriter::Layout::kLines);
    json.key("name").text(network.variables[at].name);
    if (node.feature) json.key("column").number(*node.feature);
    if (node.feature && model.features[*node.feature].has_numbers()) json.key("cuts").numbers(node.cuts);
    json.key("parents").array();
    for (const int parent : node.parents) json.text(network.variables[parent].name);
    json.end();
    write_rows(json, "counts", node.counts, network.states_of(at));
    write_rows(json, "counts_by_class", node.counts_by_class, network.states_of(at));
    json.end();
  }
  json.end();
}

std::shared_ptr<const FittedPart> Tables::read(const JsonValue& json, const Model& model) {
  auto tables = std::make_shared<Tables>();
  if (const auto most = json.find("max_parents")) tables->max_parents = most->whole(0, UINT32_MAX);
  const std::vector<JsonValue> nodes = json["nodes"].items();
  if (nodes.empty() || model.classes.empty())
    json["nodes"].fail("must end with the target, which must have classes");
  StringIndex names;
  for (const JsonValue& entry : nodes) {
    const TableNode& node =
        tables->nodes.emplace_back(&entry == &nodes.back() ? TableNode() : read_node(entry, model));
    const std::string& name = node.feature ? model.features[*node.feature].name : model.target;
    if (entry["name"].text() != name)
      entry["name"].fail("must be the name of its column, and the last the target's");
    if (names.add(name) != tables->target()) entry["name"].fail("is there twice");
  }
  for (size_t at = 0; at < nodes.size(); ++at)
    tables->nodes[at].parents = read_parents(nodes[at]["parents"], names);
  const Network outline = tables->outline(model);
  if (topological_order(outline.graph()).size() < nodes.size()) json["nodes"].fail("form a cycle");
  for (size_t at = 0; at < nodes.size(); ++at)
    read_counts(nodes[at], outline, at, model.options.method == Method::kTan, tables->nodes[at]);
  return tables;
}

}  // namespace nbayes
