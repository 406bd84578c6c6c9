#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "nbayes/io/json_reader.h"
#include "nbayes/io/json_writer.h"
#include "nbayes/model/weighted_part.h"

namespace nbayes {
namespace {

using Layout = JsonWriter::Layout;

constexpr size_t kMostAxes = 8;
constexpr double kLargestWeight = 1e6;
constexpr double kLargestCount = 1e27;  // so that a table's sum fits in a float

void write_coding(const Coding& coding, const Feature& feature, JsonWriter& json) {
  json.object(Layout::kLines).key("name").text(feature.name);
  if (coding.kind == Coding::Kind::kNumbers) {
    json.key("cuts").numbers(coding.cuts);
    if (coding.usual) json.key("usual").number(*coding.usual);
  } else {
    json.key("levels").array(Layout::kWrapped);
    for (const uint32_t level : coding.levels) json.text(feature.levels[level]);
    json.end();
  }
  json.key("missing").flag(coding.has_missing).end();
}

// One class's counts. Most cells of a large term are empty, so -n stands for n zeros.
std::vector<double> packed_counts(const WeightedTerm& term, size_t label, size_t classes) {
  std::vector<double> packed;
  for (size_t at = label; at < term.counts.size(); at += classes) {
    if (term.counts[at] > 0 || packed.empty() || packed.back() > 0) {
      packed.push_back(term.counts[at]);
    } else {
      packed.back() = std::min(packed.back(), -1.0) - 1;
    }
  }
  return packed;
}

void write_term(const WeightedTerm& term, const WeightedSum& sum, const Model& model, JsonWriter& json) {
  json.object(Layout::kLines).key("axes").array(Layout::kLines);
  for (const Axis& axis : term.grid.axes()) {
    json.object().key("column").text(model.features[sum.codings[axis.column].feature].name);
    json.key("groups").number(axis.groups).key("blur").number(axis.blur);
    if (!axis.splits.empty())
      json.key("splits").numbers(std::vector<double>(axis.splits.begin(), axis.splits.end()));
    json.end();
  }
  json.end().key("weight").number(term.weight);
  if (!term.word_weights.empty()) json.key("word_weights").numbers(term.word_weights);
  json.key("counts").array(Layout::kLines);
  for (size_t label = 0; label < sum.classes(); ++label)
    json.numbers(packed_counts(term, label, sum.classes()));
  json.end().end();
}

class Reader {
 public:
  explicit Reader(const Model& model) : model_(model) {
    for (const Feature& feature : model.features) features_.add(feature.name);
  }

  WeightedSum read(const JsonValue& json) {
    if (model_.classes.empty()) json.fail("needs classes");
    sum_.biases = read_weights(json["biases"], model_.classes.size());
    for (const JsonValue& column : json["columns"].items()) sum_.codings.push_back(read_coding(column));
    for (const JsonValue& term : json["terms"].items()) sum_.terms.push_back(read_term(term));
    return std::move(sum_);
  }

 private:
  static double read_weight(const JsonValue& json) {
    if (std::abs(json.number()) > kLargestWeight) json.fail("is beyond the limit of a million");
    return json.number();
  }

  static std::vector<double> read_weights(const JsonValue& json, std::optional<size_t> size = {}) {
    std::vector<double> weights;
    for (const JsonValue& item : json.items(size)) weights.push_back(read_weight(item));
    return weights;
  }

  static void read_levels(const JsonValue& json, const Feature& feature, Coding& coding) {
    std::vector<uint32_t> levels;
    for (const JsonValue& item : json.items()) {
      const int32_t level = feature.levels.find(item.text());
      if (level < 0) item.fail("is not among the column's own");
      levels.push_back(level);
    }
    coding.kind = feature.type == ColumnType::kText ? Coding::Kind::kWords : Coding::Kind::kLevels;
    coding.set_levels(std::move(levels), feature.levels.size());
    const size_t distinct =
        std::ranges::count_if(coding.step_of_level, [](int32_t step) { return step >= 0; });
    if (distinct == 0 || distinct < coding.steps) json.fail("must be one or more distinct levels");
  }

