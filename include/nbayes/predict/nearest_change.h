#pragma once

#include <optional>
#include <string>
#include <vector>

#include "nbayes/predict/explanation.h"

namespace nbayes {

/// A row with one cell changed, and what it then scores.
struct Change {
  size_t feature = 0;
  std::string value;  // the new one, or the word that is taken out of a text
  std::vector<double> log_scores;
  size_t rival = 0;
  double lead = 0;  // the old winner's log score less the rival's
  bool flips = false;
};

struct NearestChange {
  std::optional<Change> change;  // none if no change narrows the lead
  bool is_thorough = true;       // false if the table was too wide to try every feature
};

/// The change of one cell that leaves the winner the least lead, over its rival alone if `keeps_rival`.
/// A level may become another level, a number a round number in the range of training, and a text may lose a
/// word. A number that flips the decision moves no further than it must. Missing cells stay missing.
NearestChange nearest_change(const Scorer& scorer, const Evidence& evidence, size_t row,
                             const Explanation& explanation, bool keeps_rival);

}  // namespace nbayes
