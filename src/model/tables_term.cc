#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "model/hidden_groups.h"
#include "nbayes/io/error.h"
#include "nbayes/model/tables.h"
#include "nbayes/model/term.h"

namespace nbayes {
namespace {

// Each node adds log P(its state | its parents' states), with the target set to each class in turn. The
// target's own table, if it has parents, is divided by P(class), which the prior has already supplied.
// Tables linked by a missing value add one term together: the log of their product, summed over its states.
class TablesTerm : public Term {
 public:
  TablesTerm(const Model& model, const Tables& tables)
      : model_(model),
        tables_(tables),
        estimates_(model, tables),
        groups_(network_),
        log_shares_(logs_of(model.class_probabilities({}))) {
    for (int node = 0; node < scored_nodes_; ++node) terms_.push_back(terms_of(node));
  }

  void add_scores(const Evidence& evidence, Scores& scores) const override {
    std::vector<std::vector<int>> states(network_.size());
    for (int node = 0; node < target_; ++node)
      tables_.nodes[node].find_states(model_, evidence, states[node]);
    std::vector<char> has_hidden(evidence.rows);
    for (int node = 0; node < scored_nodes_; ++node) add_complete_families(node, states, scores, has_hidden);
    std::vector<int> row_states(network_.size());
    for (size_t row = 0; row < evidence.rows; ++row) {
      if (has_hidden[row] == 0) continue;
      for (int node = 0; node < target_; ++node) row_states[node] = states[node][row];
      for (const HiddenGroup& group : groups_.find(row_states)) {
        sum_out(group, row_states, [&](size_t label, double sum) { scores.row(row)[label] += sum; });
      }
    }
  }

  void itemize(const Evidence& evidence, size_t row, bool with_working,
               std::vector<Contribution>& out) const override {
    std::vector<int> states(network_.size());
    for (int node = 0; node < target_; ++node)
      states[node] = tables_.nodes[node].state(model_, evidence, row);
    const std::vector<HiddenGroup> groups = groups_.find(states);
    std::vector<const HiddenGroup*> group_of(network_.size());
    for (const HiddenGroup& group : groups) {
      for (const int node : group.tables) group_of[node] = &group;
    }
    for (int node = 0; node < scored_nodes_; ++node) {
      const HiddenGroup* group = group_of[node];
      if (group == nullptr) {
        out.push_back(states[node] == kUnobserved ? omitted(node, evidence, row)
                                                  : looked_up(node, states, with_working));
      } else if (node == group->tables.front()) {
        out.push_back(summed(*group, states, with_working));
      }
    }
  }

  void describe(std::vector<Summary>& out) const override {
    for (int node = 0; node < target_; ++node) {
      Summary& summary = out.emplace_back();
      summary.name = network_.variables[node].name;
      summary.features = about({node}).features;
      summary.type = name_of(model_.features[summary.features.front()].type);
      summary.kind = Summary::Kind::kProbabilities;
      summary.items = network_.variables[node].states;
      const std::vector<double>& counts = tables_.counts_by_class(node);
      const std::vector<double> shares = laplace_table(counts, summary.items.size(), model_.options.alpha);
      for (size_t first = 0; first < counts.size(); first += summary.items.size()) {
        summary.counts.emplace_back(&counts[first], &counts[first] + summary.items.size());
        summary.values.emplace_back(&shares[first], &shares[first] + summary.items.size());
      }
    }
  }

 private:
  static std::vector<double> logs_of(std::vector<double> values) {
    for (double& value : values) value = std::log(value);
    return values;
  }

  size_t cell_of(int node, std::span<const int> states) const {
    return network_.row_start(node, states) + states[node];
  }
  double less_prior(int node, size_t label) const { return node == target_ ? -log_shares_[label] : 0; }

  // A node and its parents, less the target.
  std::vector<int> features_in_family(int node) const {
    std::vector<int> family = network_.variables[node].parents;
    family.push_back(node);
    std::erase(family, target_);
    return family;
  }

  double term(int node, std::span<const int> states) const {
    return std::log(network_.variables[node].table[cell_of(node, states)]) +
           less_prior(node, states[target_]);
  }

  // A node's term for each class: a padded row of zeros, then one for each combination of the features in its
  // family, the first changing fastest.
  std::vector<double> terms_of(int node) const {
    const std::vector<int> family = features_in_family(node);
    const size_t classes = log_shares_.size();
    std::vector<double> terms(padded_classes(classes));
    std::vector<int> states(network_.size());
    for (bool more = true; more;) {
      for (states[target_] = 0; states[target_] < static_cast<int>(classes); ++states[target_])
        terms.push_back(term(node, states));
      terms.resize(padded_classes(terms.size()));
      more = std::ranges::any_of(family, [&](int member) {
        states[member] = (states[member] + 1) % static_cast<int>(network_.states_of(member));
        return states[member] != 0;
      });
    }
    return terms;
  }

