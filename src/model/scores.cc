#include "nbayes/model/scores.h"

#include <algorithm>
#include <cmath>

namespace nbayes {

void Scores::reset(size_t rows, std::span<const double> log_prior) {
  rows_ = rows;
  classes_ = log_prior.size();
  values_.resize(std::max<size_t>(rows, 1) * width());
  std::fill(std::ranges::copy(log_prior, data()).out, data() + width(), -HUGE_VAL);
  for (size_t done = width(); done < values_.size(); done *= 2)
    std::copy_n(data(), std::min(done, values_.size() - done), data() + done);
}

void Scores::find_best(std::vector<int32_t>& best) const {
  best.resize(rows_);
  find_highest(values_.data(), width(), best);
}

void Scores::posterior(size_t at, int32_t best, std::span<double> probabilities) const {
  if (best < 0) return std::fill(probabilities.begin(), probabilities.end(), 0.0);
  // Taking the best score away first keeps exp from underflowing.
  const std::span<const double> scores = row(at);
  double total = 0;
  for (size_t label = 0; label < classes_; ++label)
    total += probabilities[label] = std::exp(scores[label] - scores[best]);
  for (double& probability : probabilities) probability /= total;
}

}  // namespace nbayes
