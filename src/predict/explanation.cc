#include "nbayes/predict/explanation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace nbayes {
namespace {

void add_to(std::vector<double>& sums, const std::vector<double>& logs) {
  std::transform(sums.begin(), sums.end(), logs.begin(), sums.begin(), std::plus());
}

Reason reason_of(Contribution contribution, const ScoredRows& rows, size_t at) {
  Reason reason;
  static_cast<Contribution&>(reason) = std::move(contribution);
  for (const size_t feature : reason.features) {
    if (feature != reason.features.front()) reason.value += ", ";
    const std::string cell = rows.value(at, feature);
    reason.value += cell.empty() && reason.status != Contribution::Status::kMissing ? "?" : cell;
  }
  return reason;
}

// Sorts `reasons` by strength, and adds all but the first `most` to `rest`. Returns how many those were.
size_t keep_strongest(const Explanation& explanation, std::vector<Reason>& reasons, size_t most,
                      Reason& rest) {
  std::stable_sort(reasons.begin(), reasons.end(), [&](const Reason& a, const Reason& b) {
    return std::abs(explanation.evidence(a.log_likelihood)) >
           std::abs(explanation.evidence(b.log_likelihood));
  });
  const size_t dropped = reasons.size() - std::min(most, reasons.size());
  for (size_t at = most; at < reasons.size(); ++at) add_to(rest.log_likelihood, reasons[at].log_likelihood);
  reasons.resize(reasons.size() - dropped);
  return dropped;
}

std::vector<Reason> words_of(const Reason& text) {
  std::vector<Reason> words;
  for (const Contribution::Word& word : text.words) {
    Reason& reason = words.emplace_back();
    reason.kind = Reason::Kind::kWord;
    reason.name = text.name;
    reason.features = text.features;
    reason.log_likelihood = word.log_likelihood;
    reason.working = word.working;
    reason.value = word.text;
    reason.times = word.count;
    reason.weight = word.weight;
  }
  return words;
}

// What a text adds beyond the words that it holds: under the Bernoulli model, the words that it lacks.
std::vector<double> share_of_absent_words(const Reason& text) {
  std::vector<double> present(text.log_likelihood.size());
  for (const Contribution::Word& word : text.words) add_to(present, word.log_likelihood);
  std::vector<double> absent(present.size());
  for (size_t label = 0; label < absent.size(); ++label) {
    const double gap = text.log_likelihood[label] - present[label];
    const bool is_rounding = std::abs(gap) < 1e-11 * (1 + std::abs(present[label]));
    absent[label] = std::isinf(present[label]) || is_rounding ? 0 : gap;
  }
  return absent;
}

std::vector<size_t> rank_classes(const std::vector<double>& log_scores, std::optional<size_t> versus) {
  std::vector<size_t> ranking(log_scores.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::sort(ranking.begin(), ranking.end(),
            [&](size_t a, size_t b) { return std::pair(-log_scores[a], a) < std::pair(-log_scores[b], b); });
  if (const auto chosen = std::find(ranking.begin() + 1, ranking.end(), versus); chosen != ranking.end())
    std::rotate(ranking.begin() + 1, chosen, chosen + 1);
  return ranking;
}

}  // namespace

double log_sum_exp(const std::vector<double>& logs) {
  const double highest = *std::max_element(logs.begin(), logs.end());
  if (std::isinf(highest)) return highest;
  double sum = 0;
  for (const double log : logs) sum += std::exp(log - highest);
  return highest + std::log(sum);
}

double Explanation::evidence(const std::vector<double>& logs) const {
  return logs[winner()] == logs[rival()] ? 0 : logs[winner()] - logs[rival()];  // both may be -inf
}

void Explanation::split_texts(size_t most) {
  for (Reason& reason : std::exchange(reasons, {})) {
    if (reason.words.empty()) {
      reasons.push_back(std::move(reason));
      continue;
    }
    std::vector<Reason> words = words_of(reason);
    Reason rest;
    rest.kind = Reason::Kind::kOtherWords;
    rest.name = reason.name;
    rest.log_likelihood = share_of_absent_words(reason);
    const bool absent = rest.log_likelihood != std::vector<double>(log_scores.size());
    const size_t others = keep_strongest(*this, words, most, rest);
    rest.value = others == 0 ? "absent words"
                 : absent    ? "other and absent words"
                             : count_of(static_cast<double>(others), "other word");
    std::move(words.begin(), words.end(), std::back_inserter(reasons));
    if (others > 0 || absent) reasons.push_back(std::move(rest));
  }
}

std::vector<double> Explanation::running_probabilities() const {
  std::vector<double> sums = log_prior;
  std::vector<double> running;
  const auto note = [&] {
    running.push_back(std::isinf(sums[winner()]) ? 0 : std::exp(sums[winner()] - log_sum_exp(sums)));
  };
  note();
  for (const Reason& reason : reasons) {
    add_to(sums, reason.log_likelihood);
    note();
  }
  return running;
}

Explanation explain_row(const Scorer& scorer, const ScoredRows& rows, size_t at,
                        const ExplainOptions& options) {
  Explanation explanation;
  explanation.number = rows.number(at);
  explanation.log_prior = scorer.log_prior();
  explanation.log_scores.assign(rows.scores.row(at).begin(), rows.scores.row(at).end());
  explanation.probabilities.assign(rows.probabilities.row(at).begin(), rows.probabilities.row(at).end());
  explanation.ranking = rank_classes(explanation.log_scores, options.versus);
  explanation.is_decided = rows.best[at] != kRuledOut;

  std::vector<Contribution> contributions = scorer.itemize(rows.evidence, at, options.with_working);
  explanation.reasons.reserve(contributions.size());
  for (Contribution& contribution : contributions)
    explanation.reasons.push_back(reason_of(std::move(contribution), rows, at));
  if (!options.top) return explanation;

  Reason rest;
  rest.kind = Reason::Kind::kOtherFeatures;
  rest.log_likelihood.resize(rows.scores.classes());
  const size_t others = keep_strongest(explanation, explanation.reasons, *options.top, rest);
  rest.name = count_of(static_cast<double>(others), "other feature");
  if (others > 0) explanation.reasons.push_back(std::move(rest));
  return explanation;
}

}  // namespace nbayes
