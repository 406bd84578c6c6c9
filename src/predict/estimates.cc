#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "nbayes/predict/findings.h"

namespace nbayes {
namespace {

// With a Dirichlet(alpha) prior over k outcomes, one outcome's share has the posterior Beta(a, b), where
// a = count + alpha and b = the other counts + (k - 1) alpha. Its mean is the smoothed probability.
Estimate of_share(double count, double total, double alpha, size_t outcomes) {
  const double a = count + alpha;
  const double b = total - count + alpha * static_cast<double>(outcomes - 1);
  const double mean = a / (a + b);
  return {count,
          total,
          total > 0 ? std::optional(count / total) : std::nullopt,
          fmt::format("Beta({:.10g}, {:.10g})", a, b),
          mean,
          std::sqrt(mean * (1 - mean) / (a + b + 1))};
}

// With the prior rate^(alpha - 1), a Poisson rate has the posterior Gamma(sum + alpha, n).
std::optional<Estimate> of_rate(const Moments& own, double alpha) {
  if (own.count == 0) return std::nullopt;
  const double shape = own.sum() + alpha;
  return Estimate{own.sum(),         own.count,
                  own.mean,          fmt::format("Gamma({:.10g}, {:.10g})", shape, own.count),
                  shape / own.count, std::sqrt(shape) / own.count};
}

// With the prior 1 / variance, a normal mean has Student's t as its posterior, with n - 1 degrees of freedom
// and the scale s / sqrt(n). Its deviation is finite from four rows on.
std::optional<Estimate> of_mean(const Moments& own) {
  if (own.count <= 2 || !own.has_spread()) return std::nullopt;
  const double deviation = own.count > 3 ? std::sqrt(own.squares / own.count / (own.count - 3)) : HUGE_VAL;
  return Estimate{std::nullopt, own.count, own.mean, fmt::format("Student t({:.10g})", own.count - 1),
                  own.mean,     deviation};
}

}  // namespace

double prior_strength(const Model& model) { return model.options.alpha > 0 ? model.options.alpha : 1; }

Estimate estimate_prior(const Model& model, size_t label) {
  return of_share(model.class_counts[label], model.rows(), prior_strength(model), model.classes.size());
}

std::vector<std::optional<Estimate>> estimate_items(const Model& model, const Summary& summary,
                                                    size_t label) {
  std::vector<std::optional<Estimate>> estimates(summary.items.size());
  if (summary.features.empty()) return estimates;
  const Feature& feature = model.features[summary.features.front()];
  const double alpha = prior_strength(model);
  if (summary.kind == Summary::Kind::kParameters) {
    for (size_t item = 0; item < estimates.size() && summary.density; ++item) {
      if (summary.items[item] == "mean") estimates[item] = of_mean(feature.moments[label]);
      if (summary.items[item] == "rate") estimates[item] = of_rate(feature.moments[label], alpha);
    }
    return estimates;
  }
  // Under the Bernoulli model each word is a coin of its own, tossed once for each text.
  const bool is_coin = feature.type == ColumnType::kText && model.options.text_model == TextModel::kBernoulli;
  const std::vector<double>& counts = summary.counts[label];
  const double total =
      is_coin ? feature.documents[label] : std::accumulate(counts.begin(), counts.end(), 0.0);
  for (size_t item = 0; item < counts.size(); ++item)
    estimates[item] = of_share(counts[item], total, alpha, is_coin ? 2 : counts.size());
  return estimates;
}

}  // namespace nbayes
