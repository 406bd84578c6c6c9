#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "nbayes/model/term.h"
#include "nbayes/model/weighted_part.h"

namespace nbayes {
namespace {

constexpr std::string_view kBiasName = "class bias";

class WeightedScorer : public Term {
 public:
  WeightedScorer(const Model& model, const WeightedSum& sum)
      : model_(model), sum_(sum), classes_(sum.classes()) {
    for (const WeightedTerm& term : sum.terms) {
      std::vector<float>& table = tables_.emplace_back(term_ratio(term.grid, term.counts, classes_).logs());
      for (size_t cell = 0; cell < term.grid.cells(); ++cell) {
        const auto weight = static_cast<float>(term.weight_of(cell));
        for (float& value : std::span(table).subspan(cell * classes_, classes_)) value *= weight;
      }
    }
  }

  void add_scores(const Evidence& evidence, Scores& scores) const override {
    const std::vector<CodeColumn> columns = code_columns(sum_.codings, evidence);
    std::vector<double> sums(evidence.rows * classes_);
    for (size_t i = 0; i < tables_.size(); ++i) {
      sum_.for_each_cell(sum_.terms[i], columns, [&, table = tables_[i].data()](size_t row, size_t cell) {
        for (size_t label = 0; label < classes_; ++label)
          sums[row * classes_ + label] += table[cell * classes_ + label];
      });
    }
    for (size_t label = 0; label < classes_; ++label) {
      double* out = scores.of(label);
      for (size_t row = 0; row < evidence.rows; ++row)
        out[row] += sum_.biases[label] + sums[row * classes_ + label];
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
    for (size_t i = 0; i < tables_.size(); ++i) {
      Contribution& contribution = out.emplace_back(itemize_term(i, columns, with_working));
      for (const size_t feature : contribution.features) {
        if (contribution.status == Contribution::Status::kUnseen &&
            evidence.columns[feature].is_missing(row)) {
          contribution.status = Contribution::Status::kMissing;
        }
      }
    }
  }

  void describe(std::vector<Summary>& out) const override {
    Summary& bias = out.emplace_back();
    bias.name = kBiasName;
    bias.type = "fitted";
    bias.items = {"bias"};
    for (const double value : sum_.biases) bias.values.push_back({value});
    for (size_t i = 0; i < tables_.size(); ++i) out.push_back(describe_term(i));
  }

 private:
  std::vector<size_t> features_of(const WeightedTerm& term) const {
    std::vector<size_t> features;
    for (const Axis& axis : term.grid.axes()) features.push_back(sum_.codings[axis.column].feature);
    return features;
  }

  // A number may have two terms, which differ in how far their counts are blurred.
  std::string name_of_term(size_t i) const {
    std::vector<std::string_view> names;
    for (const size_t feature : features_of(sum_.terms[i])) names.push_back(model_.features[feature].name);
    const bool is_second = i > 0 && features_of(sum_.terms[i - 1]) == features_of(sum_.terms[i]);
    return fmt::format("{}{}", fmt::join(names, " & "), is_second ? " (in detail)" : "");
  }

  std::vector<std::string> working(const TermRatio& ratio, size_t cell, double weight) const {
    std::vector<std::string> formulas;
    for (size_t label = 0; label < classes_; ++label) {
      const size_t at = cell * classes_ + label;
      formulas.push_back(fmt::format("(({0:.6g} + {2:.3g}) / ({1:.6g} + {2:.3g}))^{3:.4g}",
                                     ratio.observed[at], ratio.expected[at], ratio.pseudo_rows[label],
                                     weight));
    }
    return formulas;
  }

  // `columns` hold one row.
  Contribution itemize_term(size_t i, std::span<const CodeColumn> columns, bool with_working) const {
    const WeightedTerm& term = sum_.terms[i];
    const TermRatio ratio = with_working ? term_ratio(term.grid, term.counts, classes_) : TermRatio();
    Contribution contribution;
    contribution.name = name_of_term(i);
    contribution.features = features_of(term);
    contribution.log_likelihood.resize(classes_);
    contribution.status = Contribution::Status::kUnseen;
    sum_.for_each_cell(term, columns, [&](size_t /*row*/, size_t cell) {
      const auto values = std::span(tables_[i]).subspan(cell * classes_, classes_);
      for (size_t label = 0; label < classes_; ++label) contribution.log_likelihood[label] += values[label];
      contribution.status = Contribution::Status::kUsed;
      auto formulas = with_working ? working(ratio, cell, term.weight_of(cell)) : std::vector<std::string>();
      if (sum_.is_text(term)) {
        contribution.words.push_back(
            {cell_name(term, cell), 1, {values.begin(), values.end()}, std::move(formulas)});
      } else {
        contribution.working = std::move(formulas);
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

  // The cells that hold any training row.
  Summary describe_term(size_t i) const {
    const WeightedTerm& term = sum_.terms[i];
    Summary summary;
    summary.name = name_of_term(i);
    summary.features = features_of(term);
    summary.type = fmt::format("weight {:.3g}", term.weight);
    summary.values.resize(classes_);
    summary.counts.resize(classes_);
    for (size_t cell = 0; cell < term.grid.cells(); ++cell) {
      const auto counts = std::span(term.counts).subspan(cell * classes_, classes_);
      if (std::ranges::max(counts) == 0) continue;
      summary.items.push_back(cell_name(term, cell));
      for (size_t label = 0; label < classes_; ++label) {
        summary.values[label].push_back(tables_[i][cell * classes_ + label]);
        summary.counts[label].push_back(counts[label]);
      }
    }
    return summary;
  }

  const Model& model_;
  const WeightedSum& sum_;
  size_t classes_;
  std::vector<std::vector<float>> tables_;  // weight · term, at [cell · classes + class]
};

}  // namespace

std::unique_ptr<Term> WeightedPart::make_term(const Model& model) const {
  return std::make_unique<WeightedScorer>(model, sum_);
}

}  // namespace nbayes
