#include <fmt/core.h>

#include <algorithm>

#include "nbayes/io/error.h"
#include "nbayes/io/json_reader.h"
#include "nbayes/model/kernel.h"
#include "nbayes/model/model_file.h"
#include "nbayes/model/tables.h"
#include "nbayes/model/weighted_part.h"

namespace nbayes {
namespace {

// The readers of the fitted parts, by their "kind". Each gets the model with all its features read.
using PartReader = std::shared_ptr<const FittedPart> (*)(const JsonValue&, const Model&);
const std::map<std::string_view, PartReader>& part_readers() {
  static const std::map<std::string_view, PartReader> readers = {
      {Kernels::kKind, Kernels::read},
      {Tables::kKind, Tables::read},
      {WeightedPart::kKind, WeightedPart::read},
  };
  return readers;
}

ModelOptions read_options(const JsonValue& json) {
  ModelOptions options;
  options.method = static_cast<Method>(json["method"].choice(kMethodNames));
  options.alpha = json["alpha"].count();
  options.variance = static_cast<Variance>(json["variance"].choice(kVarianceNames));
  options.prior.kind = static_cast<Prior::Kind>(json["prior"].choice(Prior::kNames));
  if (options.prior.kind == Prior::Kind::kGiven) {
    for (const JsonValue& entry : json["given_prior"].items()) {
      const std::vector<JsonValue> pair = entry.items(2);
      options.prior.given[std::string(pair[0].text())] = pair[1].count();
    }
  }
  options.missing = json["missing"].texts();
  if (const auto weight = json.find("weight")) options.weight = weight->text();
  if (const auto threshold = json.find("binarize")) options.binarize = threshold->number();
  options.text_model = static_cast<TextModel>(json["text_model"].choice(kTextModelNames));
  if (options.text_model == TextModel::kComplement && options.alpha == 0)
    json["alpha"].fail("must be positive for complement");
  options.ngrams = json["ngrams"].whole(1, ModelOptions::kMostNgrams);
  options.min_count = json["min_count"].count();
  options.max_words = json["max_words"].whole(0, UINT32_MAX);
  return options;
}

// Sums of fractional weights differ in their last digits.
void check_within_class(const JsonValue& json, double count, double class_count) {
  if (count > class_count * (1 + 1e-6)) json.fail("counts more rows than its class has");
}

Moments read_moments(const JsonValue& json, const Feature& feature, double class_count) {
  const double count = json["count"].count();
  check_within_class(json, count, class_count);
  if (count == 0) return {};
  const Moments moments = {count, json["mean"].number(), json["squares"].number(), json["min"].number(),
                           json["max"].number()};
  if (moments.squares < 0) json["squares"].fail("must not be negative");
  if (!(moments.min <= moments.mean && moments.mean <= moments.max))
    json["mean"].fail("must lie between min and max");
  if (std::max(-moments.min, moments.max) > kLargestNumber) json.fail("is beyond the limit of 1e145");
  if (moments.min < 0 && feature.number_rules({}).range != NumberRules::Range::kAny)
    json["min"].fail("must not be negative");
  return moments;
}

StringIndex read_levels(const std::vector<JsonValue>& names) {
  constexpr size_t kBatch = 256;
  StringIndex levels;
  levels.reserve(names.size());
  std::vector<TextKey> keys;
  std::array<int32_t, kBatch> earlier;
  for (size_t first = 0; first < names.size(); first += kBatch) {
    const std::span batch = std::span(names).subspan(first, std::min(kBatch, names.size() - first));
    keys.clear();
    for (const JsonValue& name : batch) keys.push_back(TextKey::of(name.text()));
    levels.find_short(keys, earlier.data());  // also brings their slots into the cache together
    for (size_t at = 0; at < batch.size(); ++at) {
      if (earlier[at] >= 0 || levels.add(keys[at], batch[at].text()) != static_cast<int32_t>(first + at))
        batch[at].fail("is there twice");
    }
  }
  return levels;
}

void read_counts(const JsonValue& json, const Model& model, Feature& feature) {
  const bool is_text = feature.type == ColumnType::kText;
  const JsonValue names = json[is_text ? "words" : "levels"];
  const std::vector<JsonValue> levels = names.items();
  feature.levels = read_levels(levels);
  if (const auto kind = json.find("level_kind"))
    feature.level_kind = static_cast<LevelKind>(kind->choice(kLevelKindNames));
  if (feature.type == ColumnType::kBernoulli && levels.size() > 2) names.fail("must have at most two items");
  const bool is_pair = feature.level_kind == LevelKind::kFlags || feature.level_kind == LevelKind::kThreshold;
  if (is_pair && (is_text || levels.size() > 2)) json["level_kind"].fail("does not fit the levels");
  if (feature.level_kind == LevelKind::kThreshold && (!model.options.binarize || levels.size() != 2)) {
    json["level_kind"].fail("needs two levels and options.binarize");
  }
  if (is_text) feature.documents = json["documents"].counts(model.classes.size());
  for (const JsonValue& of_class : json["counts"].items(model.classes.size())) {
    const size_t label = feature.counts.size();
    const std::vector<double>& counts = feature.counts.emplace_back(of_class.counts(levels.size()));
    double rows = is_text ? feature.documents[label] : 0;
    for (const double count : counts) {
      if (!is_text) rows += count;
      if (is_text && model.options.text_model == TextModel::kBernoulli)
        check_within_class(of_class, count, rows);
    }
    check_within_class(of_class, rows, model.class_counts[label]);
  }
}

Feature read_feature(const JsonValue& json, const Model& model) {
  Feature feature;
  feature.name = json["name"].text();
  feature.type = static_cast<ColumnType>(json["type"].choice(kColumnTypeNames));
  feature.reason = json["reason"].text();
  if (const auto chosen = json.find("chosen")) feature.chosen = chosen->flag();
  if (const auto percent = json.find("percent")) feature.percent = percent->flag();
  if (feature.has_numbers()) {
    for (const JsonValue& of_class : json["moments"].items(model.classes.size())) {
      feature.moments.push_back(read_moments(of_class, feature, model.class_counts[feature.moments.size()]));
    }
  } else if (feature.type != ColumnType::kIgnore) {
    read_counts(json, model, feature);
  }
  return feature;
}

void read_classes(const JsonValue& json, Model& model) {
  model.classes = json["classes"].texts();
  if (model.classes.size() > kMostClasses)
    json["classes"].fail(fmt::format("has more than the limit of {}", kMostClasses));
  if (std::adjacent_find(model.classes.begin(), model.classes.end(), std::greater_equal()) !=
      model.classes.end()) {
    json["classes"].fail("must be distinct and in byte order");
  }
  if (!model.classes.empty() && model.classes.front().empty())
    json["classes"].fail("must not have an empty name");
  model.class_counts = json["class_counts"].counts(model.classes.size());
  if (std::count(model.class_counts.begin(), model.class_counts.end(), 0) > 0)
    json["class_counts"].fail("must be positive");
}

}  // namespace

Model model_from_json(std::string_view text, const std::string& name) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first != std::string_view::npos && text[first] != '{' && text[first] != '[') {
    throw Error(fmt::format(
        "{} is not an nbayes model. The model comes before the data; `nbayes train` makes one.", name));
  }
  const JsonDocument document(text, name + " is not a usable model", "Restore the file or train it again.");
  const JsonValue json = document.root();
  if (json["format"].text() != "nbayes-model") json["format"].fail("must be \"nbayes-model\"");
  if (const size_t version = json["version"].whole(1, UINT32_MAX); version > 1) {
    throw Error(fmt::format(
        "{} has format version {}, from a newer nbayes; this one reads version 1. Upgrade nbayes.", name,
        version));
  }
  Model model;
  model.options = read_options(json["options"]);
  model.target = json["target"].text();
  read_classes(json, model);
  const std::vector<JsonValue> columns = json["columns"].items();
  if (columns.size() > kMostColumns)
    json["columns"].fail(fmt::format("has more than the limit of {}", kMostColumns));
  model.target_position = json["target_position"].whole(0, columns.size());
  StringIndex names;
  names.add(model.target);
  for (const JsonValue& column : columns) {
    const Feature& feature = model.features.emplace_back(read_feature(column, model));
    if (names.add(feature.name) != static_cast<int32_t>(model.features.size()))
      column["name"].fail("is there twice");
  }
  const auto fitted = json.find("fitted");
  for (const JsonValue& part : fitted ? fitted->items() : std::vector<JsonValue>()) {
    const auto reader = part_readers().find(part["kind"].text());
    if (reader == part_readers().end()) part["kind"].fail("is not known to this version of nbayes");
    model.fitted.push_back(reader->second(part, model));
  }
  return model;
}

Model load_model(const Input& input) {
  return model_from_json(input.read_all(kMostModelBytes), input.name());
}

}  // namespace nbayes
