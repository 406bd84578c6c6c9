#include <fmt/core.h>

#include <cmath>

#include "model/naive_terms.h"

namespace nbayes {
namespace {

// P(x | c) = rate^x e^-rate / x!, with rate = (the class's sum + alpha) / its count.
// The alpha keeps a class that has only shown zeros from being ruled out by a single event.
class PoissonTerm : public NumberTerm {
 public:
  PoissonTerm(const Model& model, size_t position) : NumberTerm(model, position) {
    const Moments overall = feature_.overall_moments();
    for (const Moments& own : feature_.moments) {
      const Moments& used = own.count > 0 ? own : overall;
      rates_.push_back(std::min((used.sum() + options_.alpha) / used.count, 1e150));
    }
  }

  void describe(std::vector<Summary>& out) const override {
    Summary& summary = add_summary(out, Summary::Kind::kParameters, {"count", "rate"});
    for (size_t label = 0; label < classes_; ++label)
      summary.values[label] = {feature_.moments[label].count, rates_[label]};
    summary.density = [this](size_t label, double x) {
      return x < -0.5 ? 0 : std::exp(log_likelihood(label, std::round(x)));
    };
  }

 private:
  double log_likelihood(size_t label, double x) const override {
    int sign = 0;  // lgamma itself writes to a global
    return (x == 0 ? 0 : x * std::log(rates_[label])) - rates_[label] - lgamma_r(x + 1, &sign);
  }

  std::string working(size_t label, double x) const override {
    return fmt::format("{0:.4g}^{1:g} · e^−{0:.4g} / {1:g}!", rates_[label], x);
  }

  std::vector<double> rates_;
};

}  // namespace

std::unique_ptr<Term> make_poisson_term(const Model& model, size_t position) {
  return std::make_unique<PoissonTerm>(model, position);
}

}  // namespace nbayes
