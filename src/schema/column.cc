#include "nbayes/schema/column.h"

#include "nbayes/cell/level.h"
#include "nbayes/cell/missing.h"

namespace nbayes {

bool Column::has_numbers() const {
  return !has_levels() && type != ColumnType::kText && type != ColumnType::kIgnore;
}

NumberRules Column::number_rules(DecimalMark mark) const {
  using Range = NumberRules::Range;
  const Range range = type == ColumnType::kPoisson       ? Range::kCounts
                      : type == ColumnType::kMultinomial ? Range::kNotNegative
                                                         : Range::kAny;
  return {mark, range, percent};
}

std::optional<std::string> Column::level_of(std::string_view text) const {
  if (level_kind == LevelKind::kWords) return std::string(text);
  if (is_number_marker(text)) return std::nullopt;
  const auto flag = level_kind == LevelKind::kFlags ? read_flag(text) : std::nullopt;
  return flag ? (*flag ? "1" : "0") : plain_whole_number(text);
}

}  // namespace nbayes
