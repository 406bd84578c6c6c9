#include <fmt/format.h>

#include <algorithm>

#include "nbayes/model/term.h"
#include "nbayes/model/weighted_part.h"

namespace nbayes {
namespace {

constexpr std::string_view kBiasName = "class bias";

// One line of an explanation: a term or, added together, the views of one column.
struct Summand {
  std::vector<const WeightedTerm*> terms;
  std::vector<double> values;  // Σ weight · term: a padded row for each cell, and zeros for unknown codes
  std::vector<size_t> features;
  std::string name;

  double weight_of(size_t cell) const {
    double weight = 0;
    for (const WeightedTerm* term : terms) weight += term->weight_of(cell);
    return weight;
  }
};

class WeightedScorer : public Term {
 public:
  WeightedScorer(const Model& model, const WeightedSum& sum)
      : model_(model), sum_(sum), classes_(sum.classes()) {
    for (const WeightedTerm& term : sum.terms) {
      Summand& summand = summand_for(term);
      summand.terms.push_back(&term);
      const std::vector<float> logs = term_ratio(term.grid, term.counts, classes_).logs();
      for (size_t cell = 0; cell < term.grid.cells(); ++cell) {
        for (size_t label = 0; label < classes_; ++label)
          summand.values[cell * width_ + label] += term.weight_of(cell) * logs[cell * classes_ + label];
      }
    }
  }

  void add_scores(const Evidence& evidence, Scores& scores) const override {
    const std::vector<CodeColumn> columns = code_columns(sum_.codings, evidence);
    for (size_t row = 0; row < evidence.rows; ++row)
      std::ranges::transform(scores.row(row), sum_.biases, scores.row(row).begin(), std::plus());
    std::vector<uint32_t> cells;
    for (const Summand& summand : summands_) {
      const WeightedTerm& term = *summand.terms[0];
      if (sum_.is_text(term)) {
        sum_.for_each_cell(term, columns, [&](size_t row, size_t word) {
          for (size_t label = 0; label < classes_; ++label)
            scores.row(row)[label] += summand.values[word * width_ + label];
        });
      } else {
        term.grid.locate(columns, cells);
        add_table_rows({reinterpret_cast<const int32_t*>(cells.data()), cells.size()}, summand.values.data(),
                       width_, scores.data());
      }
    }
  }

  void itemize(const Evidence& evidence, size_t row, bool with_working,
               std::vector<Contribution>& out) const override {
    Contribution& bias = out.emplace_back();
    bias.name = kBiasName;
    bias.log_likelihood = sum_.biases;
    for (size_t label = 0; with_working && label < classes_; ++label) {
      bias.working.push_back(fmt::format("exp({:.4g})", sum_.biases[label]));
    }
    std::vector<CodeColumn> columns;
    for (const Coding& coding : sum_.codings) {
      EncodedColumn cell;
      cell.append(evidence.columns[coding.feature], {&row, 1});
      columns.push_back(coding.code(cell));
    }
    const auto is_missing = [&](size_t feature) { return evidence.columns[feature].is_missing(row); };
    for (const Summand& summand : summands_) {
      Contribution& contribution = out.emplace_back(itemize(summand, columns, with_working));
      if (contribution.status == Contribution::Status::kUnseen &&
          std::ranges::any_of(summand.features, is_missing)) {
        contribution.status = Contribution::Status::kMissing;
      }
    }
  }

  void describe(std::vector<Summary>& out) const override {
    Summary& bias = out.emplace_back();
    bias.name = kBiasName;
    bias.type = "bias";
    bias.items = {"bias"};
    for (const double value : sum_.biases) bias.values.push_back({value});
    for (const Summand& summand : summands_) out.push_back(describe(summand));
  }

 private:
  Summand& summand_for(const WeightedTerm& term) {
    std::vector<size_t> features;
    std::vector<std::string_view> names;
    for (const Axis& axis : term.grid.axes()) {
      names.push_back(model_.features[features.emplace_back(sum_.codings[axis.column].feature)].name);
    }
    if (features.size() > 1 || summands_.empty() || summands_.back().features != features) {
      summands_.push_back({{},
                           std::vector<double>((term.grid.cells() + 1) * width_),
                           features,
                           fmt::format("{}", fmt::join(names, " & "))});
    }
    return summands_.back();
  }

