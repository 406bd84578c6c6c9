#include "report/explanation_page.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "nbayes/cell/unicode.h"
#include "nbayes/predict/nearest_change.h"
#include "nbayes/report/figures.h"

namespace nbayes {
namespace {

using Ink = Screen::Ink;

constexpr size_t kUsualWords = 10;
constexpr size_t kUsualTextBytes = 800;
constexpr size_t kNameWidth = 30;

std::string painted_class(const ExplainedRow& row, size_t label, Ink ink) {
  return row.output.screen.paint(ink, fitted(row.scorer.model().classes[label], kNameWidth));
}

std::string verdict(const ExplainedRow& row, const Explanation& explanation) {
  if (!explanation.is_decided)
    return fmt::format("Row {}: no prediction, since every class has probability 0", explanation.number);
  const bool is_tie =
      explanation.winner() != explanation.rival() && explanation.evidence(explanation.log_scores) == 0;
  return fmt::format(
      "Row {}: {} = {}, with probability {}{}", explanation.number,
      fitted(row.scorer.model().target, kNameWidth), painted_class(row, explanation.winner(), kWinnerInk),
      row.output.screen.paint(Ink::kBold, posterior_percent(explanation.log_scores, explanation.winner())),
      is_tie ? " (a tie, which goes to the first class)" : "");
}

// For each byte of `text`, the evidence of the listed words that cover it.
std::vector<double> evidence_by_byte(const ExplainedRow& row, const Explanation& explanation, size_t feature,
                                     std::string_view text) {
  std::map<std::string_view, double> listed;
  for (const Reason& reason : explanation.reasons) {
    if (reason.kind == Reason::Kind::kWord && reason.features.front() == feature)
      listed[reason.value] =
          std::clamp(explanation.evidence(reason.log_likelihood), -1e9, 1e9) / reason.times;
  }
  std::vector<double> evidence(text.size());
  for (const auto& [token, source] :
       Tokenizer(static_cast<int>(row.scorer.model().options.ngrams)).locate(text)) {
    const auto word = listed.find(token);
    for (size_t at = source.begin; word != listed.end() && at < source.end; ++at)
      evidence[at] += word->second;
  }
  return evidence;
}

std::string unseen_words_note(const ExplainedRow& row, size_t feature, std::string_view text) {
  const Model& model = row.scorer.model();
  Tokenizer tokenizer(static_cast<int>(model.options.ngrams));
  StringIndex unseen;
  for (const Tokenizer::Span token : tokenizer.split(text)) {
    if (model.features[feature].levels.find(tokenizer.text_of(token)) < 0)
      unseen.add(tokenizer.text_of(token));
  }
  if (unseen.empty()) return "";
  const Screen& screen = row.output.screen;
  return wrapped("  " + screen.paint(Ink::kFaint, "unseen, so left out: " +
                                                      list_of(unseen.texts(), row.view.all ? SIZE_MAX : 6)),
                 screen.width, "  ");
}

// A text with the listed words in the colour of the class that they favour;
// without colour, as [+word] or [-word].
std::string marked_text(const ExplainedRow& row, const Explanation& explanation, size_t feature) {
  const Screen& screen = row.output.screen;
  const std::string whole = row.rows.value(row.at, feature);
  std::string_view rest = whole;
  while (!rest.empty() && (row.view.all || whole.size() - rest.size() < kUsualTextBytes))
    take_character(rest);
  const std::string_view text = std::string_view(whole).substr(0, whole.size() - rest.size());
  const std::vector<double> evidence = evidence_by_byte(row, explanation, feature, text);
  const auto side = [&](size_t at) { return (evidence[at] > 0) - (evidence[at] < 0); };
  std::string marked =
      screen.paint(Ink::kFaint, fitted(row.scorer.model().features[feature].name, kNameWidth) + ":") + ' ';
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end) {
    while (end < text.size() && side(end) == side(begin)) ++end;
    const std::string piece = printable(text.substr(begin, end - begin));
    marked += side(begin) == 0    ? piece
              : screen.has_colour ? screen.paint(side(begin) > 0 ? kWinnerInk : kRivalInk, piece)
                                  : fmt::format("[{}{}]", side(begin) > 0 ? '+' : '-', piece);
  }
  return wrapped(marked + (rest.empty() ? "" : "…"), screen.width, "  ") +
         unseen_words_note(row, feature, whole) + '\n';
}

std::string marked_texts(const ExplainedRow& row, const Explanation& explanation) {
  std::vector<size_t> done;
  std::string text;
  for (const Reason& reason : explanation.reasons) {
    if (reason.kind != Reason::Kind::kWord || std::ranges::count(done, reason.features.front()) > 0) continue;
    text += marked_text(row, explanation, done.emplace_back(reason.features.front()));
  }
  return text;
}

std::string change_remark(const ExplainedRow& row, const Explanation& explanation) {
  const NearestChange nearest =
      nearest_change(row.scorer, row.rows.evidence, row.at, explanation, row.view.versus.has_value());
  const std::optional<Change>& change = nearest.change;
  if (!change) return nearest.is_thorough ? "No single change narrows the lead." : "";
  const Feature& feature = row.scorer.model().features[change->feature];
  const std::string name = fitted(feature.name, kNameWidth);
  const std::string value = row.output.screen.paint(Ink::kBold, fitted(change->value, kNameWidth));
  const std::string what = feature.type == ColumnType::kText
                               ? fmt::format("without \"{}\" in {}", value, name)
                               : fmt::format("if {} were {} instead of {}", name, value,
                                             fitted(row.rows.value(row.at, change->feature), kNameWidth));
  const auto with_posterior = [&](size_t label, Ink ink) {
    return fmt::format("{} ({})", painted_class(row, label, ink),
                       posterior_percent(change->log_scores, label));
  };
  const std::string winner = with_posterior(explanation.winner(), kWinnerInk);
  const std::string rival = with_posterior(change->rival, kRivalInk);
  if (change->flips) return fmt::format("One change flips it: {}, {} would beat {}.", what, rival, winner);
  return fmt::format("No single change {}flips it. The nearest: {}, {} would still lead {} by {}.",
                     nearest.is_thorough ? "" : "of the strongest features ", what, winner, rival,
                     decimals(change->lead, row.output.precision));
}

std::string smoothing_remark(const ExplainedRow& row) {
  std::vector<double> log_scores = row.smoothed->log_prior();
  for (const Contribution& contribution : row.smoothed->itemize(row.rows.evidence, row.at))
    std::ranges::transform(log_scores, contribution.log_likelihood, log_scores.begin(), std::plus());
  const size_t best = std::ranges::max_element(log_scores) - log_scores.begin();
  return fmt::format(
      "With --alpha 0, one value never seen with a class rules that class out. With --alpha 1 the answer "
      "would be {} ({}).",
      painted_class(row, best, Ink::kBold), posterior_percent(log_scores, best));
}

}  // namespace

