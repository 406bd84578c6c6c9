#pragma once

#include <set>
#include <string>
#include <string_view>

#include "nbayes/cell/tokenizer.h"
#include "nbayes/schema/column.h"

namespace nbayes {

/// What a column's values look like, gathered one distinct value at a time. Amounts are in rows.
struct ColumnProfile {
  /// `level` is canonical and not missing.
  void add(std::string_view level, double rows, Tokenizer& tokenizer);

  double cells = 0;
  size_t distinct = 0;
  double markers = 0;  // NA and the like
  size_t distinct_markers = 0;
  double numbers = 0;
  size_t distinct_numbers = 0;
  std::set<std::string> first_numbers;  // plainly spelled; enough to tell whether there are over 10
  bool has_fractions = false;
  double flags = 0;
  double dates = 0;
  double words = 0;
  size_t code_width = 0;  // if all numbers are digits of one width
  bool has_zero_padding = false;

  double others() const { return cells - markers - numbers; }
  bool has_codes() const { return code_width > 0 && has_zero_padding; }
  bool has_few_numbers() const { return first_numbers.size() <= 10; }
  bool is_mostly_numbers() const { return numbers > 0 && numbers >= 0.9 * (cells - markers); }
  bool is_mostly_dates() const { return dates > 0 && dates >= 0.9 * (cells - markers); }
  bool has_long_texts() const { return words >= 8 * cells && distinct > 20; }
  bool has_distinct_phrases() const {
    return words >= 3 * cells && distinct > (cells < 20 ? 0.8 : 0.5) * cells;
  }
  double distinct_share() const {
    return static_cast<double>(distinct - distinct_markers) / (cells - markers);
  }
};

/// id, RID, user_id, PassengerId, 编号, Unnamed: 0...
bool is_named_like_id(std::string_view name);

/// Sets the type, level kind and reason of `column` by the first rule that fits.
/// `numeric` is the type for numbers.
void infer_type(Column& column, const ColumnProfile& profile, ColumnType numeric);

/// How the levels of a column with this profile are spelled.
LevelKind level_kind_of(const ColumnProfile& profile);

}  // namespace nbayes
