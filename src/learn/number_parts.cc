#include "learn/number_parts.h"

#include <algorithm>
#include <cmath>

#include "nbayes/stats/bins.h"
#include "nbayes/stats/mdl_cuts.h"

namespace nbayes {
namespace {

void add_point(WeightedValues& points, const ValueRun& run) {
  if (points.values.empty() || points.values.back() != run.middle()) {
    points.values.push_back(run.middle());
    points.weights.push_back(0);
  }
  points.weights.back() += run.weight;
}

// Low, middle and high: the gaps between values that come nearest to a third and two thirds of the rows.
std::vector<double> cuts_in_thirds(std::span<const ValueRun> runs) {
  double total = 0;
  for (const ValueRun& run : runs) total += run.weight;
  std::vector<double> cuts;
  for (const double wanted : {total / 3, total * 2 / 3}) {
    std::pair<double, size_t> nearest = {INFINITY, 0};
    double below = 0;
    for (size_t at = 1; at < runs.size(); ++at) {
      below += runs[at - 1].weight;
      if (runs[at].low != runs[at - 1].low) nearest = std::min(nearest, {std::abs(below - wanted), at});
    }
    if (const size_t at = nearest.second; at > 0)
      cuts.push_back(cut_between(runs[at - 1].high, runs[at].low));
  }
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  return cuts;
}

}  // namespace

// A table grows with the product of its columns' bins, so the more parents, the fewer bins.
std::vector<double> choose_cuts(const Model& model, std::span<const ValueRun> runs) {
  const Method method = model.options.method;
  std::vector<double> cuts = mdl_cuts(runs, method == Method::kNetwork ? 12
                                            : method == Method::kTan   ? 32
                                                                       : 128);
  // In a network, a column that tells nothing of the target may still tell of others.
  return cuts.empty() && method == Method::kNetwork ? cuts_in_thirds(runs) : cuts;
}

std::shared_ptr<const Tables> fit_bins(const Model& model, size_t feature, std::span<const ValueRun> runs) {
  TableNode node{feature, choose_cuts(model, runs), {1}, {}, {}};
  const size_t bins = node.cuts.size() + 1;
  node.counts.resize(model.classes.size() * bins);
  for (const ValueRun& run : runs) node.counts[run.label * bins + bin_of(node.cuts, run.low)] += run.weight;
  auto tables = std::make_shared<Tables>();
  tables->nodes = {std::move(node), {}};
  return tables;
}

std::shared_ptr<const Kernels> fit_kernels(const Model& model, size_t feature,
                                           std::span<const ValueRun> runs) {
  auto kernels = std::make_shared<Kernels>();
  kernels->feature = feature;
  kernels->points.resize(model.classes.size());
  WeightedValues all;
  std::vector<double> summed_widths(model.classes.size());
  for (const ValueRun& run : runs) {
    add_point(kernels->points[run.label], run);
    add_point(all, run);
    summed_widths[run.label] += run.weight * (run.high - run.low);
  }
  const bool sample = model.options.variance == Variance::kSample;
  const Moments overall = model.features[feature].overall_moments();
  for (size_t label = 0; label < model.classes.size(); ++label) {
    WeightedValues& points = kernels->points[label];
    const Moments& own = model.features[feature].moments[label];
    // A class without spread, or without values, is treated as in a gaussian column.
    const double deviation = std::sqrt(own.variance_within(overall, sample));
    const bool has_rule = points.values.empty() || own.has_spread();
    if (points.values.empty()) points = all;
    const double bandwidth = has_rule ? points.bandwidth(deviation) : deviation;
    // Kernels narrower than the summary's runs would show the summary rather than the data.
    kernels->bandwidths.push_back(
        std::max({bandwidth, summed_widths[label] / points.total(), Kernels::kLeastBandwidth}));
  }
  return kernels;
}

}  // namespace nbayes
