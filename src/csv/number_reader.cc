#include "nbayes/csv/number_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "csv/plain_decimals.h"
#include "nbayes/io/error.h"

namespace nbayes {
namespace {

bool is_allowed(double value, bool percent, const NumberRules& rules) {
  if (!(std::abs(value) <= kLargestNumber) || (rules.needs_percent && !percent && value != 0)) return false;
  if (rules.range == NumberRules::Range::kAny) return true;
  return value >= 0 && (rules.range == NumberRules::Range::kNotNegative || value == std::trunc(value));
}

}  // namespace

NumberCell read_number_cell(std::string_view text, const NumberRules& rules, const MissingWords& missing) {
  const NumberReading reading = read_number(text);
  const double value = reading.under(rules.mark);
  if (missing.has(text) || (reading.is_number() ? missing.has(value) : is_number_marker(text))) return {};
  if (!is_allowed(value, reading.percent, rules)) return {kNoNumber, true};
  return {value, false, reading.percent};
}

NumberFindings read_numbers(const Cells& cells, const NumberRules& rules, const MissingWords& missing,
                            std::vector<double>& values) {
  NumberFindings found;
  const auto record = [&](size_t at, const NumberCell& cell) {
    values[at] = cell.value;
    found.percents += cell.percent;
    found.missing += std::isnan(cell.value) && !cell.is_stray;
    if (cell.is_stray)
      found.first_stray = found.strays++ == 0 ? cells.row(at) : std::min(found.first_stray, cells.row(at));
  };

  values.resize(cells.size() + kDecimalsOverrun);
  std::vector<uint32_t> others;
  found.missing = read_plain_decimals(cells, rules.mark, values.data(), others);
  values.resize(cells.size());
  if (rules.needs_percent || rules.range != NumberRules::Range::kAny || missing.has_numbers()) {
    for (size_t at = 0; at < cells.size(); ++at) {
      if (!std::isfinite(values[at])) continue;
      const bool is_missing = missing.has(values[at]);
      if (is_missing || !is_allowed(values[at], false, rules)) record(at, {kNoNumber, !is_missing});
    }
  }

  std::string scratch;
  std::string_view known_missing = "?";
  for (const uint32_t at : others) {
    const NumberCell cell = cells.raw(at) == known_missing
                                ? NumberCell{}
                                : read_number_cell(cells.text(at, scratch), rules, missing);
    if (std::isnan(cell.value) && !cell.is_stray) known_missing = cells.raw(at);
    record(at, cell);
  }
  return found;
}

std::string stray_message(std::string_view text, const std::string& column, const NumberRules& rules,
                          bool training) {
  const NumberReading reading = read_number(text);
  const double value = reading.under(rules.mark);
  if (!reading.is_number()) {
    const std::string retype =
        fmt::format(", name it with --missing, set --type {}", quote(column + "=categorical"));
    return fmt::format("{} is not a number. Correct it{}, or read such cells as missing with --lenient.",
                       quote(text), training ? retype : ", name it with --missing");
  }
  if (reading.is_ambiguous()) {
    if (std::isnan(value)) {
      return fmt::format("{} could be {} or {}. Settle it with --decimal point or --decimal comma.",
                         quote(text), reading.with_point, reading.with_comma);
    }
  } else if (std::isnan(value)) {
    return fmt::format(
        "{} has a decimal {}, unlike the numbers read so far. Correct it, or set --decimal point or "
        "--decimal comma.",
        quote(text), std::isnan(reading.with_point) ? "comma" : "point");
  }
  if (std::abs(value) > kLargestNumber)
    return fmt::format("{} is beyond the limit of 1e145. Use a larger unit, or name it with --missing.",
                       quote(text));
  if (rules.needs_percent && !reading.percent) {
    return fmt::format(
        "{} has no % sign, but the column had one in training, where 12% was read as 0.12. Add the sign.",
        quote(text));
  }
  return fmt::format("{} is {}, which a count cannot be. Correct it, or give the column another --type.",
                     quote(text), value < 0 ? "negative" : "a fraction");
}

}  // namespace nbayes
