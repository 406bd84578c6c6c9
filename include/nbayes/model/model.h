#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "nbayes/schema/column.h"
#include "nbayes/stats/column_statistics.h"

namespace nbayes {

class JsonWriter;
class Term;
struct Model;

inline constexpr size_t kMostClasses = 10'000;
/// The bound on a model's size: its counts, levels and moments together.
inline constexpr size_t kMostModelValues = 25'000'000;

enum class Method { kNaive, kTan, kNetwork, kWeighted };
inline constexpr auto kMethodNames = std::to_array<std::string_view>({"naive", "tan", "network", "weighted"});

inline std::string_view name_of(Method method) { return kMethodNames.at(static_cast<size_t>(method)); }

enum class TextModel { kMultinomial, kBernoulli, kComplement };
inline constexpr auto kTextModelNames =
    std::to_array<std::string_view>({"multinomial", "bernoulli", "complement"});

enum class Variance { kSample, kPopulation };
inline constexpr auto kVarianceNames = std::to_array<std::string_view>({"sample", "population"});

/// How P(class) is found.
struct Prior {
  enum class Kind { kCounts, kLaplace, kUniform, kGiven };
  static constexpr auto kNames = std::to_array<std::string_view>({"counts", "laplace", "uniform", "given"});

  Kind kind = Kind::kCounts;
  std::map<std::string, double> given;  // by class; scaled to sum to 1

  bool operator==(const Prior&) const = default;
};

/// The settings that are saved with a model.
struct ModelOptions {
  static constexpr size_t kMostNgrams = 5;

  Method method = Method::kNaive;
  double alpha = 1;
  Variance variance = Variance::kSample;
  Prior prior;
  std::vector<std::string> missing;
  std::string weight;  // the column of row weights, if any
  std::optional<double> binarize;
  TextModel text_model = TextModel::kMultinomial;
  size_t ngrams = 1;
  double min_count = 0;
  size_t max_words = 0;  // 0 for all
};

/// A column and what was counted in it.
struct Feature : Column, ColumnStatistics {
  /// False for an ignored, empty or constant column.
  bool is_scored() const;

  /// Whether the column has had no value but NA and the like, so that its type is still open.
  bool is_untyped() const;
};

/// Something learned beyond the features' own statistics, such as bins, a tree or weights.
/// It scores its features in place of their naive terms, and it cannot be merged.
class FittedPart {
 public:
  virtual ~FittedPart() = default;

  /// Its "kind" in the model file, and its name in the list of readers there.
  virtual std::string_view kind() const = 0;
  /// Positions in Model::features.
  virtual std::vector<size_t> features() const = 0;
  /// Writes its members into the object that is open.
  virtual void write(const Model& model, JsonWriter& json) const = 0;
  /// The term may refer to `model` and to this part.
  virtual std::unique_ptr<Term> make_term(const Model& model) const = 0;
};

/// What training learned: counts and moments, from which a Scorer derives probabilities.
struct Model {
  ModelOptions options;
  std::string target;
  std::vector<std::string> classes;  // in byte order
  std::vector<double> class_counts;
  std::vector<Feature> features;  // every column but the target and the weights, with levels in byte order
  size_t target_position = 0;     // how many features stood before the target
  std::vector<std::shared_ptr<const FittedPart>> fitted;

  double rows() const;
  std::vector<std::string> feature_names() const;
  std::optional<size_t> find_class(std::string_view label) const;

  /// Throws if this is a part with no rows, which is good only for merging.
  void check_has_rows() const;

  /// P(class) under `prior`.
  std::vector<double> class_probabilities(const Prior& prior) const;

  /// Adds the counts of `other`, which has the same features. Classes and levels are joined; call `tidy`
  /// after the last.
  void add(const Model& other);

  /// Sorts classes and levels, drops those with no count, and gives every table its full size.
  void tidy();
};

/// Throws if a model would hold `values` counts, naming the column that is most to blame.
void check_model_size(size_t values, const std::string& largest_column);

}  // namespace nbayes
