#include <cmath>
#include <numeric>

#include "model/naive_terms.h"

namespace nbayes {
namespace {

// P(level | c) = (count + alpha) / (the class's count + alpha * levels). Bernoulli is the case of two levels.
class CategoricalTerm : public FeatureTerm {
 public:
  CategoricalTerm(const Model& model, size_t position)
      : FeatureTerm(model, position), levels_(feature_.levels.size()), table_(place(levels_)) {
    const std::vector<double> overall = feature_.totals();
    const double rows = std::accumulate(overall.begin(), overall.end(), 0.0);
    for (size_t label = 0; label < classes_; ++label) {
      const std::vector<double>& counts = feature_.counts[label];
      const double total = totals_.emplace_back(std::accumulate(counts.begin(), counts.end(), 0.0));
      for (size_t level = 0; level < levels_; ++level) {
        const double share = rows > 0 ? overall[level] / rows : 1.0 / levels_;
        table_[place(level) + label] =
            std::log(smoothed(counts[level], total, options_.alpha, levels_, share));
      }
    }
  }

  void add_scores(const Evidence& evidence, Scores& scores) const override {
    add_table_rows(evidence.columns[position_].levels, &table_[place(0)], width_, scores.data());
  }

  void itemize(const Evidence& evidence, size_t row, bool with_working,
               std::vector<Contribution>& out) const override {
    Contribution& contribution = add_contribution(out);
    const int32_t level = evidence.columns[position_].levels[row];
    if (level < 0)
      contribution.status =
          level == kMissingLevel ? Contribution::Status::kMissing : Contribution::Status::kUnseen;
    for (size_t label = 0; label < classes_ && level >= 0; ++label) {
      contribution.log_likelihood[label] = table_[place(level) + label];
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
        summary.values[label].push_back(std::exp(table_[place(level) + label]));
    }
  }

 private:
  // The levels' rows follow two rows of zeros, which the codes for unseen and missing reach.
  size_t place(size_t level) const { return (level - kUnseenLevel) * width_; }

  size_t width_ = padded_classes(classes_);
  size_t levels_;
  std::vector<double> totals_;
  ScoreArray table_;
};

}  // namespace

std::unique_ptr<Term> make_categorical_term(const Model& model, size_t position) {
  return std::make_unique<CategoricalTerm>(model, position);
}

}  // namespace nbayes
