#include "nbayes/learn/term_search.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <set>

#include "nbayes/stats/greatest.h"

namespace nbayes {
namespace {

using Columns = std::vector<uint32_t>;  // in rising order

// The search.
constexpr int kRounds = 4;               // so a term has at most five columns
constexpr size_t kMostTried = 160;       // candidates in a round
constexpr size_t kMostAdded = 40;        // terms in a round
constexpr double kLeastGain = 0.7;       // a term must make the labels twice as likely: log 2
constexpr double kLeastProgress = 0.02;  // the share of the loss that a round must remove to earn another
constexpr double kNegligible = 0.05;     // of the mean weight

// The fits: rough while searching, close at the end.
constexpr size_t kSearchRows = 8192;
constexpr size_t kFinalRows = 32768;
constexpr double kSearchTolerance = 2e-3;
constexpr double kFinalTolerance = 2e-4;

// Terms of one column.
constexpr double kBroadParts = 4;
constexpr double kPlainParts = 16;
constexpr double kFineParts = 400;
constexpr double kRowsForFine = 2000;
constexpr double kRowsForFinePerColumn = 50;
constexpr size_t kMostCommonWords = 2000;
constexpr double kRowsForCommon = 5;

// Terms of several.
constexpr double kJointBlur = 0.2;
constexpr double kMostGroups = 16;
constexpr double kMostCells = 4096;
constexpr double kMostEntries = 1 << 16;  // cells × classes

double rows_in(const CodedRows& sample) {
  return std::accumulate(sample.weights.begin(), sample.weights.end(), 0.0);
}

// The blur that fades over about a `parts`-th of the bins.
double blur_for(uint32_t bins, double parts) {
  return bins < 3 ? 0 : std::round(100 * std::exp(-parts / bins)) / 100;
}

// How many of the commonest words are in enough rows to be given a weight of their own.
size_t common_words(const WeightedTerm& term, size_t classes) {
  size_t words = 0;
  while (words < std::min<size_t>(term.grid.cells(), kMostCommonWords) &&
         std::accumulate(&term.counts[words * classes], &term.counts[words * classes] + classes, 0.0) >=
             kRowsForCommon) {
    ++words;
  }
  return words;
}

// An ordered column is seen at up to three blurs, and the weights decide how smooth its effect is.
void add_single_terms(WeightedSum& model, const CodedRows& sample) {
  const bool many_rows =
      rows_in(sample) > std::max(kRowsForFine, kRowsForFinePerColumn * model.codings.size());
  for (uint32_t column = 0; column < model.codings.size(); ++column) {
    const Coding& coding = model.codings[column];
    const auto add = [&](WeightedTerm::View view, double blur) {
      model.terms.push_back({Grid({{column, coding.steps, blur}}, model.codings), view});
    };
    const double blur = blur_for(coding.places.size(), kPlainParts);
    add(WeightedTerm::View::kPlain, blur);
    if (coding.places.size() >= 3) add(WeightedTerm::View::kBroad, blur_for(coding.steps, kBroadParts));
    if (many_rows && blur > 0.2) add(WeightedTerm::View::kFine, blur_for(coding.steps, kFineParts));
  }
  const double start = std::min(0.3, 3.0 / std::max<size_t>(model.terms.size(), 1));
  for (WeightedTerm& term : model.terms) {
    count_rows(model, sample, term);
    term.weight = start;
    if (model.is_text(term)) term.word_weights.assign(common_words(term, model.classes()), start);
  }
}

// The finest grid on `columns` that the rows can fill and that stays small, if any does.
std::optional<Grid> joint_grid(const WeightedSum& model, const Columns& columns, double rows) {
  const double fillable = 2.5 * std::pow(rows / model.classes(), 1.0 / (columns.size() + 1));
  const auto bins = static_cast<uint32_t>(std::clamp(std::round(fillable), 3.0, kMostGroups));
  for (uint32_t most = kMostGroups; most >= 3; --most) {
    std::vector<Axis> axes;
    double cells = 1;
    for (const uint32_t column : columns) {
      const Coding& coding = model.codings[column];
      Axis& axis = axes.emplace_back(Axis{column, std::min(coding.steps, most)});
      if (!coding.places.empty()) {
        axis.splits = coding.splits(std::min(bins, most));
        axis.groups = axis.splits.size() + 1;
        axis.blur = axis.groups < 3 ? 0 : kJointBlur;
      }
      cells *= axis.states(coding);
    }
    if (cells <= std::min(kMostCells, kMostEntries / model.classes())) return Grid(axes, model.codings);
  }
  return std::nullopt;
}

Columns columns_of(const WeightedTerm& term) {
  Columns columns;
  for (const Axis& axis : term.grid.axes()) columns.push_back(axis.column);
  return columns;
}

// Present terms with one more column, where both the term and the column have the most influence.
std::vector<Grid> candidates(const WeightedSum& model, const std::vector<double>& influences, double rows) {
  std::vector<double> of_term(model.terms.size());
  std::vector<double> of_column(model.codings.size());
  std::set<Columns> seen;
  for (size_t i = 0; i < model.terms.size(); ++i) {
    if (model.is_text(model.terms[i])) continue;
    of_term[i] = influences[i] + 1e-9;
    for (const uint32_t column : *seen.insert(columns_of(model.terms[i])).first)
      of_column[column] += of_term[i];
  }
  std::vector<Columns> wider;
  std::vector<double> promise;
  const std::vector<size_t> best_columns = greatest(of_column, kMostTried);
  for (const size_t i : greatest(of_term, kMostTried)) {
    for (const size_t column : best_columns) {
      Columns columns = columns_of(model.terms[i]);
      if (of_term[i] == 0 || of_column[column] == 0 || std::ranges::binary_search(columns, column)) continue;
      columns.insert(std::ranges::upper_bound(columns, column), column);
      wider.push_back(std::move(columns));
      promise.push_back(of_term[i] * of_column[column]);
    }
  }
  std::vector<Grid> grids;
  for (const size_t i : greatest(promise, promise.size())) {
    if (grids.size() == kMostTried) break;
    if (!seen.insert(wider[i]).second) continue;
    if (std::optional<Grid> grid = joint_grid(model, wider[i], rows)) grids.push_back(std::move(*grid));
  }
  return grids;
}

// Among many candidates some gain by chance, and about as many lose as much by chance. So the bar is set
// where those above it outnumber their mirror images two to one.
double least_gain(const std::vector<double>& gains) {
  double least = HUGE_VAL;
  for (const double bar : gains) {
    const auto above = std::ranges::count_if(gains, [&](double gain) { return gain >= bar; });
    const auto mirrored = std::ranges::count_if(gains, [&](double gain) { return gain <= -bar; });
    if (bar >= kLeastGain && above >= 2 * mirrored) least = std::min(least, bar);
  }
  return least;
}

// Returns whether any term was worth adding.
bool add_joint_terms(WeightedSum& model, const CodedRows& sample, const TermFitter& fitter, size_t threads) {
  const std::vector<Grid> grids = candidates(model, fitter.influences(), rows_in(sample));
  std::vector<double> gains(grids.size());
  const int cores = tbb::this_task_arena::max_concurrency();
  tbb::task_arena(threads == 0 ? cores : std::min<size_t>(threads, cores)).execute([&] {
    tbb::parallel_for(size_t{0}, grids.size(), [&](size_t i) { gains[i] = fitter.gain(grids[i]); });
  });
  const double least = least_gain(gains);
  const size_t before = model.terms.size();
  for (const size_t i : greatest(gains, std::clamp<size_t>(2 * model.codings.size(), 16, kMostAdded))) {
    if (gains[i] >= least) count_rows(model, sample, model.terms.emplace_back(WeightedTerm{grids[i]}));
  }
  return model.terms.size() > before;
}

void drop_negligible_terms(WeightedSum& model) {
  double total = 0;
  for (const WeightedTerm& term : model.terms) total += std::abs(term.weight);
  const double least = kNegligible * total / model.terms.size();
  std::erase_if(model.terms, [&](const WeightedTerm& term) {
    return !model.is_text(term) && std::abs(term.weight) < least;
  });
}

}  // namespace

size_t bins_for(double rows) { return static_cast<size_t>(std::clamp(3 * std::sqrt(rows), 8.0, 256.0)); }

WeightedSum choose_terms(std::vector<Coding> codings, const CodedRows& sample,
                         std::span<const double> class_rows, size_t threads) {
  WeightedSum model{std::move(codings), {}, std::vector<double>(class_rows.size())};
  add_single_terms(model, sample);
  TermFitter fitter(model, sample, class_rows);
  fitter.fit(kSearchRows, kSearchTolerance);
  for (int round = 0; round < kRounds; ++round) {
    const double before = fitter.loss();
    if (!add_joint_terms(model, sample, fitter, threads)) break;
    fitter.fit(kSearchRows, kSearchTolerance);
    if (fitter.loss() > before * (1 - kLeastProgress)) break;
  }
  drop_negligible_terms(model);
  return model;
}

void settle_weights(WeightedSum& model, const CodedRows& sample, std::span<const double> class_rows) {
  TermFitter(model, sample, class_rows).fit(kFinalRows, kFinalTolerance);
  drop_negligible_terms(model);
}

}  // namespace nbayes
