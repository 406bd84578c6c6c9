#include "nbayes/model/evidence.h"

#include <algorithm>
#include <cmath>

namespace nbayes {

bool EncodedColumn::is_missing(size_t row) const {
  return levels.empty() ? std::isnan(numbers[row]) : levels[row] == kMissingLevel;
}

void EncodedColumn::append(const EncodedColumn& other, std::span<const size_t> rows) {
  for (const size_t row : rows) {
    if (!other.numbers.empty()) numbers.push_back(other.numbers[row]);
    if (!other.levels.empty()) levels.push_back(other.levels[row]);
    if (other.word_ends.empty()) continue;
    words.insert(words.end(), other.words_of(row).begin(), other.words_of(row).end());
    word_ends.push_back(words.size());
  }
}

void Scores::reset(size_t rows, std::span<const double> log_prior) {
  rows_ = rows;
  classes_ = log_prior.size();
  values_.resize(rows_ * classes_);
  for (size_t label = 0; label < classes_; ++label) std::fill_n(of(label), rows, log_prior[label]);
}

std::vector<double> Scores::row(size_t at) const {
  std::vector<double> scores(classes_);
  for (size_t label = 0; label < classes_; ++label) scores[label] = of(label)[at];
  return scores;
}

void Scores::find_best(std::vector<int32_t>& best) const {
  best.assign(rows_, -1);
  std::vector<double> highest(rows_, -HUGE_VAL);
  for (size_t label = 0; label < classes_; ++label) {
    const double* scores = of(label);
    for (size_t at = 0; at < rows_; ++at) {
      best[at] +=
          (scores[at] > highest[at]) * (static_cast<int32_t>(label) - best[at]);  // no branch to mispredict
      highest[at] = std::max(highest[at], scores[at]);
    }
  }
}

void Scores::posterior(size_t at, int32_t best, std::span<double> probabilities) const {
  if (best < 0) return std::fill(probabilities.begin(), probabilities.end(), 0.0);
  // Taking the best score away first keeps exp from underflowing.
  double total = 0;
  for (size_t label = 0; label < classes_; ++label)
    total += probabilities[label] = std::exp(of(label)[at] - of(best)[at]);
  for (double& probability : probabilities) probability /= total;
}

void Scores::to_posteriors(std::span<const int32_t> best) {
  std::vector<double> probabilities(classes_);
  for (size_t at = 0; at < rows_; ++at) {
    posterior(at, best[at], probabilities);
    for (size_t label = 0; label < classes_; ++label) of(label)[at] = probabilities[label];
  }
}

}  // namespace nbayes