std::string posterior_percent(const std::vector<double>& log_scores, size_t label) {
  if (std::isinf(log_scores[label])) return percent(0);
  if (std::ranges::count_if(log_scores, [](double score) { return std::isfinite(score); }) == 1)
    return percent(1);
  return percent(
      std::clamp(std::exp(log_scores[label] - log_sum_exp(log_scores)), 1 - kAlmostOne, kAlmostOne));
}

Screen::Ink ink_of_rank(const Explanation& explanation, size_t rank) {
  return rank > 1 || !explanation.is_decided ? Ink::kBold : rank == 0 ? kWinnerInk : kRivalInk;
}

std::string other_classes_note(const Screen& screen, const Model& model, const Explanation& explanation,
                               size_t shown) {
  if (shown >= model.classes.size()) return "";
  double together = 0;
  for (size_t rank = shown; rank < model.classes.size(); ++rank) {
    const size_t label = explanation.ranking[rank];
    if (std::isfinite(explanation.log_scores[label]))
      together += std::max(explanation.probabilities[label], 1e-300);
  }
  return '\n' + wrapped(fmt::format("Not shown: {}, with {} in all (see --all).",
                                    count_of(static_cast<double>(model.classes.size() - shown), "more class",
                                             "more classes"),
                                    percent(together)),
                        screen.width);
}

std::string explanation_page(const ExplainedRow& row, Explanation explanation) {
  const size_t width = row.output.screen.width;
  explanation.split_texts(row.view.top.value_or(row.view.all ? SIZE_MAX : kUsualWords));
  std::string page = wrapped(verdict(row, explanation), width, "  ") + '\n' + marked_texts(row, explanation);
  page += row.view.with_working ? explanation_steps(row, explanation) : explanation_table(row, explanation);
  const auto remark = [&](const std::string& text) {
    page += text.empty() ? "" : '\n' + wrapped(text, width);
  };
  if (row.smoothed != nullptr && std::ranges::count(explanation.log_scores, -HUGE_VAL) > 0)
    remark(smoothing_remark(row));
  if (explanation.is_decided && !row.view.with_working) remark(change_remark(row, explanation));
  return page;
}

}  // namespace nbayes
