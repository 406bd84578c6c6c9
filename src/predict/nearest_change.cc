#include "nbayes/predict/nearest_change.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "nbayes/stats/greatest.h"
#include "nbayes/stats/round_numbers.h"

namespace nbayes {
namespace {

constexpr size_t kMostValues = 128;       // tried for one feature
constexpr size_t kMostWork = 10'000'000;  // terms scored for one row

// Other cells for one feature, a row for each.
struct Trials {
  EncodedColumn cells;
  std::vector<std::string> values;
};

// Changed rows are simply scored again, so this holds for every method.
class ChangeSearch {
 public:
  ChangeSearch(const Scorer& scorer, const Evidence& evidence, size_t row, const Explanation& explanation,
               bool keeps_rival)
      : scorer_(scorer),
        model_(scorer.model()),
        evidence_(evidence),
        row_(row),
        explanation_(explanation),
        keeps_rival_(keeps_rival) {}

  NearestChange run() {
    size_t terms = contributions_.size();
    for (const EncodedColumn& column : evidence_.columns)
      terms += column.word_ends.empty() ? 1 : column.words_of(row_).size();
    const size_t rows = kMostWork / ((terms + 1) * model_.classes.size());
    most_values_ = std::clamp<size_t>(rows, 8, kMostValues);
    const std::vector<size_t> features = present_features();
    const size_t tried = std::min(features.size(), std::max<size_t>(rows / most_values_, 1));

    std::optional<Change> best;
    const double lead = judge(explanation_.log_scores).lead;
    for (const size_t feature : std::span(features).first(tried)) {
      for (Change& change : score(feature, trials_for(feature))) {
        if (change.lead < (best ? best->lead : lead - 1e-9)) best = std::move(change);
      }
    }
    if (best && best->flips && model_.features[best->feature].has_numbers()) draw_back(*best);
    return {best, tried == features.size()};
  }

 private:
  // Those that speak most for the winner come first, as they have the most to take back.
  std::vector<size_t> present_features() const {
    std::vector<double> support(model_.features.size());
    for (const Contribution& contribution : contributions_) {
      for (const size_t feature : contribution.features)
        support[feature] += std::clamp(explanation_.evidence(contribution.log_likelihood), -1e300, 1e300);
    }
    std::vector<size_t> features = greatest(support, support.size());
    std::erase_if(features, [&](size_t feature) {
      const EncodedColumn& column = evidence_.columns[feature];
      return (column.numbers.empty() && column.levels.empty()) || column.is_missing(row_);
    });
    return features;
  }

  Trials trials_for(size_t position) const {
    const Feature& feature = model_.features[position];
    if (feature.type == ColumnType::kText) return without_a_word(position);
    if (feature.has_levels()) return other_levels(feature);
    const Moments overall = feature.overall_moments();
    return overall.has_spread() ? numbers_between(position, overall.min, overall.max) : Trials();
  }

  Trials other_levels(const Feature& feature) const {
    Trials trials;
    for (const size_t level : greatest(feature.totals(), most_values_)) {
      trials.cells.levels.push_back(static_cast<int32_t>(level));
      trials.values.push_back(
          feature.level_kind == LevelKind::kThreshold
              ? fmt::format("{} {}", level == 0 ? "at most" : "above", model_.options.binarize.value_or(0))
              : std::string(feature.levels[level]));
    }
    return trials;
  }

  // The nearest to the row's own number come first. What looks like a count stays whole.
  Trials numbers_between(size_t position, double low, double high) const {
    const Feature& feature = model_.features[position];
    const Moments overall = feature.overall_moments();
    const double own = evidence_.columns[position].numbers[row_];
    const auto is_whole = [](double x) { return std::abs(x - std::round(x)) < 1e-6; };
    const bool are_whole =
        is_whole(own) && is_whole(overall.min) && is_whole(overall.max) && is_whole(overall.sum());
    Trials trials;
    std::vector<double>& numbers = trials.cells.numbers =
        round_numbers(low, high, most_values_, are_whole ? 1 : 0);
    for (const double end : {low, high}) {
      if (end != own && std::ranges::count(numbers, end) == 0) numbers.push_back(end);
    }
    std::ranges::stable_sort(numbers, {}, [&](double x) { return std::abs(x - own); });
    for (const double x : numbers)
      trials.values.push_back(feature.percent ? fmt::format("{:.12g}%", 100 * x) : fmt::format("{}", x));
    return trials;
  }