  // Adds a node's term where it and its parents are observed, and marks the rows where only a parent is not.
  void add_complete_families(int node, const std::vector<std::vector<int>>& states, Scores& scores,
                             std::vector<char>& has_hidden) const {
    const size_t rows = scores.rows();
    std::vector<int> cells(rows);  // -1 if a value is missing
    int stride = 1;
    for (const int member : features_in_family(node)) {
      add_to_cells(cells, states[member], stride);
      stride *= static_cast<int>(network_.states_of(member));
    }
    for (size_t row = 0; row < rows; ++row) {
      if (cells[row] < 0 && (node == target_ || states[node][row] >= 0)) has_hidden[row] = 1;
    }
    add_table_rows(cells, &terms_[node][scores.width()], scores.width(), scores.data());
  }

  template <typename Take>
  void sum_out(const HiddenGroup& group, std::vector<int>& states, Take take) const {
    const auto tree = groups_.tree_for(group, states);
    for (size_t label = 0; label < log_shares_.size(); ++label) {
      states[target_] = static_cast<int>(label);
      take(label, tree->log_sum(states) + less_prior(group.tables.back(), label));
    }
  }

  // A contribution about `nodes`, given those of their parents that are not among them.
  Contribution about(const std::vector<int>& nodes) const {
    Contribution contribution;
    contribution.log_likelihood.resize(log_shares_.size());
    std::set<size_t> given;
    for (const int node : nodes) {
      contribution.name += (node == nodes.front() ? "" : ", ") + network_.variables[node].name;
      if (const auto feature = tables_.nodes[node].feature) contribution.features.push_back(*feature);
      for (const int parent : tables_.nodes[node].parents) {
        const auto feature = tables_.nodes[parent].feature;
        if (feature && !std::ranges::binary_search(nodes, parent)) given.insert(*feature);
      }
    }
    contribution.given.assign(given.begin(), given.end());
    contribution.ignores_class = std::ranges::none_of(nodes, [&](int node) {
      return node == target_ || std::ranges::count(tables_.nodes[node].parents, target_) > 0;
    });
    return contribution;
  }

  Contribution omitted(int node, const Evidence& evidence, size_t row) const {
    Contribution contribution = about({node});
    const std::vector<int32_t>& levels = evidence.columns[contribution.features.front()].levels;
    const bool unseen = !levels.empty() && levels[row] == kUnseenLevel;
    contribution.status = unseen ? Contribution::Status::kUnseen : Contribution::Status::kMissing;
    contribution.given.clear();
    return contribution;
  }

  Contribution looked_up(int node, std::vector<int>& states, bool with_working) const {
    Contribution contribution = about({node});
    const bool is_binned = node != target_ && model_.features[contribution.features.front()].has_numbers();
    const std::string bin =
        is_binned && with_working ? "P(bin " + network_.variables[node].states[states[node]] + ") = " : "";
    for (size_t label = 0; label < log_shares_.size(); ++label) {
      states[target_] = static_cast<int>(label);
      const size_t cell = cell_of(node, states);
      contribution.log_likelihood[label] = term(node, states);
      if (with_working)
        contribution.working.push_back(bin + over_prior(node, label, estimates_.working(node, cell)));
    }
    return contribution;
  }

  Contribution summed(const HiddenGroup& group, std::vector<int>& states, bool with_working) const {
    Contribution contribution = about(group.tables);
    sum_out(group, states, [&](size_t label, double sum) {
      contribution.log_likelihood[label] = sum;
      if (with_working)
        contribution.working.push_back(over_prior(group.tables.back(), label, sum_working(group, states)));
    });
    return contribution;
  }

  std::string over_prior(int node, size_t label, const std::string& working) const {
    return node == target_ ? fmt::format("({}) / {:.3g}", working, std::exp(log_shares_[label])) : working;
  }

  // A short sum is written out: "0.3 · 0.2 + 0.7 · 0.5".
  std::string sum_working(const HiddenGroup& group, std::vector<int> states) const {
    constexpr size_t kMostNumbersWritten = 9;
    const int hidden = group.hidden.front();
    std::vector<std::string> parts;
    if (group.hidden.size() > 1 || network_.states_of(hidden) * group.tables.size() > kMostNumbersWritten) {
      return fmt::format("{} summed over {}", count_of(group.tables.size(), "table"),
                         count_of(group.hidden.size(), "missing value"));
    }
    for (states[hidden] = 0; states[hidden] < static_cast<int>(network_.states_of(hidden));
         ++states[hidden]) {
      std::vector<double> factors(group.tables.size());
      std::ranges::transform(group.tables, factors.begin(),
                             [&](int node) { return network_.variables[node].table[cell_of(node, states)]; });
      parts.push_back(fmt::format("{:.3g}", fmt::join(factors, " · ")));
    }
    return fmt::format("{}", fmt::join(parts, " + "));
  }

  const Model& model_;
  const Tables& tables_;
  TableEstimates estimates_;
  const Network& network_ = estimates_.network();
  int target_ = tables_.target();
  int scored_nodes_ = target_ + !tables_.nodes.back().parents.empty();
  HiddenGroups groups_;
  std::vector<double> log_shares_;          // of the classes in training
  std::vector<std::vector<double>> terms_;  // of each node
};

}  // namespace

std::unique_ptr<Term> Tables::make_term(const Model& model) const {
  return std::make_unique<TablesTerm>(model, *this);
}

}  // namespace nbayes
