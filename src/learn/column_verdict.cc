// Deciding a column's type from what has been counted, during the pass and at its end.

#include <fmt/core.h>

#include <algorithm>

#include "learn/column_survey.h"
#include "learn/similar_levels.h"
#include "nbayes/cell/level.h"

namespace nbayes {
namespace {

// Enough distinct values to tell identifiers and phrases from categories.
constexpr size_t kManyLevels = 2048;
constexpr size_t kManyDates = 30'000;

std::string type_option(const Column& column, std::string_view type) {
  return "--type " + quote(fmt::format("{}={}", column.name, type));
}

}  // namespace

ColumnProfile ColumnSurvey::profile() const {
  ColumnProfile profile;
  const std::vector<double> totals = statistics_.totals();
  for (size_t level = 0; level < totals.size(); ++level) {
    profile.add(statistics_.levels[level], totals[level] * context_.rows_per_weight,
                context_.tools.tokenizer);
  }
  return profile;
}

void ColumnSurvey::glance(const ColumnBlock& first) {
  constexpr size_t kGlancedRows = 64;
  if (settled_ || is_named_like_id(column_.name)) return;
  DigestTools& tools = context_.tools;
  const Cells cells = first.cells();
  const Cells some = cells.part(0, std::min(cells.size(), kGlancedRows));
  if (read_numbers(some, rules(first), tools.missing, tools.values).strays > 0) return;

  bool could_be_codes = true;
  size_t width = 0;
  for (size_t at = 0; at < some.size() && could_be_codes; ++at) {
    if (std::isnan(tools.values[at])) continue;
    const std::string level = canonical_level(some.text(at, tools.scratch));
    could_be_codes = is_all_digits(level) && (width == 0 || level.size() == width);
    width = level.size();
  }
  std::erase_if(tools.values, [](double value) { return std::isnan(value); });
  std::sort(tools.values.begin(), tools.values.end());
  if (could_be_codes || std::unique(tools.values.begin(), tools.values.end()) - tools.values.begin() <= 10)
    return;
  if (read_numbers(cells, rules(first), tools.missing, tools.values).strays == 0) mode_ = Mode::kNumbers;
}

// Runs whenever the levels have grown by a good factor, so that all reviews together take linear time.
void ColumnSurvey::review() {
  const size_t levels = statistics_.levels.size();
  next_review_ = std::min((levels < kManyLevels ? 2 : 4) * levels, kMostLevels + 1);
  if (settled_) {
    if (column_.type == ColumnType::kBernoulli && levels > 100)
      finish_levels();  // refuses it now, not at the end
    next_review_ = column_.type == ColumnType::kBernoulli ? levels + 1 : SIZE_MAX;
    return;
  }
  const ColumnProfile seen = profile();
  Column guess = column_;
  infer_type(guess, seen, context_.options.numeric);
  const bool many = levels >= kManyLevels;
  if (guess.has_numbers()) {
    if (seen.has_few_numbers() || (first_stray_ && !context_.reading.lenient)) {
      failed_ = many && first_stray_;  // until then, more words may yet make it categorical
      return;
    }
    code_width_ = seen.code_width;
    levels_to_numbers();
  } else if (guess.type == ColumnType::kText && (many || seen.has_long_texts())) {
    if (!seen.has_long_texts()) set_aside_ = std::make_unique<SetAside>(statistics_);
    levels_to_words();
  } else if (seen.is_mostly_dates() && levels >= kManyDates) {
    statistics_ = {};
    mode_ = Mode::kDates;
  } else if ((many && seen.distinct_share() > 0.97 && !seen.is_mostly_dates()) || levels > kMostLevels) {
    set_aside_ = std::make_unique<SetAside>(statistics_);
    distinct_share_ = seen.distinct_share();
    statistics_ = {};
    mode_ = Mode::kSetAside;
  }
}

void ColumnSurvey::levels_to_numbers() {
  const ColumnStatistics counted = std::exchange(statistics_, {});
  statistics_.moments.resize(context_.groups);
  auto mark = marks_.begin();
  for (size_t level = 0; level < counted.levels.size(); ++level) {
    while (mark + 1 != marks_.end() && (mark + 1)->first <= level) ++mark;
    const std::string_view text = counted.levels[level];
    const NumberCell cell = read_number_cell(text, rules(mark->second), context_.tools.missing);
    const double rows = counted.total(level) * context_.rows_per_weight;
    if (cell.is_stray) strays_ += rows;
    if (std::isnan(cell.value)) continue;
    numbers_ += rows;
    percents_ += cell.percent ? rows : 0;
    for (size_t group = 0; group < counted.counts.size(); ++group) {
      statistics_.moments[group].add(Moments::of(cell.value, counted.counts[group][level]));
    }
  }
  mode_ = Mode::kNumbers;
}

void ColumnSurvey::levels_to_words() {
  const ColumnStatistics counted = std::exchange(statistics_, {});
  last_text_of_word_.clear();
  WeightedTexts words;
  for (uint32_t group = 0; group < counted.counts.size(); ++group) {
    for (size_t level = 0; level < counted.levels.size(); ++level) {
      const double count = counted.counts[group][level];
      if (count > 0) words.add(counted.levels[level], group, count, context_.tools.tokenizer);
    }
  }
  add_words(words);
  mode_ = Mode::kWords;
}

std::optional<ColumnSurvey::Stray> ColumnSurvey::stray() const {
  if (!first_stray_ || context_.reading.lenient) return std::nullopt;
  if (mode_ == Mode::kNumbers || mode_ == Mode::kThreshold) return first_stray_;
  if (mode_ != Mode::kLevels) return std::nullopt;
  // Most columns with a stray are plain words, which a few levels show without a whole profile.
  if (statistics_.levels.size() > kManyLevels && !failed_ &&
      !read_number(statistics_.levels[kManyLevels]).is_number())
    return std::nullopt;
  Column guess = column_;
  infer_type(guess, profile(), context_.options.numeric);
  return guess.has_numbers() ? first_stray_ : std::nullopt;
}

void ColumnSurvey::ignore(std::string reason) {
  column_.type = ColumnType::kIgnore;
  column_.reason = std::move(reason);
  settled_ = true;
  mode_ = Mode::kIgnored;
}

void ColumnSurvey::settle_type() {
  const auto set = [&](ColumnType type, const char* reason) {
    std::tie(column_.type, column_.reason) = std::pair(type, reason);
  };
  const auto undecided = [&](std::string_view what) {
    return Error(fmt::format("column {} {}. Leave it out with --ignore {}, or set {}.", quote(column_.name),
                             what, quote(column_.name), type_option(column_, "categorical")));
  };
  if (mode_ == Mode::kNumbers) {
    if (late_code_ && code_width_ > 0) throw LineError(*late_code_);
    if (numbers_ < 9 * strays_) throw undecided("begins with numbers, but over a tenth of its cells are not");
    set(context_.options.numeric, "numbers");
  } else if (mode_ == Mode::kWords) {
    set(ColumnType::kText, "varied phrases");
  } else if (mode_ == Mode::kDates) {
    if (sampled_dates_ < 0.9 * sampled_) throw undecided("begins with dates and goes on with other values");
    set(ColumnType::kIgnore, "dates or times");
  } else if (mode_ == Mode::kSetAside) {
    if (distinct_share_ <= 0.9)
      throw undecided("has over a million distinct values, yet too many repeats for an identifier");
    set(ColumnType::kIgnore, "an identifier: nearly all distinct");
  } else {
    const ColumnProfile seen = profile();
    infer_type(column_, seen, context_.options.numeric);
    if (seen.cells == 0) column_.reason = "no values";
    if (column_.has_numbers()) levels_to_numbers();
    if (column_.type == ColumnType::kText) levels_to_words();
    if (column_.has_levels() && column_.level_kind == LevelKind::kWords && first_stray_ &&
        seen.numbers > seen.others() && (seen.has_fractions || !seen.has_few_numbers())) {
      context_.reading.notify(
          fmt::format("column {} is mostly numbers, but words such as {} on line {} make it categorical. If "
                      "they mean missing, name them with --missing.",
                      quote(column_.name), quote(first_stray_->text), first_stray_->error.line()));
    }
  }
}

void ColumnSurvey::finish_numbers() {
  const std::string column = "column " + quote(column_.name);
  if (strays_ > 0 && !context_.reading.lenient) {
    throw Error(fmt::format("{} has words among its numbers. Set {}, or read them as missing with --lenient.",
                            column, type_option(column_, "categorical")));
  }
  if (strays_ > 0)
    context_.reading.notify(fmt::format("{}: read {} as missing (--lenient).", column,
                                        count_of(std::round(strays_), "stray cell")));
  if (!is_from_model_) column_.percent = percents_ > 0 && percents_ == numbers_;
  if (percents_ > 0 && !column_.percent) {
    context_.reading.notify(
        fmt::format("{}: only some numbers have a % sign; 12% is read as 0.12, and 12 as 12.", column));
  }
}

void ColumnSurvey::finish_levels() {
  const bool is_bernoulli = column_.type == ColumnType::kBernoulli;
  if (column_.chosen && !is_from_model_) {
    column_.level_kind = level_kind_of(profile());
    // Whatever the two levels are, NA beside them is missing.
    if (is_bernoulli && statistics_.levels.size() > 2 && column_.level_kind == LevelKind::kWords)
      column_.level_kind = LevelKind::kWholeNumbers;
    if (is_bernoulli && statistics_.levels.empty()) column_.level_kind = LevelKind::kFlags;
  }
  bool spelled_out = false;
  if (column_.level_kind != LevelKind::kWords) {
    statistics_.rename_levels([&](std::string_view level) {
      spelled_out |= read_flag(level) && !read_number(level).is_number();
      return column_.level_of(level);
    });
  }
  if (column_.level_kind == LevelKind::kFlags) {
    for (const char* flag : {"0", "1"}) {
      if (is_bernoulli) statistics_.levels.add(flag);
    }
    fit_counts();
    if (spelled_out)
      statistics_.rename_levels([](std::string_view level) {
        return std::string(level == "0" ? "false" : level == "1" ? "true" : level);
      });
  }
  const size_t levels = statistics_.levels.size();
  if (is_bernoulli && (levels > 2 || (levels < 2 && !is_from_model_))) {
    throw Error(fmt::format(
        "column {} is bernoulli, which needs exactly two levels, but it has {}. Set {}, or for numbers add "
        "--binarize THRESHOLD.",
        quote(column_.name), list_of(statistics_.levels.texts(), 4), type_option(column_, "categorical")));
  }
  if (is_from_model_ && !column_.chosen && levels > 10) {
    Column alone = column_;
    infer_type(alone, profile(), context_.options.numeric);
    if (alone.has_numbers()) {
      context_.reading.notify(
          fmt::format("column {} is categorical in the model, but has {} different numbers here. If they are "
                      "measurements, train that model again with {}.",
                      quote(column_.name), levels, type_option(column_, "gaussian")));
    }
  }
  if (const auto similar = find_similar_levels(statistics_.levels)) {
    context_.reading.notify(fmt::format("column {}: {}", quote(column_.name), *similar));
  }
}

Feature ColumnSurvey::finish() {
  if (!settled_) settle_type();
  if (mode_ == Mode::kNumbers || mode_ == Mode::kThreshold) finish_numbers();
  if (mode_ == Mode::kLevels && column_.has_levels()) finish_levels();
  if (column_.type == ColumnType::kIgnore) statistics_ = {};
  return {std::move(column_), std::move(statistics_)};
}

}  // namespace nbayes
