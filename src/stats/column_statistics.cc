#include "nbayes/stats/column_statistics.h"

#include <algorithm>
#include <numeric>

namespace nbayes {

void ColumnStatistics::fit_counts(size_t classes) {
  counts.resize(std::max(counts.size(), classes));
  for (std::vector<double>& of_class : counts) of_class.resize(levels.size());
}

double ColumnStatistics::total(size_t level) const {
  double sum = 0;
  for (const std::vector<double>& of_class : counts) sum += of_class[level];
  return sum;
}

std::vector<double> ColumnStatistics::totals() const {
  std::vector<double> sums(levels.size());
  for (const std::vector<double>& of_class : counts) {
    for (size_t level = 0; level < of_class.size(); ++level) sums[level] += of_class[level];
  }
  return sums;
}

double ColumnStatistics::present(size_t label) const {
  if (!moments.empty()) return moments[label].count;
  return documents.empty() ? std::accumulate(counts[label].begin(), counts[label].end(), 0.0)
                           : documents[label];
}

Moments ColumnStatistics::overall_moments() const {
  Moments overall;
  for (const Moments& of_class : moments) overall.add(of_class);
  return overall;
}

void ColumnStatistics::add(const ColumnStatistics& other, std::span<const int> classes, size_t class_count) {
  std::vector<int32_t> ours(other.levels.size());
  const bool first = levels.empty();
  if (first) levels = other.levels;
  for (size_t level = 0; level < ours.size(); ++level)
    ours[level] = first ? level : levels.add(other.levels[level]);
  if (!levels.empty()) fit_counts(class_count);
  if (!other.documents.empty()) documents.resize(class_count);
  if (!other.moments.empty()) moments.resize(class_count);
  for (size_t theirs = 0; theirs < classes.size(); ++theirs) {
    const int label = classes[theirs];
    if (label < 0) continue;
    if (theirs < other.documents.size()) documents[label] += other.documents[theirs];
    if (theirs < other.moments.size()) moments[label].add(other.moments[theirs]);
    if (theirs >= other.counts.size()) continue;
    for (size_t level = 0; level < ours.size(); ++level)
      counts[label][ours[level]] += other.counts[theirs][level];
  }
}

void ColumnStatistics::rename_levels(
    const std::function<std::optional<std::string>(std::string_view)>& rename) {
  StringIndex renamed;
  std::vector<int32_t> targets;
  for (size_t level = 0; level < levels.size(); ++level) {
    const auto name = rename(levels[level]);
    targets.push_back(name ? renamed.add(*name) : StringIndex::kAbsent);
  }
  for (std::vector<double>& of_class : counts) {
    std::vector<double> joined(renamed.size());
    for (size_t level = 0; level < targets.size(); ++level) {
      if (targets[level] != StringIndex::kAbsent) joined[targets[level]] += of_class[level];
    }
    of_class = std::move(joined);
  }
  levels = std::move(renamed);
}

void ColumnStatistics::keep_sorted(std::vector<uint32_t> kept) {
  // The first eight bytes as one number settle nearly every comparison without touching the texts.
  std::vector<std::pair<uint64_t, uint32_t>> order;
  order.reserve(kept.size());
  for (const uint32_t level : kept) {
    char front[8] = {};
    levels[level].copy(front, sizeof front);
    order.emplace_back(__builtin_bswap64(load_word(front)), level);
  }
  std::sort(order.begin(), order.end(), [&](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : levels[a.second] < levels[b.second];
  });
  std::transform(order.begin(), order.end(), kept.begin(), [](const auto& entry) { return entry.second; });
  levels = levels.chosen(kept);
  for (std::vector<double>& of_class : counts) {
    std::vector<double> chosen(kept.size());
    for (size_t at = 0; at < kept.size(); ++at) chosen[at] = of_class[kept[at]];
    of_class = std::move(chosen);
  }
}

}  // namespace nbayes
