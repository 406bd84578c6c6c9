#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "model/naive_terms.h"

namespace nbayes {
namespace {

// p(x | c) is the normal density with the class's mean and variance.
class GaussianTerm : public NumberTerm {
 public:
  GaussianTerm(const Model& model, size_t position) : NumberTerm(model, position) {
    const bool sample = options_.variance == Variance::kSample;
    const Moments overall = feature_.overall_moments();
    for (const Moments& own : feature_.moments)
      normals_.emplace_back(own.count > 0 ? own.mean : overall.mean, own.variance_within(overall, sample));
    together_ = ClassNormals(normals_);
  }

  void add_scores(const Evidence& evidence, Scores& scores) const override {
    together_.add_to(evidence.columns[position_].numbers, scores.data());
  }

  void describe(std::vector<Summary>& out) const override {
    Summary& summary = add_summary(out, Summary::Kind::kParameters, {"count", "mean", "deviation"});
    for (size_t label = 0; label < classes_; ++label) {
      summary.values[label] = {feature_.moments[label].count, normals_[label].mean,
                               std::sqrt(normals_[label].variance)};
    }
    summary.density = [this](size_t label, double x) { return std::exp(normals_[label].at(x)); };
  }

 private:
  double log_likelihood(size_t label, double x) const override { return normals_[label].at(x); }
  bool is_density() const override { return true; }

  std::string working(size_t label, double x) const override {
    const double mean = normals_[label].mean;
    const double deviation = std::sqrt(normals_[label].variance);
    // The mean needs more digits the further it is from 0, measured in deviations.
    const int digits = static_cast<int>(std::clamp(4 + std::log10(std::abs(mean) / deviation), 4.0, 17.0));
    return fmt::format(
        "N({0}; μ = {1:.{2}g}, σ = {3:.4g}) = exp(−({0} {4} {5:.{2}g})² / (2 · {3:.4g}²)) / ({3:.4g} · "
        "√(2π))",
        x, mean, digits, deviation, mean < 0 ? "+" : "−", std::abs(mean));
  }

  std::vector<LogNormal> normals_;
  ClassNormals together_;
};

}  // namespace

std::unique_ptr<Term> make_gaussian_term(const Model& model, size_t position) {
  return std::make_unique<GaussianTerm>(model, position);
}

}  // namespace nbayes
