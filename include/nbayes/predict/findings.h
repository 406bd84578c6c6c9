#pragma once

// What can be read from a model without any new row.

#include <optional>
#include <string>
#include <vector>

#include "nbayes/model/scorer.h"

namespace nbayes {

/// A term's summary, with the mutual information between its values and the class.
struct Finding : Summary {
  std::optional<double> bits;  // for words, what one word tells
};

/// The findings in the order of the columns. The multinomial columns make one, as the words of a text do.
std::vector<Finding> findings_of(const Scorer& scorer);

/// The same with the most informative first.
void rank_findings(std::vector<Finding>& findings);

/// The entropy of the distribution that `counts` show, in bits.
double entropy(const std::vector<double>& counts);

/// The stretch of numbers in which a feature's class densities lie.
std::pair<double, double> density_range(const Feature& feature);

struct TellingWord {
  size_t item;
  double ratio;  // P(word | class) / P(word | another class)
};

/// The `most` words that favour a class most strongly.
std::vector<TellingWord> telling_words(const Model& model, const Summary& words, size_t label, size_t most);

/// The value under which the data are likeliest, beside the posterior distribution of the true value.
struct Estimate {
  std::optional<double> count;  // of events, out of or over `total` rows; none for a mean
  double total = 0;
  std::optional<double> likeliest;  // none without data
  std::string posterior;            // "Beta(71, 31)"
  double mean = 0;
  double deviation = 0;
};

/// The alpha of the estimates' prior: the model's, or 1 if that is 0 and so gives no proper distribution.
double prior_strength(const Model& model);

/// For the share of a class.
Estimate estimate_prior(const Model& model, size_t label);

/// For a class's value of each item, where a posterior is known: levels, words, means and rates.
std::vector<std::optional<Estimate>> estimate_items(const Model& model, const Summary& summary, size_t label);

}  // namespace nbayes