  Trials without_a_word(size_t position) const {
    std::map<std::string, double> support;
    for (const Contribution& contribution : contributions_) {
      if (contribution.features != std::vector{position}) continue;
      for (const Contribution::Word& word : contribution.words)
        support[word.text] = explanation_.evidence(word.log_likelihood);
    }
    Trials trials;
    for (const auto& [word, evidence] : support) trials.values.push_back(word);
    std::ranges::stable_sort(trials.values, std::greater(),
                             [&](const std::string& word) { return support[word]; });
    trials.values.resize(std::min(trials.values.size(), most_values_));
    for (const std::string& word : trials.values) {
      std::ranges::remove_copy(evidence_.columns[position].words_of(row_),
                               std::back_inserter(trials.cells.words),
                               model_.features[position].levels.find(word));
      trials.cells.word_ends.push_back(trials.cells.words.size());
      trials.cells.levels.push_back(0);
    }
    return trials;
  }

  std::vector<Change> score(size_t feature, Trials trials) const {
    if (trials.values.empty()) return {};
    Evidence changed{trials.values.size(), std::vector<EncodedColumn>(evidence_.columns.size())};
    const std::vector<size_t> copies(changed.rows, row_);
    for (size_t at = 0; at < changed.columns.size(); ++at)
      changed.columns[at].append(evidence_.columns[at], copies);
    changed.columns[feature] = std::move(trials.cells);
    Scores scores;
    scorer_.score(changed, scores);
    std::vector<Change> changes;
    for (size_t at = 0; at < changed.rows; ++at) {
      Change& change = changes.emplace_back(judge({scores.row(at).begin(), scores.row(at).end()}));
      change.feature = feature;
      change.value = std::move(trials.values[at]);
    }
    return changes;
  }

  // If the winner and the rival are both ruled out the lead is NaN, which is never the least.
  Change judge(std::vector<double> log_scores) const {
    const size_t winner = explanation_.winner();
    size_t rival = explanation_.rival();
    for (size_t label = 0; label < log_scores.size() && !keeps_rival_; ++label) {
      if (label != winner && log_scores[label] > log_scores[rival]) rival = label;
    }
    const double lead = log_scores[winner] - log_scores[rival];
    return {0, "", std::move(log_scores), rival, lead, lead < 0 || (lead == 0 && rival < winner)};
  }

  // Finds the nearest number that still flips: over the whole range, and then more finely.
  void draw_back(Change& change) const {
    const size_t feature = change.feature;
    const Moments overall = model_.features[feature].overall_moments();
    const double own = std::clamp(evidence_.columns[feature].numbers[row_], overall.min, overall.max);
    std::pair range(overall.min, overall.max);
    for (int round = 0; round < 2; ++round) {
      const Trials trials = numbers_between(feature, range.first, range.second);
      const std::vector<Change> changes = score(feature, trials);
      const auto first = std::ranges::find_if(changes, &Change::flips);
      if (first == changes.end()) return;
      change = *first;
      range = std::minmax(own, trials.cells.numbers[first - changes.begin()]);
    }
  }

  const Scorer& scorer_;
  const Model& model_;
  const Evidence& evidence_;
  size_t row_;
  const Explanation& explanation_;
  bool keeps_rival_;
  std::vector<Contribution> contributions_ = scorer_.itemize(evidence_, row_);
  size_t most_values_ = kMostValues;
};

}  // namespace

NearestChange nearest_change(const Scorer& scorer, const Evidence& evidence, size_t row,
                             const Explanation& explanation, bool keeps_rival) {
  return ChangeSearch(scorer, evidence, row, explanation, keeps_rival).run();
}

}  // namespace nbayes
