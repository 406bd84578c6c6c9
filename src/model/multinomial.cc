#include <fmt/core.h>

#include <cmath>

#include "model/naive_terms.h"

namespace nbayes {

MultinomialWeights::MultinomialWeights(const CountsByClass& counts, const ModelOptions& options)
    : counts_(counts),
      alpha_(options.alpha),
      complement_(options.text_model == TextModel::kComplement),
      item_totals_(counts.front().size()),
      totals_(counts.size()) {
  for (size_t label = 0; label < counts.size(); ++label) {
    for (size_t item = 0; item < item_totals_.size(); ++item) {
      item_totals_[item] += counts[label][item];
      totals_[label] += counts[label][item];
    }
    grand_total_ += totals_[label];
  }
  for (double& total : totals_) total = complement_ ? grand_total_ - total : total;
}

double MultinomialWeights::count(size_t label, size_t item) const {
  return complement_ ? item_totals_[item] - counts_[label][item] : counts_[label][item];
}

double MultinomialWeights::probability(size_t label, size_t item) const {
  const double share = grand_total_ > 0 ? item_totals_[item] / grand_total_ : 1;
  return smoothed(count(label, item), totals_[label], alpha_, item_totals_.size(), share);
}

// Complement naive Bayes (Rennie and others, 2003) scores a class by how badly all the others fit.
double MultinomialWeights::log_weight(size_t label, size_t item) const {
  return complement_ ? -std::log(std::max(probability(label, item), 1e-300))
                     : std::log(probability(label, item));
}

std::string MultinomialWeights::working(size_t label, size_t item, double times) const {
  const std::string fraction =
      smoothed_working(count(label, item), totals_[label], alpha_, item_totals_.size());
  return times == 1 && !complement_ ? fraction
                                    : fmt::format("({})^{:g}", fraction, complement_ ? -times : times);
}

namespace {

struct SharedCounts {
  SharedCounts(CountsByClass all, const ModelOptions& options)
      : counts(std::move(all)), weights(counts, options) {}

  CountsByClass counts;
  MultinomialWeights weights;
};

// A column that counts one outcome of a die with as many faces as there are such
// columns: x * log P(face | c).
class MultinomialTerm : public NumberTerm {
 public:
  MultinomialTerm(const Model& model, size_t position, std::shared_ptr<const SharedCounts> shared,
                  size_t item)
      : NumberTerm(model, position), shared_(std::move(shared)), item_(item) {
    for (size_t label = 0; label < classes_; ++label)
      log_weights_.push_back(shared_->weights.log_weight(label, item));
  }

  void add_scores(const Evidence& evidence, Scores& scores) const override {
    const std::vector<double>& values = evidence.columns[position_].numbers;
    for (size_t row = 0; row < evidence.rows; ++row) {
      if (!(values[row] > 0)) continue;  // most counts are 0
      for (size_t label = 0; label < classes_; ++label)
        scores.row(row)[label] += log_likelihood(label, values[row]);
    }
  }

  void describe(std::vector<Summary>& out) const override {
    Summary& summary = add_summary(out, Summary::Kind::kParameters, {"sum", "probability"});
    for (size_t label = 0; label < classes_; ++label) {
      summary.values[label] = {shared_->counts[label][item_], shared_->weights.probability(label, item_)};
    }
  }

 private:
  double log_likelihood(size_t label, double x) const final { return x == 0 ? 0 : x * log_weights_[label]; }
  std::string working(size_t label, double x) const override {
    return shared_->weights.working(label, item_, x);
  }

  std::shared_ptr<const SharedCounts> shared_;
  size_t item_;
  std::vector<double> log_weights_;
};

}  // namespace

std::vector<std::unique_ptr<Term>> make_multinomial_terms(const Model& model,
                                                          const std::vector<size_t>& positions) {
  CountsByClass sums(model.classes.size());
  for (size_t label = 0; label < sums.size(); ++label) {
    for (const size_t position : positions)
      sums[label].push_back(model.features[position].moments[label].sum());
  }
  const auto shared = std::make_shared<const SharedCounts>(std::move(sums), model.options);
  std::vector<std::unique_ptr<Term>> terms;
  for (size_t item = 0; item < positions.size(); ++item)
    terms.push_back(std::make_unique<MultinomialTerm>(model, positions[item], shared, item));
  return terms;
}

}  // namespace nbayes
