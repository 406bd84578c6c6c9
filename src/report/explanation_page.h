#pragma once

// The readable form of one row's explanation.

#include "nbayes/report/explanation_formats.h"

namespace nbayes {

/// The row that is explained, and how it is to be shown.
struct ExplainedRow {
  const Scorer& scorer;
  const ScoredRows& rows;
  size_t at;
  const Output& output;
  const ExplanationView& view;
  const Scorer* smoothed;  // the same model with --alpha 1, if it has --alpha 0
};

/// The verdict, the table or the steps, and the remarks under them.
std::string explanation_page(const ExplainedRow& row, Explanation explanation);

/// A line for each summand, with a column for each class and bars for the evidence.
std::string explanation_table(const ExplainedRow& row, const Explanation& explanation);

/// Each factor with its numbers filled in, their product, and Bayes' rule.
std::string explanation_steps(const ExplainedRow& row, const Explanation& explanation);

/// A class's posterior, which is 0% or 100% only if it is exactly so.
std::string posterior_percent(const std::vector<double>& log_scores, size_t label);

/// A line about the classes after the first `shown`, if there are any.
std::string other_classes_note(const Screen& screen, const Model& model, const Explanation& explanation,
                               size_t shown);

/// The winner's colour and its rival's, which people who confuse red and green can tell apart.
inline constexpr Screen::Ink kWinnerInk = Screen::Ink::kCyan;
inline constexpr Screen::Ink kRivalInk = Screen::Ink::kYellow;
Screen::Ink ink_of_rank(const Explanation& explanation, size_t rank);

}  // namespace nbayes
