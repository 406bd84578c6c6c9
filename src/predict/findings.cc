#include "nbayes/predict/findings.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace nbayes {
namespace {

using Table = std::vector<std::vector<double>>;  // [class][item]

double sum_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

// I(X; C) = H(X) - the sum of P(c) H(X | c). For levels this is the information gain of decision trees.
double mutual_information(const Table& counts) {
  std::vector<double> overall(counts.front().size());
  double within = 0;
  for (const std::vector<double>& of_class : counts) {
    std::transform(overall.begin(), overall.end(), of_class.begin(), overall.begin(), std::plus());
    within += sum_of(of_class) * entropy(of_class);
  }
  const double total = sum_of(overall);
  return total > 0 ? std::max(entropy(overall) - within / total, 0.0) : 0;
}

// Edges that are close together wherever some class is, however narrow it may be beside the others.
std::vector<double> slice_edges(const Feature& feature) {
  constexpr size_t kEdges = 384;
  constexpr size_t kLeastEdges = 8;
  std::vector<double> edges;
  const auto add = [&](double low, double high, size_t count) {
    for (size_t at = 0; at <= count; ++at) edges.push_back(low + (high - low) * at / count);
  };
  const auto [low, high] = density_range(feature);
  add(low - (high - low) / 4, high + (high - low) / 4, kEdges / 3);
  const size_t classes = std::min(feature.moments.size(), kEdges / kLeastEdges);
  const Moments overall = feature.overall_moments();
  for (const Moments& own : std::span(feature.moments).first(classes)) {
    if (own.count == 0) continue;
    const double variance = own.variance_within(overall, true);
    add(own.mean - 4 * std::sqrt(variance), own.mean + 4 * std::sqrt(variance), kEdges / classes);
  }
  std::sort(edges.begin(), edges.end());
  return edges;
}

// A sample of this size from a normal distribution reaches a deviation either side of its mean. A column that
// is nearly always 0 does not.
bool is_lopsided(const Moments& own) {
  return own.count >= 30 && own.has_spread() &&
         std::min(own.mean - own.min, own.max - own.mean) < std::sqrt(own.variance(false)) * 0.9;
}

// In a lopsided column a few outliers set the variances, and unequal variances would pass for information.
// There only the means are believed, with one variance for all classes.
std::function<double(size_t, double)> credible_density(const Feature& feature, const Summary& summary) {
  if (feature.type != ColumnType::kGaussian || std::ranges::none_of(feature.moments, is_lopsided))
    return summary.density;
  double squares = 0;
  for (const Moments& own : feature.moments) squares += own.squares;
  std::vector<LogNormal> normals;
  for (const Moments& own : feature.moments)
    normals.emplace_back(own.mean, squares / feature.overall_moments().count);
  return [normals](size_t label, double x) { return std::exp(normals[label].at(x)); };
}

// The rows that the densities expect in thin slices of the number line.
Table expected_counts(const Feature& feature, const Summary& summary) {
  const std::vector<double> edges = slice_edges(feature);
  const auto density = credible_density(feature, summary);
  Table counts(summary.values.size());
  for (size_t label = 0; label < counts.size(); ++label) {
    for (size_t at = 1; at < edges.size(); ++at)
      counts[label].push_back(density(label, std::midpoint(edges[at - 1], edges[at])) *
                              (edges[at] - edges[at - 1]));
    const double mass = sum_of(counts[label]);
    for (double& count : counts[label]) count = mass > 0 ? count / mass * feature.moments[label].count : 0;
  }
  return counts;
}

Summary multinomial_columns(const Model& model, const std::vector<Summary>& columns) {
  Summary all;
  all.name = "counted columns";
  all.type = columns.front().type;
  all.kind = Summary::Kind::kWords;
  all.counts.resize(model.classes.size());
  for (const Summary& column : columns) {
    all.features.push_back(column.features.front());
    all.items.push_back(column.name);
    for (size_t label = 0; label < all.counts.size(); ++label)
      all.counts[label].push_back(model.features[column.features.front()].moments[label].sum());
  }
  all.values = all.counts;
  for (std::vector<double>& values : all.values) {
    const double total = sum_of(values) + model.options.alpha * values.size();
    for (double& value : values) value = total > 0 ? (value + model.options.alpha) / total : 0;
  }
  return all;
}

}  // namespace

double entropy(const std::vector<double>& counts) {
  const double total = sum_of(counts);
  double bits = 0;
  for (const double count : counts) {
    if (const double share = count / total; share > 0) bits -= share * std::log2(share);
  }
  return bits;
}

std::pair<double, double> density_range(const Feature& feature) {
  const Moments overall = feature.overall_moments();
  double low = overall.mean;
  double high = overall.mean;
  for (const Moments& own : feature.moments) {
    if (own.count == 0) continue;
    const double reach = 3 * std::sqrt((own.has_spread() ? own : overall).variance(true));
    low = std::min(low, own.mean - reach);
    high = std::max(high, own.mean + reach);
  }
  const double margin = (overall.max - overall.min) / 4;
  low = std::max(low, overall.min - margin);
  high = std::min(high, overall.max + margin);
  if (feature.type != ColumnType::kPoisson) return {low, high};
  return {std::max(std::floor(low), 0.0) - 0.5, std::ceil(high) + 0.5};
}

std::vector<Finding> findings_of(const Scorer& scorer) {
  const Model& model = scorer.model();
  std::vector<Finding> findings;
  std::vector<Summary> multinomial;
  for (Summary& summary : scorer.describe()) {
    if (summary.type == name_of(ColumnType::kMultinomial)) {
      multinomial.push_back(std::move(summary));
    } else {
      findings.push_back({std::move(summary), {}});
    }
  }
  if (!multinomial.empty()) findings.push_back({multinomial_columns(model, multinomial), {}});
  for (Finding& finding : findings) {
    if (!finding.counts.empty()) {
      finding.bits = mutual_information(finding.counts);
    } else if (finding.density) {
      finding.bits = mutual_information(expected_counts(model.features[finding.features.front()], finding));
    }
  }
  return findings;
}

void rank_findings(std::vector<Finding>& findings) {
  std::stable_sort(findings.begin(), findings.end(),
                   [](const Finding& a, const Finding& b) { return a.bits > b.bits; });
}

std::vector<TellingWord> telling_words(const Model& model, const Summary& words, size_t label, size_t most) {
  const double other_rows = model.rows() - model.class_counts[label];
  std::vector<TellingWord> telling;
  for (size_t item = 0; item < words.items.size(); ++item) {
    if (words.counts[label][item] == 0) continue;
    double elsewhere = 0;
    for (size_t other = 0; other < words.values.size(); ++other) {
      if (other != label) elsewhere += words.values[other][item] * model.class_counts[other] / other_rows;
    }
    if (words.values[label][item] > elsewhere)
      telling.push_back({item, words.values[label][item] / elsewhere});
  }
  const auto order = [&](const TellingWord& word) {
    return std::tuple(-word.ratio, -words.counts[label][word.item], word.item);
  };
  const auto end = telling.begin() + static_cast<ptrdiff_t>(std::min(most, telling.size()));
  std::partial_sort(telling.begin(), end, telling.end(),
                    [&](const auto& a, const auto& b) { return order(a) < order(b); });
  telling.erase(end, telling.end());
  return telling;
}

}  // namespace nbayes
