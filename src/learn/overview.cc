#include "learn/overview.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace nbayes {
namespace {

// A row's place in the sampling order, well mixed so that no period in the data shows through (splitmix64).
uint64_t rank_of(uint64_t row) {
  row = (row + 1) * 0x9E3779B97F4A7C15;
  row = (row ^ row >> 30) * 0xBF58476D1CE4E5B9;
  row = (row ^ row >> 27) * 0x94D049BB133111EB;
  return row ^ row >> 31;
}

size_t most_rows_for(size_t columns) {
  constexpr size_t kMostCells = 1 << 23;
  return std::clamp<size_t>(kMostCells / std::max<size_t>(columns, 1), 1 << 11, 1 << 17);
}

template <typename T>
void append_rows(std::vector<T>& to, const std::vector<T>& from, const std::vector<size_t>& rows) {
  if (from.empty()) return;
  for (const size_t row : rows) to.push_back(from[row]);
}

template <typename T>
void keep_rows(std::vector<T>& values, const std::vector<size_t>& rows) {
  append_rows(values, std::exchange(values, {}), rows);
}

class Collector {
 public:
  Collector(const Model& model, const std::vector<size_t>& sampled) : sampled_(sampled) {
    for (size_t at = 0; at < model.features.size(); ++at) {
      const Feature& feature = model.features[at];
      if (feature.is_scored() && (feature.type == ColumnType::kBins || feature.type == ColumnType::kKernel))
        summarised_.push_back(at);
    }
    summaries_.assign(summarised_.size(), ValueSummary(ValueSummary::capacity_for(summarised_.size())));
    // Without weights the number of rows is known, so the sample need not start out too large.
    for (double rows = model.rows(); model.options.weight.empty() && rows > most_rows_; rows /= 2)
      highest_rank_ /= 2;
    overview_.runs.resize(model.features.size());
    overview_.sample.columns.resize(model.features.size());
  }

  bool needs_rows() const { return !summarised_.empty() || !sampled_.empty(); }

  // If every summary comes from the sample, no other row need be read.
  TrainingRows::Filter filter() const {
    if (sampled_.empty()) return {};
    const uint64_t highest = std::ranges::includes(sampled_, summarised_) ? highest_rank_ : UINT64_MAX;
    return [highest](uint64_t number) { return rank_of(number) <= highest; };
  }

  void add(const EncodedRows& rows) {
    summarise(rows.evidence, rows.labelled, false);
    if (!sampled_.empty()) add_to_sample(rows);
  }

  Overview take() {
    summarise(overview_.sample, overview_.labelled, true);
    for (size_t at = 0; at < summarised_.size(); ++at)
      overview_.runs[summarised_[at]] = summaries_[at].runs();
    overview_.sample.rows = ranks_.size();
    return std::move(overview_);
  }

 private:
  // A graph's few bins are placed well enough from the sample, which spares the
  // time of summarising every row.
  void summarise(const Evidence& evidence, const LabelledRows& labelled, bool sampled) {
    for (size_t at = 0; at < summarised_.size(); ++at) {
      if (std::ranges::binary_search(sampled_, summarised_[at]) != sampled) continue;
      const std::vector<double>& values = evidence.columns[summarised_[at]].numbers;
      for (size_t row = 0; row < values.size(); ++row) {
        if (!std::isnan(values[row]))
          summaries_[at].add(values[row], labelled.labels[row], labelled.weight(row));
      }
    }
  }

  void add_to_sample(const EncodedRows& rows) {
    std::vector<size_t> taken;
    for (size_t row = 0; row < rows.evidence.rows; ++row) {
      const uint64_t rank = rank_of(rows.numbers[row]);
      if (rank > highest_rank_) continue;
      taken.push_back(row);
      ranks_.push_back(rank);
      overview_.labelled.weights.push_back(rows.labelled.weight(row));
    }
    append_rows(overview_.labelled.labels, rows.labelled.labels, taken);
    for (const size_t at : sampled_) {
      append_rows(overview_.sample.columns[at].numbers, rows.evidence.columns[at].numbers, taken);
      append_rows(overview_.sample.columns[at].levels, rows.evidence.columns[at].levels, taken);
    }
    while (ranks_.size() > most_rows_) halve_sample();
  }

  void halve_sample() {
    highest_rank_ /= 2;
    std::vector<size_t> kept;
    for (size_t row = 0; row < ranks_.size(); ++row) {
      if (ranks_[row] <= highest_rank_) kept.push_back(row);
    }
    keep_rows(ranks_, kept);
    keep_rows(overview_.labelled.labels, kept);
    keep_rows(overview_.labelled.weights, kept);
    for (EncodedColumn& column : overview_.sample.columns) {
      keep_rows(column.numbers, kept);
      keep_rows(column.levels, kept);
    }
  }

  const std::vector<size_t>& sampled_;
  size_t most_rows_ = most_rows_for(sampled_.size());
  std::vector<size_t> summarised_;
  std::vector<ValueSummary> summaries_;
  std::vector<uint64_t> ranks_;
  uint64_t highest_rank_ = UINT64_MAX;
  Overview overview_;
};

}  // namespace

Overview take_overview(const Model& model, const TrainingRows& rows,
                       const std::vector<size_t>& sampled_features) {
  Collector collector(model, sampled_features);
  if (collector.needs_rows())
    rows.visit(
        model, [&](const EncodedRows& block) { collector.add(block); }, collector.filter());
  return collector.take();
}

}  // namespace nbayes