  // For each class, the product of ((observed + k) / (expected + k))^weight over the summand's terms.
  std::vector<std::string> working(const Summand& summand, std::span<const TermRatio> ratios,
                                   size_t cell) const {
    std::vector<std::string> formulas(ratios.empty() ? 0 : classes_);
    for (size_t i = 0; i < ratios.size(); ++i) {
      for (size_t label = 0; label < classes_; ++label) {
        const size_t at = cell * classes_ + label;
        formulas[label] += fmt::format("{0}(({1:.6g} + {3:.3g}) / ({2:.6g} + {3:.3g}))^{4:.4g}",
                                       i > 0 ? " × " : "", ratios[i].observed[at], ratios[i].expected[at],
                                       ratios[i].pseudo_rows[label], summand.terms[i]->weight_of(cell));
      }
    }
    return formulas;
  }

  // `columns` hold one row.
  Contribution itemize(const Summand& summand, std::span<const CodeColumn> columns, bool with_working) const {
    const WeightedTerm& first = *summand.terms[0];
    std::vector<TermRatio> ratios;
    for (const WeightedTerm* term : summand.terms) {
      if (with_working) ratios.push_back(term_ratio(term->grid, term->counts, classes_));
    }
    Contribution contribution;
    contribution.name = summand.name;
    contribution.features = summand.features;
    contribution.log_likelihood.resize(classes_);
    contribution.status = Contribution::Status::kUnseen;
    sum_.for_each_cell(first, columns, [&](size_t /*row*/, size_t cell) {
      const auto values = std::span(summand.values).subspan(cell * width_, classes_);
      for (size_t label = 0; label < classes_; ++label) contribution.log_likelihood[label] += values[label];
      contribution.status = Contribution::Status::kUsed;
      if (sum_.is_text(first)) {
        contribution.words.push_back({cell_name(first, cell),
                                      1,
                                      {values.begin(), values.end()},
                                      working(summand, ratios, cell),
                                      summand.weight_of(cell)});
      } else {
        contribution.working = working(summand, ratios, cell);
        contribution.weight = summand.weight_of(cell);
      }
    });
    return contribution;
  }

  std::string cell_name(const WeightedTerm& term, size_t cell) const {
    std::vector<std::string> states;
    for (const Axis& axis : term.grid.axes()) {
      const Coding& coding = sum_.codings[axis.column];
      states.push_back(
          axis.state_name(cell % axis.states(coding), coding, model_.features[coding.feature].levels));
      cell /= axis.states(coding);
    }
    return fmt::format("{}", fmt::join(states, " & "));
  }

  // A number's bins, and the other cells that hold any training row.
  Summary describe(const Summand& summand) const {
    const WeightedTerm& first = *summand.terms[0];
    Summary summary;
    summary.name = summand.name;
    summary.features = summand.features;
    summary.type = "weighted";
    summary.weight = summand.weight_of(first.grid.cells());
    const Coding& coding = sum_.codings[first.grid.axes()[0].column];
    if (summand.features.size() == 1 && coding.kind == Coding::Kind::kNumbers) {
      summary.bins = coding.steps;
      summary.name_of_bins = std::bind_front(&Coding::name_of_bins, &coding);
    }
    summary.values.resize(classes_);
    summary.counts.resize(classes_);
    for (size_t cell = 0; cell < first.grid.cells(); ++cell) {
      const auto counts = std::span(first.counts).subspan(cell * classes_, classes_);
      if (cell >= summary.bins && std::ranges::max(counts) == 0) continue;
      summary.items.push_back(cell_name(first, cell));
      for (size_t label = 0; label < classes_; ++label) {
        summary.values[label].push_back(summand.values[cell * width_ + label]);
        summary.counts[label].push_back(counts[label]);
      }
    }
    return summary;
  }

  const Model& model_;
  const WeightedSum& sum_;
  size_t classes_;
  size_t width_ = padded_classes(classes_);
  std::vector<Summand> summands_;
};

}  // namespace

std::unique_ptr<Term> WeightedPart::make_term(const Model& model) const {
  return std::make_unique<WeightedScorer>(model, sum_);
}

}  // namespace nbayes
