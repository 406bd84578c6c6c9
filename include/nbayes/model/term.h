#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "nbayes/model/evidence.h"
#include "nbayes/model/scores.h"

namespace nbayes {

/// One summand of one row's log scores.
struct Contribution {
  enum class Status { kUsed, kMissing, kUnseen };

  /// A word's share of a text's contribution.
  struct Word {
    std::string text;
    double count = 1;
    std::vector<double> log_likelihood;
    std::vector<std::string> working;
    std::optional<double> weight{};
  };

  std::string name;
  std::vector<size_t> features;        // whose values it is about; positions in Model::features
  std::vector<size_t> given;           // the features that it is conditioned on, beside the class
  std::vector<double> log_likelihood;  // for each class
  Status status = Status::kUsed;
  /// These sum to the whole, except that under the Bernoulli model absent words add the rest.
  std::vector<Word> words;

  /// If asked for, each class's likelihood as a formula with its numbers filled in: "(3 + 1) / (8 + 3)".
  std::vector<std::string> working;
  bool is_density = false;
  bool ignores_class = false;    // in a network, the class may be no parent of these features
  std::optional<double> weight;  // under the weighted method; it is already in the log likelihood
};

/// What a term has learned, as a table with a column for each class.
struct Summary {
  enum class Kind {
    kProbabilities,  // items are levels; a class's values sum to 1
    kWords,          // items are words, with their probabilities
    kParameters,     // items are such as "mean" and "deviation"
  };

  std::string name;
  std::vector<size_t> features;
  std::string type;  // "gaussian", "categorical"...
  Kind kind = Kind::kParameters;
  std::vector<std::string> items;
  std::vector<std::vector<double>> values;  // [class][item]
  std::vector<std::vector<double>> counts;  // the same shape, if the values come from counts
  std::optional<double> weight;             // under the weighted method; it is already in the values

  /// For a weighted number: how many of the first items are bins, and a name for a run of them.
  size_t bins = 0;
  std::function<std::string(size_t first, size_t last)> name_of_bins;

  /// For a number: a class's density, or probability, at a value.
  std::function<double(size_t label, double x)> density;
};

/// The part of the log scores that some features give.
class Term {
 public:
  virtual ~Term() = default;

  /// Adds to every row's scores. Called on many threads at once.
  virtual void add_scores(const Evidence& evidence, Scores& scores) const = 0;

  /// Appends the summands that `add_scores` adds for one row.
  virtual void itemize(const Evidence& evidence, size_t row, bool with_working,
                       std::vector<Contribution>& out) const = 0;

  virtual void describe(std::vector<Summary>& out) const = 0;
};

}  // namespace nbayes
