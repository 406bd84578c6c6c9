// `show` as CSV, TSV and JSON.

#include <cmath>

#include "nbayes/io/json_writer.h"
#include "report/finding_sections.h"

namespace nbayes {
namespace {

using Estimates = std::vector<std::vector<std::optional<Estimate>>>;  // [class][item]

// A finding with the items that are to be written, and their estimates if those are wanted.
struct Listing {
  Finding finding;
  std::vector<size_t> items;
  Estimates estimates;
};

Listing listing_of(const Model& model, Finding finding, const ModelView& view) {
  Listing listing{std::move(finding), {}, {}};
  listing.items = chosen_items(model, listing.finding, view.top.value_or(SIZE_MAX));
  for (size_t label = 0; view.estimates && label < model.classes.size(); ++label)
    listing.estimates.push_back(estimate_items(model, listing.finding, label));
  return listing;
}

// The prior, in the shape of a feature with one item.
Listing listing_of_prior(const Scorer& scorer, const ModelView& view) {
  const Model& model = scorer.model();
  Listing listing{{}, {0}, {}};
  listing.finding.name = model.target;
  listing.finding.type = "prior";
  listing.finding.items = {""};
  const std::vector<double> shares = model.class_probabilities(scorer.prior());
  for (size_t label = 0; label < model.classes.size(); ++label) {
    listing.finding.counts.push_back({model.class_counts[label]});
    listing.finding.values.push_back({shares[label]});
    if (view.estimates) listing.estimates.push_back({estimate_prior(model, label)});
  }
  return listing;
}

void write_csv(const Model& model, const Listing& listing, const Output& output) {
  const Finding& finding = listing.finding;
  const auto cell = [&](std::optional<double> value) {
    std::string text;
    if (value) append_fixed(text, *value, output.precision);
    return text;
  };
  std::string text;
  for (const size_t item : listing.items) {
    for (size_t label = 0; label < model.classes.size(); ++label) {
      std::string count;
      if (!finding.counts.empty()) append_json(count, finding.counts[label][item]);
      std::vector<std::string> cells = {finding.name,
                                        finding.type,
                                        cell(finding.bits),
                                        finding.items[item],
                                        model.classes[label],
                                        count,
                                        cell(finding.values[label][item])};
      if (!listing.estimates.empty()) {
        const size_t width = cells.size() + 4;
        if (const auto& estimate = listing.estimates[label][item])
          cells.insert(cells.end(), {cell(estimate->likeliest), estimate->posterior, cell(estimate->mean),
                                     cell(estimate->deviation)});
        cells.resize(width);
      }
      text += output.csv().line(cells);
    }
    if (text.size() > 1 << 16) output.write(std::exchange(text, ""));
  }
  output.write(text);
}

// The members of one item: each is an object with an entry for each class.
void write_item(const Model& model, const Listing& listing, size_t item, JsonWriter& json) {
  const auto write_by_class = [&](std::string_view key, const std::vector<std::vector<double>>& table) {
    json.key(key).object();
    for (size_t label = 0; label < table.size(); ++label)
      json.key(model.classes[label]).number(table[label][item]);
    json.end();
  };
  if (!listing.finding.counts.empty()) write_by_class("counts", listing.finding.counts);
  write_by_class("values", listing.finding.values);
  if (listing.estimates.empty()) return;
  json.key("estimates").object();
  for (size_t label = 0; label < model.classes.size(); ++label) {
    const std::optional<Estimate>& estimate = listing.estimates[label][item];
    if (!estimate) continue;
    json.key(model.classes[label])
        .object()
        .key("maximum_likelihood")
        .number(estimate->likeliest.value_or(NAN));
    json.key("posterior").text(estimate->posterior).key("posterior_mean").number(estimate->mean);
    json.key("posterior_deviation").number(estimate->deviation).end();
  }
  json.end();
}

void write_json(const Scorer& scorer, const ModelView& view, const Output& output) {
  const Model& model = scorer.model();
  std::string text;
  JsonWriter json(text);
  json.object().key("target").text(model.target).key("rows").number(model.rows());
  json.key("method").text(name_of(model.options.method));
  json.key("classes").texts(model.classes).key("entropy").number(entropy(model.class_counts));
  write_item(model, listing_of_prior(scorer, view), 0, json.key("prior").object());
  json.end().key("features").array();
  for (Finding& finding : chosen_findings(scorer, view)) {
    const Listing listing = listing_of(model, std::move(finding), view);
    json.object().key("feature").text(listing.finding.name).key("type").text(listing.finding.type);
    if (listing.finding.weight) json.key("weight").number(*listing.finding.weight);
    json.key("information").number(listing.finding.bits.value_or(NAN)).key("items").array();
    for (const size_t item : listing.items) {
      write_item(model, listing, item, json.object().key("item").text(listing.finding.items[item]));
      json.end();
    }
    json.end().end();
  }
  json.end().end();
  output.write(text);
}

}  // namespace

void write_model_data(const Scorer& scorer, const ModelView& view, const Output& output) {
  if (output.format == Format::kJson) return write_json(scorer, view, output);
  const Model& model = scorer.model();
  std::vector<std::string> headings = {"feature", "type", "information", "item", "class", "count", "value"};
  if (view.estimates)
    headings.insert(headings.end(),
                    {"maximum_likelihood", "posterior", "posterior_mean", "posterior_deviation"});
  output.write(output.csv().line(headings));
  if (view.features.empty()) write_csv(model, listing_of_prior(scorer, view), output);
  for (Finding& finding : chosen_findings(scorer, view))
    write_csv(model, listing_of(model, std::move(finding), view), output);
}

}  // namespace nbayes
