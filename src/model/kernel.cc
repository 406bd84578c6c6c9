#include "nbayes/model/kernel.h"

#include <fmt/core.h>

#include <cmath>

#include "model/fitted_columns.h"
#include "model/naive_terms.h"
#include "nbayes/io/json_writer.h"

namespace nbayes {
namespace {

// p(x | c) is the mean of normal densities, one around each of the class's values.
class KernelTerm : public NumberTerm {
 public:
  KernelTerm(const Model& model, const Kernels& kernels)
      : NumberTerm(model, kernels.feature), kernels_(kernels) {
    for (size_t label = 0; label < classes_; ++label)
      densities_.emplace_back(kernels.points[label], kernels.bandwidths[label]);
  }

  void describe(std::vector<Summary>& out) const override {
    Summary& summary = add_summary(out, Summary::Kind::kParameters, {"count", "median", "bandwidth"});
    for (size_t label = 0; label < classes_; ++label) {
      summary.values[label] = {feature_.moments[label].count, kernels_.points[label].quantile(0.5),
                               kernels_.bandwidths[label]};
    }
    summary.density = [this](size_t label, double x) { return std::exp(log_likelihood(label, x)); };
  }

 private:
  double log_likelihood(size_t label, double x) const override { return densities_[label].log_at(x); }
  bool is_density() const override { return true; }

  std::string working(size_t label, double x) const override {
    return fmt::format("Σ N({:g}; μ = xᵢ, σ = {:.4g}) / {:.10g}", x, kernels_.bandwidths[label],
                       kernels_.points[label].total());
  }

  const Kernels& kernels_;
  std::vector<KernelDensity> densities_;
};

WeightedValues read_points(const JsonValue& json) {
  WeightedValues points{json["values"].numbers(), {}};
  const std::vector<double>& values = points.values;
  if (values.empty() || !std::ranges::is_sorted(values)) json["values"].fail("must ascend and not be empty");
  if (std::max(-values.front(), values.back()) > kLargestNumber)
    json["values"].fail("is beyond the limit of 1e145");
  points.weights = json["counts"].counts(values.size());
  if (std::ranges::count(points.weights, 0) > 0) json["counts"].fail("must be positive");
  return points;
}

}  // namespace

std::unique_ptr<Term> Kernels::make_term(const Model& model) const {
  return std::make_unique<KernelTerm>(model, *this);
}

void Kernels::write(const Model& model, JsonWriter& json) const {
  json.key("name").text(model.features[feature].name).key("column").number(feature);
  json.key("classes").array(JsonWriter::Layout::kLines);
  for (size_t label = 0; label < points.size(); ++label) {
    json.object(JsonWriter::Layout::kLines).key("bandwidth").number(bandwidths[label]);
    json.key("values").numbers(points[label].values).key("counts").numbers(points[label].weights).end();
  }
  json.end();
}

std::shared_ptr<const FittedPart> Kernels::read(const JsonValue& json, const Model& model) {
  auto kernels = std::make_shared<Kernels>();
  kernels->feature = read_fitted_column(json["column"], model, {ColumnType::kKernel});
  for (const JsonValue& of_class : json["classes"].items(model.classes.size())) {
    kernels->points.push_back(read_points(of_class));
    const double bandwidth = kernels->bandwidths.emplace_back(of_class["bandwidth"].number());
    if (bandwidth < kLeastBandwidth || bandwidth > 1 / kLeastBandwidth)
      of_class["bandwidth"].fail("must be from 1e-150 to 1e150");
  }
  return kernels;
}

}  // namespace nbayes
