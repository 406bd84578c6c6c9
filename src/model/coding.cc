#include "nbayes/model/coding.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "nbayes/stats/bins.h"
#include "nbayes/stats/value_summary.h"

namespace nbayes {
namespace {

double weight_of(const std::vector<ValueRun>& runs) {
  double total = 0;
  for (const ValueRun& run : runs) total += run.weight;
  return total;
}

double quantile(const std::vector<ValueRun>& runs, double share) {
  double left = share * weight_of(runs);
  for (const ValueRun& run : runs) {
    left -= run.weight;
    if (left <= 0) return run.low;
  }
  return runs.back().low;
}

// Bins of equal count hide the gaps between clusters, and bins of equal width are wasted on a long tail.
// So a value's place, from 0 to 1, is mostly its rank and partly its distance along the range.
std::vector<double> places_of(const std::vector<ValueRun>& runs) {
  constexpr double kRankShare = 0.7;
  const double total = weight_of(runs);
  const double low = quantile(runs, 0.01) / 2;  // halved, so that no difference overflows
  const double range = quantile(runs, 0.99) / 2 - low;
  std::vector<double> places;
  double below = 0;
  for (const ValueRun& run : runs) {
    const double rank = (below + run.weight / 2) / total;
    const double along = range > 0 ? std::clamp((run.low / 2 - low) / range, 0.0, 1.0) : rank;
    places.push_back(kRankShare * rank + (1 - kRankShare) * along);
    below += run.weight;
  }
  return places;
}

// Where rising `places` pass into the next of `parts` equal parts. If they are few, each stands alone.
std::vector<uint32_t> split_evenly(const std::vector<double>& places, size_t parts) {
  const auto part = [&](size_t i) { return std::min(parts - 1, static_cast<size_t>(places[i] * parts)); };
  std::vector<uint32_t> splits;
  for (size_t i = 1; i < places.size(); ++i) {
    if (places.size() <= parts || part(i) > part(i - 1)) splits.push_back(i);
  }
  return splits;
}

// The value that has over half the weight, by Boyer and Moore's vote.
std::optional<double> majority(std::span<const double> values, std::span<const float> weights) {
  double leader = 0;
  double lead = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    if (std::isnan(values[i])) continue;
    lead += values[i] == leader ? weights[i] : -weights[i];
    if (lead < 0) leader = values[i];
    lead = std::abs(lead);
  }
  lead = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    if (!std::isnan(values[i])) lead += values[i] == leader ? weights[i] : -weights[i];
  }
  return lead > 0 ? std::optional(leader + 0.0) : std::nullopt;
}

}  // namespace

void Coding::set_levels(std::vector<uint32_t> chosen, size_t count) {
  levels = std::move(chosen);
  steps = levels.size();
  step_of_level.assign(count, -1);
  for (uint32_t step = 0; step < steps; ++step) step_of_level[levels[step]] = static_cast<int32_t>(step);
}

std::string Coding::name_of_bins(uint32_t first, uint32_t last) const {
  const bool is_top = last + 1 == steps;
  if (first == 0 && is_top) return usual ? "any other" : "any number";
  if (first == 0) return fmt::format("under {}", cuts[last]);
  return is_top ? fmt::format("{} or more", cuts[first - 1])
                : fmt::format("{} to {}", cuts[first - 1], cuts[last]);
}

CodeColumn Coding::code(const EncodedColumn& column) const {
  CodeColumn coded;
  std::vector<uint32_t>& codes = coded.codes;
  if (kind == Kind::kNumbers) {
    codes.resize(column.numbers.size());
    find_bins(cuts, column.numbers, reinterpret_cast<int32_t*>(codes.data()));
    for (uint32_t& code : codes) code = std::min(code, missing());  // from -1
    for (size_t row = 0; usual && row < codes.size(); ++row)
      codes[row] = column.numbers[row] == *usual ? steps : codes[row];
  } else if (kind == Kind::kLevels) {
    codes.resize(column.levels.size());
    std::ranges::transform(column.levels, codes.begin(), [&](int32_t level) -> uint32_t {
      if (level >= 0 && step_of_level[level] >= 0) return step_of_level[level];
      return level == kMissingLevel ? missing() : unknown();
    });
  } else {
    std::vector<bool> met(steps);
    for (uint32_t row = 0; row < column.word_ends.size(); ++row) {
      for (const int32_t word : column.words_of(row)) {
        const int32_t step = step_of_level[word];
        if (step < 0 || met[step]) continue;
        met[step] = true;
        codes.push_back(step);
      }
      coded.ends.push_back(codes.size());
      for (const uint32_t step : coded.words(row)) met[step] = false;
    }
  }
  return coded;
}

std::vector<CodeColumn> code_columns(std::span<const Coding> codings, const Evidence& evidence) {
  std::vector<CodeColumn> columns;
  for (const Coding& coding : codings) columns.push_back(coding.code(evidence.columns[coding.feature]));
  return columns;
}

std::vector<uint32_t> Coding::splits(size_t groups) const { return split_evenly(places, groups); }

Coding bin_numbers(std::span<const double> values, std::span<const float> weights, size_t bins) {
  Coding coding;
  coding.kind = Coding::Kind::kNumbers;
  coding.usual = majority(values, weights);
  ValueSummary summary;
  for (size_t i = 0; i < values.size(); ++i) {
    if (std::isnan(values[i])) {
      coding.has_missing = true;
    } else if (values[i] != coding.usual) {
      summary.add(values[i], 0, weights[i]);
    }
  }
  const std::vector<ValueRun> runs = summary.runs();
  coding.steps = 1;
  if (runs.empty()) return coding;
  const std::vector<double> places = places_of(runs);
  size_t first = 0;
  for (const size_t next : split_evenly(places, bins)) {
    coding.cuts.push_back(cut_between(runs[next - 1].high, runs[next].low));
    coding.places.push_back((places[first] + places[next - 1]) / 2);
    first = next;
  }
  coding.places.push_back((places[first] + places.back()) / 2);
  coding.steps = coding.places.size();
  return coding;
}

}  // namespace nbayes
