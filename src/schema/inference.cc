#include "nbayes/schema/inference.h"

#include <algorithm>
#include <array>

#include "nbayes/cell/level.h"
#include "nbayes/cell/missing.h"
#include "nbayes/cell/unicode.h"
#include "nbayes/io/error.h"

namespace nbayes {
namespace {

bool is_all_flags(const ColumnProfile& profile) {
  return profile.flags > 0 && profile.flags + profile.markers >= profile.cells * (1 - 1e-12);
}

// Ratings, counts and category codes, perhaps with a "5+" or a "more".
bool has_few_whole_numbers(const ColumnProfile& profile) {
  const size_t words = profile.distinct - profile.distinct_markers - profile.distinct_numbers;
  return profile.numbers > 0 && !profile.has_fractions && profile.has_few_numbers() && words <= 3 &&
         profile.numbers >= 3 * static_cast<double>(profile.first_numbers.size());
}

std::pair<ColumnType, std::string> first_fitting_rule(const Column& column, const ColumnProfile& profile,
                                                      ColumnType numeric) {
  using enum ColumnType;
  const size_t values = profile.distinct - profile.distinct_markers;
  if (values > 1 && !profile.has_fractions && is_named_like_id(column.name) && profile.distinct_share() > 0.9)
    return {kIgnore, "distinct values, named like an id"};
  if (is_all_flags(profile)) return {kBernoulli, "only 0 and 1, or true and false"};
  if (profile.has_codes() && profile.is_mostly_numbers()) {
    if (profile.cells >= 20 && profile.distinct_share() > 0.9)
      return {kIgnore, "an identifier: nearly all distinct"};
    return {kCategorical, "zero-padded codes"};
  }
  if (has_few_whole_numbers(profile)) return {kCategorical, "a few whole numbers that repeat"};
  if (profile.is_mostly_numbers()) return {numeric, "numbers"};
  if (profile.is_mostly_dates()) return {kIgnore, "dates or times"};
  if (values > 1 && (profile.has_long_texts() || profile.has_distinct_phrases()))
    return {kText, "varied phrases"};
  if (profile.cells >= 20 && values > 1 && static_cast<double>(profile.distinct) > 0.9 * profile.cells)
    return {kIgnore, "an identifier: nearly all distinct"};
  return {kCategorical, profile.numbers > 0 ? "words among the numbers" : "names that repeat"};
}

}  // namespace

void ColumnProfile::add(std::string_view level, double rows, Tokenizer& tokenizer) {
  cells += rows;
  ++distinct;
  const NumberReading reading = read_number(level);
  if (!reading.is_number()) {
    words += rows * tokenizer.count_words(level);
    if (is_number_marker(level)) {
      markers += rows;
      ++distinct_markers;
    } else if (is_date_or_time(level)) {
      dates += rows;
    } else if (level.size() <= 15 && read_flag(level)) {
      flags += rows;
    }
    return;
  }
  words += rows;
  numbers += rows;
  const size_t width = is_all_digits(level) ? level.size() : 0;
  code_width = distinct_numbers++ == 0 || width == code_width ? width : 0;
  has_zero_padding |= is_zero_padded(level);
  if (!has_few_numbers()) return;
  const std::string plain = plain_whole_number(level);
  has_fractions |= !is_all_digits(std::string_view(plain).substr(plain.starts_with('-')));
  if (plain == "0" || plain == "1") flags += rows;
  first_numbers.insert(plain);
}

bool is_named_like_id(std::string_view name) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"id",      "rid",       "uid",      "pid",       "cid",        "uuid",
       "guid",    "index",     "idx",      "no",        "no.",        "#",
       "row",     "rowid",     "rownames", "userid",    "customerid", "passengerid",
       "orderid", "productid", "itemid",   "patientid", "studentid",  "employeeid"});
  static constexpr auto kEndings =
      std::to_array<std::string_view>({"_id", " id", "-id", ".id", "编号", "編號", "学号", "學號", "序号",
                                       "序號", "工号", "单号", "账号", "手机号", "身份证号"});
  const std::string folded = fold(name);
  if (std::find(kNames.begin(), kNames.end(), folded) != kNames.end()) return true;
  if (folded.starts_with("unnamed: ") || folded.starts_with("id_")) return true;
  if (std::any_of(kEndings.begin(), kEndings.end(), [&](auto ending) { return folded.ends_with(ending); }))
    return true;
  // PassengerId, userID and 用户id, but not "paid" or "PAID".
  if (name.size() < 3 || !folded.ends_with("id")) return false;
  const auto before = static_cast<uint8_t>(name[name.size() - 3]);
  return (name[name.size() - 2] == 'I' && before >= 'a') || before >= 0x80;
}

LevelKind level_kind_of(const ColumnProfile& profile) {
  if (is_all_flags(profile)) return LevelKind::kFlags;
  const bool whole =
      (profile.has_codes() || has_few_whole_numbers(profile)) && profile.numbers >= profile.others();
  return whole ? LevelKind::kWholeNumbers : LevelKind::kWords;
}

void infer_type(Column& column, const ColumnProfile& profile, ColumnType numeric) {
  std::tie(column.type, column.reason) = first_fitting_rule(column, profile, numeric);
  column.level_kind = column.has_levels() ? level_kind_of(profile) : LevelKind::kWords;
}

}  // namespace nbayes
