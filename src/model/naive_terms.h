#pragma once

// The terms of plain naive Bayes, each about one feature and each in a file of its own.

#include <memory>

#include "nbayes/model/model.h"
#include "nbayes/model/term.h"

namespace nbayes {

/// A term about one feature.
class FeatureTerm : public Term {
 protected:
  FeatureTerm(const Model& model, size_t position)
      : options_(model.options),
        feature_(model.features[position]),
        position_(position),
        classes_(model.classes.size()) {}

  /// Appends this feature's contribution, at 0 for every class.
  Contribution& add_contribution(std::vector<Contribution>& out) const;
  Summary& add_summary(std::vector<Summary>& out, Summary::Kind kind, std::vector<std::string> items) const;

  const ModelOptions& options_;
  const Feature& feature_;
  size_t position_;
  size_t classes_;
};

/// A term about a number, for which a missing value adds nothing.
class NumberTerm : public FeatureTerm {
 public:
  void add_scores(const Evidence& evidence, Scores& scores) const override;
  void itemize(const Evidence& evidence, size_t row, bool with_working,
               std::vector<Contribution>& out) const final;

 protected:
  using FeatureTerm::FeatureTerm;

  virtual double log_likelihood(size_t label, double x) const = 0;
  virtual std::string working(size_t label, double x) const = 0;
  virtual bool is_density() const { return false; }
};

/// (count + alpha) / (total + alpha * outcomes), or `fallback` if that is 0 / 0.
inline double smoothed(double count, double total, double alpha, double outcomes, double fallback) {
  const double denominator = total + alpha * outcomes;
  return denominator > 0 ? (count + alpha) / denominator : fallback;
}

/// The same with its numbers filled in, as a textbook writes it.
std::string smoothed_working(double count, double total, double alpha, double outcomes);

/// Counts of words or of multinomial columns: [class][item].
using CountsByClass = std::vector<std::vector<double>>;

/// What one occurrence of each item adds to each class under the multinomial or the complement model.
class MultinomialWeights {
 public:
  MultinomialWeights(const CountsByClass& counts, const ModelOptions& options);

  double log_weight(size_t label, size_t item) const;
  /// The probability in the class, or for the complement model in all other classes.
  double probability(size_t label, size_t item) const;
  std::string working(size_t label, size_t item, double times) const;

 private:
  double count(size_t label, size_t item) const;

  const CountsByClass& counts_;
  double alpha_;
  bool complement_;
  std::vector<double> item_totals_;
  std::vector<double> totals_;  // of the class, or of all the others
  double grand_total_ = 0;
};

std::unique_ptr<Term> make_gaussian_term(const Model& model, size_t position);
std::unique_ptr<Term> make_categorical_term(const Model& model, size_t position);
std::unique_ptr<Term> make_poisson_term(const Model& model, size_t position);
std::unique_ptr<Term> make_text_term(const Model& model, size_t position);

/// The multinomial columns share one distribution. There is a term for each, in the order of `positions`.
std::vector<std::unique_ptr<Term>> make_multinomial_terms(const Model& model,
                                                          const std::vector<size_t>& positions);

}  // namespace nbayes
