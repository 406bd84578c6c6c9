#include "nbayes/learn/fit_tables.h"

#include <fmt/core.h>

#include <algorithm>

#include "learn/number_parts.h"
#include "learn/overview.h"
#include "nbayes/learn/structure.h"

namespace nbayes {
namespace {

// The search weighs every pair of columns.
constexpr size_t kMostLinkedColumns = 4000;

// The first pass has counted a column's levels by class, but not its bins.
bool is_counted_by_class(const Model& model, const TableNode& node) {
  return node.feature && model.features[*node.feature].has_levels();
}

// Counts every training row into the tables.
class CountingJob : public RowJob {
 public:
  CountingJob(const Model& model, const Network& outline, Tables& tables) : model_(model), tables_(tables) {
    for (int at = 0; at <= tables.target(); ++at) {
      TableNode& node = tables.nodes[at];
      if (!node.counts.empty()) tallies_.push_back({node.parents, at, &node.counts, {}});
      if (!node.counts_by_class.empty() && !is_counted_by_class(model, node))
        tallies_.push_back({{tables.target()}, at, &node.counts_by_class, {}});
      sizes_.push_back(static_cast<int>(outline.states_of(at)));
    }
    states_.resize(sizes_.size());
  }

  void work(const EncodedRows& rows) override {
    for (int at = 0; at < tables_.target(); ++at)
      tables_.nodes[at].find_states(model_, rows.evidence, states_[at]);
    states_.back() = rows.labelled.labels;
    for (Tally& tally : tallies_) {
      tally.cells = states_[tally.node];
      int stride = sizes_[tally.node];
      for (size_t at = tally.parents.size(); at-- > 0; stride *= sizes_[tally.parents[at]]) {
        add_to_cells(tally.cells, states_[tally.parents[at]], stride);
      }
    }
  }

  void finish(const EncodedRows& rows) override {
    for (const Tally& tally : tallies_) {
      double* counts = tally.counts->data();
      for (size_t row = 0; row < tally.cells.size(); ++row) {
        if (tally.cells[row] >= 0) counts[tally.cells[row]] += rows.labelled.weight(row);
      }
    }
  }

 private:
  struct Tally {
    std::vector<int> parents;
    int node;
    std::vector<double>* counts;
    std::vector<int> cells;  // of this block's rows
  };

