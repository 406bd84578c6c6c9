#include "nbayes/io/error.h"
#include "nbayes/io/json_writer.h"
#include "nbayes/model/model_file.h"

namespace nbayes {
namespace {

using Layout = JsonWriter::Layout;

template <class Enum, size_t kCount>
std::string_view name_in(const std::array<std::string_view, kCount>& names, Enum value) {
  return names.at(static_cast<size_t>(value));
}

void write_options(const ModelOptions& options, JsonWriter& json) {
  json.key("method").text(name_in(kMethodNames, options.method));
  json.key("alpha").number(options.alpha);
  json.key("variance").text(name_in(kVarianceNames, options.variance));
  json.key("prior").text(name_in(Prior::kNames, options.prior.kind));
  if (options.prior.kind == Prior::Kind::kGiven) {
    json.key("given_prior").array(Layout::kWrapped);
    for (const auto& [label, share] : options.prior.given) json.array().text(label).number(share).end();
    json.end();
  }
  json.key("missing").texts(options.missing);
  if (!options.weight.empty()) json.key("weight").text(options.weight);
  if (options.binarize) json.key("binarize").number(*options.binarize);
  json.key("text_model").text(name_in(kTextModelNames, options.text_model));
  json.key("ngrams").number(options.ngrams);
  json.key("min_count").number(options.min_count);
  json.key("max_words").number(options.max_words);
}

void write_feature(const Feature& feature, JsonWriter& json) {
  json.object(Layout::kLines).key("name").text(feature.name).key("type").text(name_of(feature.type));
  json.key("reason").text(feature.reason);
  if (feature.chosen) json.key("chosen").flag(true);
  if (feature.percent) json.key("percent").flag(true);
  if (feature.has_numbers()) {
    json.key("moments").array(Layout::kLines);
    for (const Moments& moments : feature.moments) {
      json.object().key("count").number(moments.count);
      if (moments.count > 0) {
        json.key("mean").number(moments.mean).key("squares").number(moments.squares);
        json.key("min").number(moments.min + 0.0).key("max").number(moments.max + 0.0);
      }
      json.end();
    }
    json.end();
  } else if (feature.type != ColumnType::kIgnore) {
    if (feature.level_kind != LevelKind::kWords)
      json.key("level_kind").text(name_in(kLevelKindNames, feature.level_kind));
    if (feature.type == ColumnType::kText) json.key("documents").numbers(feature.documents);
    json.key(feature.type == ColumnType::kText ? "words" : "levels").array(Layout::kWrapped);
    for (size_t level = 0; level < feature.levels.size(); ++level) json.text(feature.levels[level]);
    json.end().key("counts").array(Layout::kLines);
    for (const std::vector<double>& of_class : feature.counts) json.numbers(of_class);
    json.end();
  }
  json.end();
}

}  // namespace

std::string options_to_json(const ModelOptions& options) {
  std::string text;
  JsonWriter json(text);
  write_options(options, json.object(Layout::kLines));
  json.end();
  return text;
}

std::string model_to_json(const Model& model) {
  std::string text;
  JsonWriter json(text);
  json.object(Layout::kLines).key("format").text("nbayes-model").key("version").number(1);
  write_options(model.options, json.key("options").object(Layout::kLines));
  json.end().key("target").text(model.target).key("target_position").number(model.target_position);
  json.key("classes").texts(model.classes).key("class_counts").numbers(model.class_counts);
  json.key("columns").array(Layout::kLines);
  for (const Feature& feature : model.features) write_feature(feature, json);
  json.end();
  if (!model.fitted.empty()) {
    json.key("fitted").array(Layout::kLines);
    for (const auto& part : model.fitted) {
      part->write(model, json.object(Layout::kLines).key("kind").text(part->kind()));
      json.end();
    }
    json.end();
  }
  json.end();
  if (text.size() > kMostModelBytes) {
    throw Error(
        "the model would pass the limit of 256 MB. Leave its largest columns out with --ignore, or set "
        "--max-words.");
  }
  return text;
}

}  // namespace nbayes
