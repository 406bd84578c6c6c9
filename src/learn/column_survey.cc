// Counting a column block by block. How its type is decided is in column_verdict.cc.

#include "learn/column_survey.h"

#include <fmt/core.h>

#include <algorithm>

#include "nbayes/cell/level.h"

namespace nbayes {
namespace {

ColumnSurvey::Mode mode_for(const Column& column) {
  using enum ColumnSurvey::Mode;
  if (column.level_kind == LevelKind::kThreshold) return kThreshold;
  if (column.has_levels()) return kLevels;
  return column.has_numbers() ? kNumbers : column.type == ColumnType::kText ? kWords : kIgnored;
}

}  // namespace

ColumnSurvey::ColumnSurvey(Column column, bool settled, SurveyContext& context)
    : column_(std::move(column)),
      settled_(settled),
      context_(context),
      mode_(settled ? mode_for(column_) : Mode::kLevels) {
  if (mode_ == Mode::kThreshold) {
    statistics_.levels.add("0");
    statistics_.levels.add("1");
  }
}

NumberRules ColumnSurvey::rules(DecimalMark mark) const {
  Column assumed;
  assumed.type = context_.options.numeric;
  return (settled_ ? column_ : assumed).number_rules(mark);
}

void ColumnSurvey::make_digest(Mode mode, const ColumnBlock& part, DigestTools& tools,
                               ColumnDigest& digest) const {
  if (mode == Mode::kLevels) digest.count_levels(part.cells(), part.grouped, tools);
  if (mode == Mode::kNumbers) digest.measure_numbers(part.cells(), part.grouped, rules(part), tools);
  if (mode == Mode::kWords) digest.split_words(part.cells(), part.grouped, tools);
  if (mode == Mode::kThreshold) {
    digest.count_above(part.cells(), part.grouped, rules(part), context_.options.model.binarize.value_or(0),
                       tools);
  }
}

std::optional<ColumnSurvey::Mode> ColumnSurvey::digest(const ColumnBlock& part, DigestTools& tools,
                                                       ColumnDigest& digest) const {
  const Mode mode = mode_;
  // In a wide table, whose blocks are large, digests that cannot keep their spellings would fill the memory.
  constexpr size_t kFewKept = 16;
  if (mode == Mode::kLevels && digest.most_kept < std::min<size_t>(kFewKept, levels_seen_))
    return std::nullopt;
  make_digest(mode, part, tools, digest);
  return mode;
}

void ColumnSurvey::add(const ColumnBlock& part, std::optional<Mode> mode, ColumnDigest& made) {
  const Mode current = mode_;
  ColumnDigest& digest = mode == current ? made : context_.digest;
  if (mode != current) make_digest(current, part, context_.tools, digest);
  switch (current) {
    case Mode::kLevels:
      add_levels(part, digest);
      break;
    case Mode::kNumbers:
      add_numbers(part, digest);
      break;
    case Mode::kThreshold:
      note_findings(part, digest.found);
      fit_counts();
      for (const auto& tally : digest.tallies) statistics_.counts[tally.group][tally.spelling] += tally.count;
      break;
    case Mode::kWords:
      add_words(digest.words);
      if (set_aside_) set_aside(part);
      break;
    case Mode::kSetAside:
      set_aside(part);
      break;
    case Mode::kDates:
      sample_dates(part);
      break;
    case Mode::kIgnored:
      break;
  }
}

void ColumnSurvey::fit_counts() {
  check_model_size(size(), column_.name);
  statistics_.fit_counts(context_.groups);
}

void ColumnSurvey::add_levels(const ColumnBlock& part, ColumnDigest& digest) {
  DigestTools& tools = context_.tools;
  const Cells cells = part.cells();
  const DecimalMark mark = part.table.decimal_mark(part.column);
  const size_t levels_before = statistics_.levels.size();
  if (!settled_) note_decimal_mark(part);

  if (has_restored_) digest.spellings->forget_meanings();  // they may be numbers of the levels before that
  digest.spellings->look_up(cells, statistics_.levels, [&](std::string_view text, size_t /*at*/) {
    return tools.missing.has(text) ? -1 : statistics_.levels.add(canonical_level(text, mark));
  });
  fit_counts();
  for (const auto& tally : digest.tallies) {
    const int32_t level = digest.spellings->meanings()[tally.spelling];
    if (level >= 0) statistics_.counts[tally.group][level] += tally.count;
  }

  levels_seen_ = statistics_.levels.size();
  if (statistics_.levels.size() == levels_before) return;
  if (!settled_ && !first_stray_) {
    const NumberFindings found = read_numbers(cells, rules(part), tools.missing, tools.values);
    if (found.strays > 0) note_findings(part, found);
  }
  if (statistics_.levels.size() >= next_review_) review();
}

// Levels are read as numbers only later, each under the mark of the file that it first came from.
void ColumnSurvey::note_decimal_mark(const ColumnBlock& part) {
  const DecimalMark mark = part.table.decimal_mark(part.column);
  if (!marks_.empty() && marks_.back().second == mark) return;
  for (size_t level = 0; level < statistics_.levels.size() && !first_stray_; ++level) {
    const NumberReading reading = read_number(statistics_.levels[level]);
    if (!reading.is_ambiguous() ||
        (mark == DecimalMark::kComma) == (marks_.back().second == DecimalMark::kComma))
      continue;
    first_stray_ = {
        context_.file_number,
        LineError(part.table.file(), part.block.first_line, column_.name,
                  fmt::format("the decimal mark differs from the last file's, so {} would have two meanings. "
                              "Save the files alike, or set --decimal.",
                              quote(statistics_.levels[level]))),
        std::string(statistics_.levels[level])};
  }
  marks_.emplace_back(statistics_.levels.size(), mark);
}

void ColumnSurvey::note_findings(const ColumnBlock& part, const NumberFindings& found) {
  if (found.strays > 0 && !first_stray_) {
    const std::string text = part.block.cell(found.first_stray, part.column);
    const std::string message = stray_message(text, column_.name, rules(part), true);
    first_stray_ = {
        context_.file_number,
        LineError(part.table.file(), part.block.line_of(found.first_stray), column_.name, message), text};
  }
  if (mode_ == Mode::kLevels) return;  // the levels still hold everything
  failed_ = first_stray_ && !context_.reading.lenient;
  strays_ += static_cast<double>(found.strays);
  percents_ += static_cast<double>(found.percents);
  numbers_ += static_cast<double>(part.grouped.rows.size() - found.strays - found.missing);
}

void ColumnSurvey::add_numbers(const ColumnBlock& part, const ColumnDigest& digest) {
  note_findings(part, digest.found);
  statistics_.moments.resize(context_.groups);
  for (size_t run = 0; run < digest.moments.size(); ++run) {
    statistics_.moments[part.grouped.runs[run].group].add(digest.moments[run]);
    if (code_width_ > 0) watch_for_codes(part, digest.moments[run]);
  }
}

// Postal codes in falling order look like numbers until the first one with a leading zero.
void ColumnSurvey::watch_for_codes(const ColumnBlock& part, const Moments& moments) {
  const double lowest_unpadded = std::pow(10, code_width_ - 1);
  if (moments.min >= lowest_unpadded && moments.max < 10 * lowest_unpadded) return;
  const Cells cells = part.block.column(part.column);
  for (size_t at = 0; at < cells.size() && code_width_ > 0; ++at) {
    const std::string_view text = cells.text(at, context_.tools.scratch);
    if (context_.tools.missing.has(text) || is_number_marker(text)) continue;
    if (text.size() != code_width_ || !is_all_digits(text)) code_width_ = 0;
    if (late_code_ || !is_zero_padded(text)) continue;
    late_code_.emplace(
        part.table.file(), part.block.line_of(cells.row(at)), column_.name,
        fmt::format("{} shows that the column holds codes, but the rows above were read as numbers. "
                    "Set --type {} or =gaussian, or leave it out with --ignore.",
                    quote(text), quote(column_.name + "=categorical")));
  }
}

void ColumnSurvey::add_words(const WeightedTexts& counted) {
  const TokenKeys& tokens = counted.tokens;
  StringIndex& words = statistics_.levels;
  std::vector<int32_t>& ids = context_.tools.ids;
  ids.resize(tokens.keys.size());
  words.find_short(tokens.keys, ids.data());
  auto long_token = tokens.long_tokens.begin();
  for (size_t at = 0; at < ids.size(); ++at) {
    if (ids[at] < 0)
      ids[at] = words.add(tokens.keys[at], tokens.keys[at].is_long() ? *long_token++ : std::string_view());
  }
  fit_counts();
  statistics_.documents.resize(context_.groups);

  const bool once = context_.options.model.text_model == TextModel::kBernoulli;
  if (once) last_text_of_word_.resize(words.size());
  size_t at = 0;
  for (const WeightedTexts::Text text : counted.texts) {
    statistics_.documents[text.group] += text.weight;
    double* counts = statistics_.counts[text.group].data();
    if (++texts_ == 0) last_text_of_word_.assign(last_text_of_word_.size(), texts_++);
    for (; at < text.end; ++at) {
      if (!once || std::exchange(last_text_of_word_[ids[at]], texts_) != texts_)
        counts[ids[at]] += text.weight;
    }
  }
}

void ColumnSurvey::set_aside(const ColumnBlock& part) {
  const Cells cells = part.cells();
  for (const GroupedRows::Run& run : part.grouped.runs) {
    for (size_t at = run.begin; at < run.end; ++at) {
      const std::string_view text = cells.text(at, context_.tools.scratch);
      if (!context_.tools.missing.has(text)) set_aside_->add(text, run.group, part.grouped.weights[at]);
    }
  }
  distinct_share_ = set_aside_->review() / context_.rows_per_weight;
  // The margins over 50% and 90% cover the estimate's error: near the line, exact counts decide.
  if (set_aside_->can_restore() && distinct_share_ < (mode_ == Mode::kWords ? 0.52 : 0.93)) {
    statistics_ = std::exchange(set_aside_, nullptr)->restore(context_.groups, marks_.back().second);
    marks_ = {{0, marks_.back().second}};
    mode_ = Mode::kLevels;
    has_restored_ = true;
    next_review_ = std::min(4 * statistics_.levels.size(), kMostLevels + 1);
  } else if (!set_aside_->can_restore() && mode_ == Mode::kWords) {
    set_aside_.reset();
  }
}

void ColumnSurvey::sample_dates(const ColumnBlock& part) {
  const Cells cells = part.cells();
  for (size_t at = 0; at < cells.size(); at += 64) {
    const std::string_view text = cells.text(at, context_.tools.scratch);
    if (context_.tools.missing.has(text) || is_number_marker(text)) continue;
    ++sampled_;
    sampled_dates_ += is_date_or_time(text);
  }
}

}  // namespace nbayes