  const Model& model_;
  const Tables& tables_;
  std::vector<int> sizes_;
  std::vector<std::vector<int>> states_;
  std::vector<Tally> tallies_;
};

CodeTable code_sample(const Model& model, const Tables& tables, const Overview& overview) {
  CodeTable table{{}, Graph(tables.nodes.size()), overview.labelled.weights};
  for (const Variable& variable : tables.outline(model).variables)
    table.states.push_back(variable.states.size());
  for (int at = 0; at < tables.target(); ++at)
    tables.nodes[at].find_states(model, overview.sample, table.columns[at]);
  table.columns.back() = overview.labelled.labels;
  return table;
}

// Under --like, the graph comes about as the other model's did.
StructureOptions structure_options(const TrainOptions& options) {
  StructureOptions structure = options.structure;
  if (options.like == nullptr || options.model.method != Method::kNetwork) return structure;
  for (const auto& part : options.like->fitted) {
    const auto* tables = dynamic_cast<const Tables*>(part.get());
    if (tables == nullptr) continue;
    if (tables->max_parents) return {*tables->max_parents, {}};
    const Network outline = tables->outline(*options.like);
    SmallTable& edges = structure.edges.emplace(SmallTable{"the edges of --like", {"from", "to"}, {}});
    for (const Variable& variable : outline.variables) {
      for (const int parent : variable.parents)
        edges.lines.push_back({edges.lines.size() + 1, {outline.variables[parent].name, variable.name}});
    }
  }
  return structure;
}

void size_tables(const Model& model, const Network& outline, Tables& tables) {
  double cells = 0;
  for (int at = 0; at <= tables.target(); ++at) {
    TableNode& node = tables.nodes[at];
    if (!node.feature && node.parents.empty()) continue;
    const bool needs_by_class = node.feature && node.parents != std::vector{tables.target()};
    const size_t class_cells = needs_by_class ? model.classes.size() * outline.states_of(at) : 0;
    cells += outline.table_cells(at) + class_cells;
    if (cells > kMostModelValues) {
      throw Error(fmt::format(
          "with the table of {}, which has {}, the model would pass the limit of {} counts. Give it fewer "
          "parents, or leave large columns out with --ignore.",
          quote(outline.variables[at].name), count_of(node.parents.size(), "parent"), kMostModelValues));
    }
    node.counts.resize(static_cast<size_t>(outline.table_cells(at)));
    node.counts_by_class.resize(class_cells);
    if (class_cells > 0 && is_counted_by_class(model, node))
      node.counts_by_class = flattened(model.features[node.feature.value_or(0)].counts);
  }
}

std::shared_ptr<const Tables> fit_graph(const Model& model, const TrainingRows& rows,
                                        const std::vector<size_t>& linked, const Overview& overview,
                                        const StructureOptions& structure) {
  auto tables = std::make_shared<Tables>();
  for (const size_t feature : linked)
    tables->nodes.push_back({feature, choose_cuts(model, overview.runs[feature]), {}, {}, {}});
  tables->nodes.emplace_back();
  Graph graph;
  if (structure.edges) {
    graph = graph_of_edges(*structure.edges, tables->outline(model).names(), model);
  } else if (model.options.method == Method::kTan) {
    graph = augmenting_tree(code_sample(model, *tables, overview), tables->target());
  } else {
    graph = search_structure(code_sample(model, *tables, overview), structure.max_parents);
    tables->max_parents = structure.max_parents;
  }
  for (size_t at = 0; at < graph.size(); ++at) tables->nodes[at].parents = graph[at];
  const Network outline = tables->outline(model);
  size_tables(model, outline, *tables);
  rows.scan(model, [&] { return std::make_unique<CountingJob>(model, outline, *tables); });
  return tables;
}

void note_uncut_columns(const Model& model, const Notify& notify) {
  std::vector<std::string> names;
  for (const auto& part : model.fitted) {
    const auto* tables = dynamic_cast<const Tables*>(part.get());
    for (int at = 0; tables != nullptr && at < tables->target(); ++at) {
      const Feature& feature = model.features[tables->nodes[at].feature.value_or(0)];
      if (feature.has_numbers() && tables->nodes[at].cuts.empty()) names.push_back(feature.name);
    }
  }
  if (!names.empty())
    notify(fmt::format("no cut tells enough about the class, so there is one bin, which adds nothing, in {}.",
                       list_of(names)));
}

}  // namespace

void fit_tables(Model& model, const TrainingRows& rows, const TrainOptions& options) {
  const bool has_graph = model.options.method == Method::kTan || model.options.method == Method::kNetwork;
  std::vector<size_t> linked;
  for (size_t at = 0; has_graph && at < model.features.size(); ++at) {
    Feature& feature = model.features[at];
    if (feature.type == ColumnType::kGaussian && !feature.chosen) feature.type = ColumnType::kBins;
    if (feature.is_scored() && (feature.has_levels() || feature.type == ColumnType::kBins))
      linked.push_back(at);
  }
  const StructureOptions structure = structure_options(options);
  if (linked.size() > kMostLinkedColumns && !structure.edges) {
    throw Error(fmt::format(
        "a graph can be learned over at most {} columns, and there are {}. Leave some out with --ignore.",
        kMostLinkedColumns, linked.size()));
  }
  const Overview overview = take_overview(model, rows, linked);
  for (size_t at = 0; at < model.features.size(); ++at) {
    if (overview.runs[at].empty()) continue;
    if (model.features[at].type == ColumnType::kKernel) {
      model.fitted.push_back(fit_kernels(model, at, overview.runs[at]));
    } else if (!has_graph) {
      model.fitted.push_back(fit_bins(model, at, overview.runs[at]));
    }
  }
  if (!linked.empty() || structure.edges)
    model.fitted.push_back(fit_graph(model, rows, linked, overview, structure));
  note_uncut_columns(model, rows.options().notify);
}

}  // namespace nbayes
