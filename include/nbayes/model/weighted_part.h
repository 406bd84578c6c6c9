#pragma once

#include "nbayes/model/model.h"
#include "nbayes/model/weighted_term.h"

namespace nbayes {

class JsonValue;

/// What `--method weighted` adds to a model.
class WeightedPart : public FittedPart {
 public:
  static constexpr std::string_view kKind = "weighted";

  explicit WeightedPart(WeightedSum sum) : sum_(std::move(sum)) {}

  /// Checks everything that scoring relies on.
  static std::shared_ptr<const FittedPart> read(const JsonValue& json, const Model& model);

  const WeightedSum& sum() const { return sum_; }

  std::string_view kind() const override { return kKind; }
  std::vector<size_t> features() const override;
  void write(const Model& model, JsonWriter& json) const override;
  std::unique_ptr<Term> make_term(const Model& model) const override;

 private:
  WeightedSum sum_;
};

}  // namespace nbayes