  Coding read_coding(const JsonValue& json) {
    const int32_t at = features_.find(json["name"].text());
    if (at < 0 || !model_.features[at].is_scored()) json["name"].fail("is not a column that the model uses");
    if (columns_.add(json["name"].text()) != std::ssize(sum_.codings)) json["name"].fail("is there twice");
    Coding coding;
    coding.feature = at;
    coding.has_missing = json["missing"].flag();
    if (!model_.features[at].has_numbers()) {
      read_levels(json["levels"], model_.features[at], coding);
      return coding;
    }
    coding.kind = Coding::Kind::kNumbers;
    coding.cuts = json["cuts"].numbers();
    if (std::ranges::adjacent_find(coding.cuts, std::greater_equal()) != coding.cuts.end())
      json["cuts"].fail("must rise");
    coding.steps = coding.cuts.size() + 1;
    if (const auto usual = json.find("usual")) coding.usual = usual->number();
    return coding;
  }

  Axis read_axis(const JsonValue& json, bool alone) {
    const int32_t column = columns_.find(json["column"].text());
    if (column < 0) json["column"].fail("is not among the weighted columns");
    const Coding& coding = sum_.codings[column];
    const bool is_text = coding.kind == Coding::Kind::kWords;
    if (is_text && !alone) json["column"].fail("is text, which has a term to itself");
    Axis axis{static_cast<uint32_t>(column),
              static_cast<uint32_t>(json["groups"].whole(alone ? coding.steps : 1, coding.steps)),
              json["blur"].count()};
    if (axis.blur >= 1) json["blur"].fail("must be below 1");
    if (const auto splits = json.find("splits")) {
      for (const JsonValue& split : splits->items(axis.groups - 1)) {
        axis.splits.push_back(
            split.whole(axis.splits.empty() ? 1 : axis.splits.back() + 1, coding.steps - 1));
      }
    }
    values_ += coding.steps;
    return axis;
  }

  void read_counts(const JsonValue& json, size_t label, WeightedTerm& term) const {
    double cell = 0;
    for (const double count : json.numbers()) {
      if (count > kLargestCount || (count < 0 && count != std::floor(count))) json.fail("must hold counts");
      if (count > 0 && cell < term.grid.cells())
        term.counts[static_cast<size_t>(cell) * sum_.classes() + label] = count;
      cell += count < 0 ? -count : 1;
    }
    if (cell != term.grid.cells()) json.fail(fmt::format("must cover {} cells", term.grid.cells()));
  }

  WeightedTerm read_term(const JsonValue& json) {
    const std::vector<JsonValue> items = json["axes"].items();
    if (items.empty() || items.size() > kMostAxes)
      json["axes"].fail(fmt::format("must have 1 to {} items", kMostAxes));
    std::vector<Axis> axes;
    double entries = sum_.classes();
    for (const JsonValue& item : items) {
      const Axis& axis = axes.emplace_back(read_axis(item, items.size() == 1));
      entries *= axis.states(sum_.codings[axis.column]);
    }
    values_ += entries;
    if (values_ > kMostValues)
      json.fail(fmt::format("takes the terms past the limit of {} counts", kMostValues));
    WeightedTerm term{.grid = Grid(axes, sum_.codings),
                      .counts = std::vector<double>(entries),
                      .weight = read_weight(json["weight"])};
    if (const auto weights = json.find("word_weights")) {
      term.word_weights = read_weights(*weights);
      if (!sum_.is_text(term) || term.word_weights.size() > axes[0].groups)
        weights->fail("has more items than there are words");
    }
    const std::vector<JsonValue> counts = json["counts"].items(sum_.classes());
    for (size_t label = 0; label < counts.size(); ++label) read_counts(counts[label], label, term);
    return term;
  }

  static constexpr size_t kMostValues = 2 * kMostModelValues;

  const Model& model_;
  StringIndex features_;
  StringIndex columns_;
  WeightedSum sum_;
  double values_ = 0;
};

}  // namespace

std::shared_ptr<const FittedPart> WeightedPart::read(const JsonValue& json, const Model& model) {
  return std::make_shared<WeightedPart>(Reader(model).read(json));
}

std::vector<size_t> WeightedPart::features() const {
  std::vector<size_t> features(sum_.codings.size());
  std::ranges::transform(sum_.codings, features.begin(), &Coding::feature);
  return features;
}

void WeightedPart::write(const Model& model, JsonWriter& json) const {
  json.key("biases").numbers(sum_.biases).key("columns").array(Layout::kLines);
  for (const Coding& coding : sum_.codings) write_coding(coding, model.features[coding.feature], json);
  json.end().key("terms").array(Layout::kLines);
  for (const WeightedTerm& term : sum_.terms) write_term(term, sum_, model, json);
  json.end();
}

}  // namespace nbayes
