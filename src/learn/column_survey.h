#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "learn/column_digest.h"
#include "learn/set_aside.h"
#include "nbayes/learn/train.h"
#include "nbayes/schema/inference.h"

namespace nbayes {

/// What all the columns of one survey share. It is used by one thread at a time.
struct SurveyContext {
  SurveyContext(const TrainOptions& train, const ReadOptions& read)
      : options(train), reading(read), tools(train.model) {}

  const TrainOptions& options;
  const ReadOptions& reading;
  DigestTools tools;
  ColumnDigest digest{0};  // for those that are made in turn
  size_t groups = 0;
  size_t file_number = 0;
  double rows_per_weight = 1;  // so that fractional weights still count as rows when types are inferred
};

/// One column of one block.
struct ColumnBlock {
  const TableReader& table;
  const Block& block;
  const GroupedRows& grouped;
  size_t column;

  Cells cells() const { return block.column(column, grouped.rows); }
};

/// Counts one column in one pass while finding out its type.
///
/// A column of unknown type starts by counting levels, from which moments or word counts can still be
/// derived exactly. Once the levels show what it is, it moves to a mode that takes less memory.
class ColumnSurvey {
 public:
  enum class Mode { kLevels, kNumbers, kThreshold, kWords, kSetAside, kDates, kIgnored };

  /// A stray cell, and which file it is in.
  struct Stray {
    size_t file_number;
    LineError error;
    std::string text;
  };

  /// With `settled`, the type in `column` stands.
  ColumnSurvey(Column column, bool settled, SurveyContext& context);

  const std::string& name() const { return column_.name; }
  size_t size() const {
    return statistics_.levels.size() * (1 + context_.groups) + 5 * statistics_.moments.size();
  }

  /// Lets a column that is plainly numbers skip counting levels. Call before the first digest.
  void glance(const ColumnBlock& first);

  /// May run beside `add` for an earlier block. Returns the mode that it used, or
  /// none if it left the work to `add`.
  std::optional<Mode> digest(const ColumnBlock& part, DigestTools& tools, ColumnDigest& digest) const;

  /// In block order. A digest made in an outdated mode is made again, so timing never changes the result.
  void add(const ColumnBlock& part, std::optional<Mode> mode, ColumnDigest& made);

  /// Whether a stray has been met that no later cell can excuse.
  bool has_failed() const { return failed_; }

  /// The first stray, if the cells so far make this a number column.
  std::optional<Stray> stray() const;

  /// Stops counting; the column turns out to need no statistics.
  void ignore(std::string reason);

  /// The column's type and its statistics by group. Check `stray` first.
  Feature finish();

 private:
  void make_digest(Mode mode, const ColumnBlock& part, DigestTools& tools, ColumnDigest& digest) const;
  ColumnProfile profile() const;
  NumberRules rules(DecimalMark mark) const;
  NumberRules rules(const ColumnBlock& part) const { return rules(part.table.decimal_mark(part.column)); }
  void add_levels(const ColumnBlock& part, ColumnDigest& digest);
  void add_numbers(const ColumnBlock& part, const ColumnDigest& digest);
  void add_words(const WeightedTexts& counted);
  void set_aside(const ColumnBlock& part);
  void sample_dates(const ColumnBlock& part);
  void note_findings(const ColumnBlock& part, const NumberFindings& found);
  void note_decimal_mark(const ColumnBlock& part);
  void watch_for_codes(const ColumnBlock& part, const Moments& moments);
  void fit_counts();
  void review();
  void levels_to_numbers();
  void levels_to_words();
  void settle_type();
  void finish_numbers();
  void finish_levels();

  Column column_;
  bool settled_;
  SurveyContext& context_;
  bool is_from_model_ = settled_ && context_.options.like != nullptr;
  std::atomic<Mode> mode_ = Mode::kLevels;
  std::atomic<size_t> levels_seen_ = SIZE_MAX;  // until a block has been added
  ColumnStatistics statistics_;

  size_t next_review_ = 11;
  std::vector<std::pair<size_t, DecimalMark>> marks_;  // the mark of the levels from this one on
  std::unique_ptr<SetAside> set_aside_;
  bool has_restored_ = false;
  double distinct_share_ = 1;
  std::vector<uint32_t> last_text_of_word_;  // so that the Bernoulli model counts a word once in a text
  uint32_t texts_ = 0;

  std::optional<Stray> first_stray_;
  bool failed_ = false;
  double strays_ = 0;
  double numbers_ = 0;
  double percents_ = 0;
  size_t code_width_ = 0;  // while every number has had this many digits
  std::optional<LineError> late_code_;
  double sampled_ = 0;
  double sampled_dates_ = 0;
};

}  // namespace nbayes
