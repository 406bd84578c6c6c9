#include "nbayes/model/scorer.h"

#include <fmt/core.h>

#include <cmath>

#include "model/naive_terms.h"
#include "nbayes/io/error.h"

namespace nbayes {
namespace {

std::unique_ptr<Term> make_naive_term(const Model& model, size_t position) {
  switch (model.features[position].type) {
    case ColumnType::kGaussian:
      return make_gaussian_term(model, position);
    case ColumnType::kCategorical:
    case ColumnType::kBernoulli:
      return make_categorical_term(model, position);
    case ColumnType::kPoisson:
      return make_poisson_term(model, position);
    case ColumnType::kText:
      return make_text_term(model, position);
    default:
      throw Error(fmt::format("the model lacks what was fitted for column {}. Train it again.",
                              quote(model.features[position].name)));
  }
}

}  // namespace

Scorer::Scorer(const Model& model, const std::optional<Prior>& prior)
    : model_(model), prior_(prior.value_or(model.options.prior)) {
  model.check_has_rows();
  for (const double probability : model.class_probabilities(prior_))
    log_prior_.push_back(std::log(probability));

  // Terms stand in the order of their first features, which is the order in which they are explained.
  std::vector<std::vector<std::unique_ptr<Term>>> by_feature(model.features.size() + 1);
  std::vector<bool> covered(model.features.size());
  for (const auto& part : model.fitted) {
    size_t first = model.features.size();
    for (const size_t position : part->features()) {
      covered[position] = true;
      first = std::min(first, position);
    }
    by_feature[first].push_back(part->make_term(model));
  }
  std::vector<size_t> multinomial;
  for (size_t position = 0; position < model.features.size(); ++position) {
    if (covered[position] || !model.features[position].is_scored()) continue;
    if (model.features[position].type == ColumnType::kMultinomial) {
      multinomial.push_back(position);
    } else {
      by_feature[position].push_back(make_naive_term(model, position));
    }
  }
  auto shared = make_multinomial_terms(model, multinomial);
  for (size_t at = 0; at < shared.size(); ++at) by_feature[multinomial[at]].push_back(std::move(shared[at]));
  for (auto& terms : by_feature) std::move(terms.begin(), terms.end(), std::back_inserter(terms_));
}

void Scorer::score(const Evidence& evidence, Scores& scores) const {
  scores.reset(evidence.rows, log_prior_);
  for (const auto& term : terms_) term->add_scores(evidence, scores);
}

std::vector<Contribution> Scorer::itemize(const Evidence& evidence, size_t row, bool with_working) const {
  std::vector<Contribution> contributions;
  contributions.reserve(terms_.size());
  for (const auto& term : terms_) term->itemize(evidence, row, with_working, contributions);
  return contributions;
}

std::vector<Summary> Scorer::describe() const {
  std::vector<Summary> summaries;
  for (const auto& term : terms_) term->describe(summaries);
  return summaries;
}

}  // namespace nbayes
