#include <cmath>
#include <numeric>

#include "model/naive_terms.h"

namespace nbayes {
namespace {

// P(level | c) = (count + alpha) / (the class's count + alpha * levels). Bernoulli is the case of two levels.
class CategoricalTerm : public FeatureTerm {
 public:
  CategoricalTerm(const Model& model, size_t position)
      : FeatureTerm(model, position), levels_(feature_.levels.size()) {
    const std::vector<double> overall = feature_.totals();
    const double rows = std::accumulate(overall.begin(), overall.end(), 0.0);
    table_.reserve(classes_ * (levels_ + kNeutral));
    for (const std::vector<double>& counts : feature_.counts) {
      const double total = totals_.emplace_back(std::accumulate(counts.begin(), counts.end(), 0.0));
      table_.insert(table_.end(), kNeutral, 0.0);
      for (size_t level = 0; level < levels_; ++level) {
        const double share = rows > 0 ? overall[level] / rows : 1.0 / levels_;
        table_.push_back(std::log(smoothed(counts[level], total, options_.alpha, levels_, share)));
      }
    }
  }

  void add_scores(const Evidence& evidence, Scores& scores) const override {
    const int32_t* levels = evidence.columns[position_].levels.data();
    const size_t rows = evidence.rows;
    for (size_t label = 0; label < classes_; ++label) {
      const double* logs = logs_of(label);
      double* out = scores.of(label);
#pragma GCC unroll 4
      for (size_t row = 0; row < rows; ++row) out[row] += logs[levels[row]];
    }
  }

  void itemize(const Evidence& evidence, size_t row, bool with_working,
               std::vector<Contribution>& out) const override {
    Contribution& contribution = add_contribution(out);
    const int32_t level = evidence.columns[position_].levels[row];
    if (level < 0)
      contribution.status =
          level == kMissingLevel ? Contribution::Status::kMissing : Contribution::Status::kUnseen;
    for (size_t label = 0; label < classes_ && level >= 0; ++label) {
      contribution.log_likelihood[label] = logs_of(label)[level];
      if (with_working)
        contribution.working.push_back(
            smoothed_working(feature_.counts[label][level], totals_[label], options_.alpha, levels_));
    }
  }

  void describe(std::vector<Summary>& out) const override {
    Summary& summary = add_summary(out, Summary::Kind::kProbabilities, feature_.levels.texts());
    summary.counts = feature_.counts;
    for (size_t label = 0; label < classes_; ++label) {
      for (size_t level = 0; level < levels_; ++level)
        summary.values[label].push_back(std::exp(logs_of(label)[level]));
    }
  }

 private:
  // Each class's logarithms follow two zeros, which the codes for unseen and missing reach.
  static constexpr size_t kNeutral = -kUnseenLevel;

  const double* logs_of(size_t label) const { return &table_[label * (levels_ + kNeutral) + kNeutral]; }

  size_t levels_;
  std::vector<double> totals_;
  std::vector<double> table_;
};

}  // namespace

std::unique_ptr<Term> make_categorical_term(const Model& model, size_t position) {
  return std::make_unique<CategoricalTerm>(model, position);
}

}  // namespace nbayes
