#include "nbayes/learn/term_fit.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "nbayes/stats/float_math.h"

namespace nbayes {
namespace {

constexpr double kWordPull = 8;
constexpr size_t kFirstViewFamily = 1;
constexpr size_t kFirstTextFamily = 4;
constexpr size_t kLeastRows = 64;
constexpr size_t kMostMargins = 24 << 20;  // floats held during a fit

}  // namespace

void count_rows(const WeightedSum& model, const CodedRows& rows, WeightedTerm& term) {
  const size_t classes = model.classes();
  term.counts.resize(term.grid.cells() * classes);
  model.for_each_cell(term, rows.columns, [&](size_t row, size_t cell) {
    term.counts[cell * classes + rows.labels[row]] += rows.weights[row];
  });
}

TermFitter::TermFitter(WeightedSum& model, const CodedRows& sample, std::span<const double> class_rows)
    : model_(model), sample_(sample) {
  const double all_rows = std::accumulate(class_rows.begin(), class_rows.end(), 0.0);
  std::vector<float> priors;
  for (const double rows : class_rows) priors.push_back(std::max(rows / all_rows, 1e-30));
  take_logs(priors);
  log_priors_.assign(priors.begin(), priors.end());
  // A row of weight 3 is three rows, of which one is left out.
  left_out_ =
      std::min(1.0, std::accumulate(sample.weights.begin(), sample.weights.end(), 0.0) / sample.size());
}

TermFitter::Tables TermFitter::tables_of(const WeightedTerm& term) const {
  return {term_ratio(term.grid, term.counts, model_.classes()).logs(),
          term_ratio(term.grid, term.counts, model_.classes(), left_out_).logs()};
}

std::vector<float> TermFitter::scores() const {
  const size_t classes = model_.classes();
  std::vector<float> scores(sample_.size() * classes);
  for (size_t start = 0; start < scores.size(); start += classes) {
    for (size_t label = 0; label < classes; ++label)
      scores[start + label] = log_priors_[label] + model_.biases[label];
  }
  for (const WeightedTerm& term : model_.terms) {
    if (term.weight == 0 && term.word_weights.empty()) continue;
    const Tables tables = tables_of(term);
    model_.for_each_cell(term, sample_.columns, [&](size_t row, size_t cell) {
      const auto weight = static_cast<float>(term.weight_of(cell));
      const size_t own = sample_.labels[row];
      float* score = &scores[row * classes];
      const float own_score = score[own] + weight * tables.as_own[cell * classes + own];
      for (size_t label = 0; label < classes; ++label)
        score[label] += weight * tables.as_rival[cell * classes + label];
      score[own] = own_score;
    });
  }
  return scores;
}

// A text column is a family: a weight for each common word, and a last one for all the others.
void TermFitter::add_word_weights(WeightedTerm& term, std::vector<Weight>& weights) const {
  const size_t column = term.grid.axes()[0].column;
  const size_t family = kFirstTextFamily + column;
  const size_t classes = model_.classes();
  const size_t first = weights.size();
  for (double& weight : term.word_weights) weights.push_back({{}, &weight, kWordPull, family});
  weights.push_back({{std::vector<float>(contests_.size())}, &term.weight, kWordPull, family});
  const Tables tables = tables_of(term);
  for (size_t at = 0; at < contests_.size(); ++at) {
    const size_t i = at % contests_.rows.size();
    for (const size_t word : sample_.columns[column].words(contests_.rows[i])) {
      const float margin = tables.as_rival[word * classes + contests_.rivals[at]] -
                           tables.as_own[word * classes + contests_.labels[i]];
      if (word < term.word_weights.size()) {
        weights[first + word].margins.values.push_back(margin);
        weights[first + word].margins.at.push_back(at);
      } else {
        weights.back().margins.values[at] += margin;
      }
    }
  }
}

void TermFitter::fit(size_t most_rows, double tolerance) {
  size_t singles = 0;
  size_t margins_per_contest = model_.terms.size() + 1;
  for (const WeightedTerm& term : model_.terms) {
    singles += term.grid.axes().size() == 1 ? 1 : 0;
    if (!model_.is_text(term)) continue;
    margins_per_contest += 3 * sample_.columns[term.grid.axes()[0].column].codes.size() / sample_.size();
  }
  most_rows =
      std::min(most_rows, kMostMargins / margins_per_contest / Contests::rivals_among(model_.classes()));
  contests_ = Contests::draw(scores(), sample_.labels, sample_.weights, std::max(most_rows, kLeastRows));

  // The more terms share the evidence, the smaller each weight is, and so is a plausible difference.
  const double single_pull = 2 * std::sqrt(singles);
  std::vector<Weight> weights;
  std::vector<size_t> weight_of_term;
  std::vector<uint32_t> cells;
  for (WeightedTerm& term : model_.terms) {
    if (model_.is_text(term)) {
      add_word_weights(term, weights);
    } else {
      const Tables tables = tables_of(term);
      const bool single = term.grid.axes().size() == 1;
      term.grid.locate(sample_.columns, cells);
      weights.push_back({contests_.margins(cells, tables.as_rival, tables.as_own, model_.classes()),
                         &term.weight, single ? single_pull : kJointPull,
                         single ? kFirstViewFamily + static_cast<size_t>(term.view) : Weight::kNoFamily});
    }
    weight_of_term.push_back(weights.size() - 1);
  }
  fit_ = fit_weights(contests_, log_priors_, weights, model_.biases, tolerance);
  influences_.clear();
  for (const size_t i : weight_of_term) {
    influences_.push_back(std::abs(*weights[i].value) *
                          std::sqrt(weights[i].margins.dot_squares(fit_.curvatures)));
  }
}

double TermFitter::gain(const Grid& grid) const {
  const size_t classes = model_.classes();
  std::vector<uint32_t> cells;
  grid.locate(sample_.columns, cells);
  WeightedTerm term{.grid = grid, .counts = std::vector<double>((grid.cells() + 1) * classes)};
  for (size_t row = 0; row < cells.size(); ++row) {
    term.counts[cells[row] * classes + sample_.labels[row]] += sample_.weights[row];
  }
  const Tables tables = tables_of(term);
  return fit_.gain(contests_.margins(cells, tables.as_rival, tables.as_own, classes), kJointPull);
}

}  // namespace nbayes
