#include "nbayes/model/scores.h"

#include <algorithm>
#include <cmath>

namespace nbayes {

void Scores::resize(size_t rows, size_t classes) {
  rows_ = rows;
  classes_ = classes;
  values_.resize((rows + 1) * width());  // a spare row, for vectors of eight
}

void Scores::reset(size_t rows, std::span<const double> log_prior) {
  resize(rows, log_prior.size());
  std::fill(std::ranges::copy(log_prior, data()).out, data() + width(), -HUGE_VAL);
  for (size_t done = width(); done < values_.size(); done *= 2)
    std::copy_n(data(), std::min(done, values_.size() - done), data() + done);
}

void Scores::find_best(std::vector<int32_t>& best) const {
  best.resize(rows_);
  find_highest(values_.data(), width(), best);
}

void Scores::find_probabilities(std::span<const int32_t> best, Scores& probabilities) const {
  probabilities.resize(rows_, classes_);
  normalise_exps(values_.data(), width(), best, probabilities.data());
}

}  // namespace nbayes
