#include "nbayes/learn/weighted.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "nbayes/cell/number.h"
#include "nbayes/learn/term_search.h"
#include "nbayes/model/weighted_part.h"
#include "nbayes/stats/greatest.h"

namespace nbayes {
namespace {

constexpr double kMostSampleRows = 1 << 17;
constexpr double kLeastSampleRows = 256;
constexpr double kMostSampleValues = 8 << 20;  // cells and words
constexpr double kMostSampleScores = 8 << 20;  // rows × classes
constexpr size_t kMostCounts = 4'000'000;      // steps × classes, shared equally among the columns
constexpr size_t kLeastSteps = 4;

struct Sample {
  Evidence evidence;
  CodedRows rows;  // its columns are filled once the codings are known
  bool is_whole = true;
};

// The share of the rows that fits in memory.
double sample_share(const Model& model, std::span<const size_t> features, const TrainingRows& rows) {
  double values_per_row = features.size();
  for (const size_t at : features) {
    if (model.features[at].type != ColumnType::kText) continue;
    const std::vector<double> totals = model.features[at].totals();
    values_per_row += std::accumulate(totals.begin(), totals.end(), 0.0) / model.rows();
  }
  const double room = std::min(kMostSampleValues / values_per_row, kMostSampleScores / model.classes.size());
  const double count = model.options.weight.empty()
                           ? model.rows()
                           : static_cast<double>(rows.visit(
                                 model, [](const EncodedRows&) {}, [](uint64_t) { return false; }));
  return std::clamp(room, kLeastSampleRows, kMostSampleRows) / count;
}

Sample draw_sample(const Model& model, std::span<const size_t> features, const TrainingRows& rows) {
  const double share = sample_share(model, features, rows);
  Sample sample{{0, std::vector<EncodedColumn>(model.features.size())}, {}, share >= 1};
  const auto add = [&](const EncodedRows& block) {
    std::vector<size_t> drawn(block.evidence.rows);
    std::iota(drawn.begin(), drawn.end(), 0);
    for (const size_t row : drawn) {
      sample.rows.labels.push_back(block.labelled.labels[row]);
      sample.rows.weights.push_back(block.labelled.weight(row));
    }
    for (const size_t at : features) sample.evidence.columns[at].append(block.evidence.columns[at], drawn);
  };
  rows.visit(model, add, [&](uint64_t number) { return scatter(number) < share; });
  return sample;
}

// Each level's value, if the column was found to hold a few whole numbers. Those are likely a scale.
std::vector<double> level_values(const Feature& feature) {
  std::vector<double> values;
  if (feature.chosen || feature.level_kind != LevelKind::kWholeNumbers) return values;
  for (size_t level = 0; level < feature.levels.size(); ++level) {
    values.push_back(read_number(feature.levels[level]).with_point);
    if (std::isnan(values.back())) return {};
  }
  return values;
}

// The `most` commonest levels or words: a scale in order, any others from the commonest down.
Coding code_levels(const Feature& feature, const EncodedColumn& column, size_t most) {
  Coding coding;
  const std::vector<double> totals = feature.totals();
  const std::vector<size_t> commonest = greatest(totals, most);
  std::vector<uint32_t> levels(commonest.begin(), commonest.end());
  if (const std::vector<double> values = level_values(feature); !values.empty()) {
    std::ranges::stable_sort(levels, [&](uint32_t a, uint32_t b) { return values[a] < values[b]; });
    const double rows = std::accumulate(totals.begin(), totals.end(), 0.0);
    double below = 0;
    for (const uint32_t level : levels) {
      coding.places.push_back((below + totals[level] / 2) / rows);
      below += totals[level];
    }
  }
  coding.kind = feature.type == ColumnType::kText ? Coding::Kind::kWords : Coding::Kind::kLevels;
  coding.has_missing = std::ranges::count(column.levels, kMissingLevel) > 0;
  coding.set_levels(std::move(levels), totals.size());
  return coding;
}

std::vector<Coding> choose_codings(const Model& model, std::span<const size_t> features,
                                   const Sample& sample) {
  const size_t most_steps = kMostCounts / features.size() / model.classes.size();
  const size_t bins = std::min(most_steps, bins_for(model.rows()));
  std::vector<Coding> codings;
  for (const size_t at : features) {
    const Feature& feature = model.features[at];
    const EncodedColumn& column = sample.evidence.columns[at];
    codings.push_back(feature.has_numbers() ? bin_numbers(column.numbers, sample.rows.weights, bins)
                                            : code_levels(feature, column, most_steps));
    codings.back().feature = at;
  }
  return codings;
}

// Codes each block on any core, and counts it in turn.
class CountingJob : public RowJob {
 public:
  explicit CountingJob(WeightedSum& sum) : sum_(sum) {}

  void work(const EncodedRows& block) override {
    rows_.columns = code_columns(sum_.codings, block.evidence);
    rows_.labels.assign(block.labelled.labels.begin(), block.labelled.labels.end());
    rows_.weights.assign(block.labelled.weights.begin(), block.labelled.weights.end());
    rows_.weights.resize(rows_.size(), 1);
  }

  void finish(const EncodedRows& /*block*/) override {
    for (WeightedTerm& term : sum_.terms) count_rows(sum_, rows_, term);
  }

 private:
  WeightedSum& sum_;
  CodedRows rows_;
};

}  // namespace

void fit_weighted(Model& model, const TrainingRows& rows) {
  std::vector<size_t> features;
  for (size_t at = 0; at < model.features.size(); ++at) {
    if (model.features[at].is_scored()) features.push_back(at);
  }
  if (features.empty() || model.classes.size() < 2) return;
  if (features.size() * model.classes.size() * kLeastSteps > kMostCounts) {
    throw Error(
        fmt::format("{} columns times {} classes is past the weighted method's limit of {}. Leave columns "
                    "out with --ignore, or use --method naive.",
                    features.size(), model.classes.size(), kMostCounts / kLeastSteps));
  }

  Sample sample = draw_sample(model, features, rows);
  std::vector<Coding> codings = choose_codings(model, features, sample);
  sample.rows.columns = code_columns(codings, sample.evidence);
  sample.evidence = {};
  WeightedSum sum = choose_terms(std::move(codings), sample.rows, model.class_counts, rows.options().threads);
  if (!sample.is_whole) {
    for (WeightedTerm& term : sum.terms) std::ranges::fill(term.counts, 0);
    rows.scan(model, [&] { return std::make_unique<CountingJob>(sum); });
  }
  settle_weights(sum, sample.rows, model.class_counts);
  model.fitted.push_back(std::make_shared<WeightedPart>(std::move(sum)));
}

}  // namespace nbayes
