#pragma once

#include "nbayes/model/model.h"
#include "nbayes/stats/kernel_density.h"

namespace nbayes {

class JsonValue;

/// A kernel density of one number column for each class.
struct Kernels : FittedPart {
  static constexpr std::string_view kKind = "kernels";
  static constexpr double kLeastBandwidth = 1e-150;

  size_t feature = 0;
  std::vector<WeightedValues> points;  // [class]
  std::vector<double> bandwidths;      // [class]

  std::string_view kind() const override { return kKind; }
  std::vector<size_t> features() const override { return {feature}; }
  void write(const Model& model, JsonWriter& json) const override;
  std::unique_ptr<Term> make_term(const Model& model) const override;

  static std::shared_ptr<const FittedPart> read(const JsonValue& json, const Model& model);
};

}  // namespace nbayes
