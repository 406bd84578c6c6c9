#pragma once

#include <span>
#include <vector>

#include "nbayes/learn/weight_fit.h"
#include "nbayes/model/weighted_term.h"

namespace nbayes {

/// Training rows as codes: the sample that weights are fitted on, or one block of a larger file.
struct CodedRows {
  std::vector<CodeColumn> columns;
  std::vector<uint32_t> labels;
  std::vector<float> weights;  // each above 0

  size_t size() const { return labels.size(); }
};

/// Adds `rows` to the counts of `term`, one of `model`'s or a candidate.
void count_rows(const WeightedSum& model, const CodedRows& rows, WeightedTerm& term);

/// Fits the weights of a model's terms on a sample of the rows that they counted.
///
/// Each row is scored with its own count taken out of every table. Otherwise a table with a cell for each row
/// would look perfect.
class TermFitter {
 public:
  /// The pull toward 0 on the weight of a term of several columns.
  static constexpr double kJointPull = 8;

  /// `class_rows` gives the prior. The model and the sample must outlive the fitter.
  TermFitter(WeightedSum& model, const CodedRows& sample, std::span<const double> class_rows);

  /// Fits every weight and bias, starting from their present values, on about `most_rows` rows.
  void fit(size_t most_rows, double tolerance);

  /// The loss over the whole sample, as the last fit estimated it.
  double loss() const { return fit_.loss; }

  /// How much each term moves the doubtful rows of the last fit.
  const std::vector<double>& influences() const { return influences_; }

  /// How much a term on `grid` would lower the loss of the last fit.
  double gain(const Grid& grid) const;

 private:
  // A term's values for a class that is not the row's own, and for the one that is.
  struct Tables {
    std::vector<float> as_rival;
    std::vector<float> as_own;
  };

  Tables tables_of(const WeightedTerm& term) const;
  std::vector<float> scores() const;
  void add_word_weights(WeightedTerm& term, std::vector<Weight>& weights) const;

  WeightedSum& model_;
  const CodedRows& sample_;
  std::vector<double> log_priors_;
  float left_out_;
  Contests contests_;
  Fit fit_;
  std::vector<double> influences_;
};

}  // namespace nbayes
