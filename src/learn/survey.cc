#include "nbayes/learn/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <numeric>

#include "learn/column_plan.h"
#include "learn/column_survey.h"
#include "learn/target_checks.h"

namespace nbayes {
namespace {

// Whether a file's first column counts up from 0 or 1. A later file may go on or start again.
class RowNumberCheck {
 public:
  void read(const Block& block, size_t column, const MissingWords& missing) {
    if (broken_ || block.rows.empty()) return;
    read_numbers(block.column(column), {}, missing, values_);
    if (block.rows_before == 0 && (values_.front() == 0 || values_.front() == 1)) next_ = values_.front();
    const bool after_skipped_rows = !block.gaps.empty();
    for (const double value : values_) {
      broken_ |= !(value == next_ || (after_skipped_rows && next_ > 0 && value > next_ &&
                                      value <= next_ + block.lines() - block.rows.size()));
      next_ = value + 1;
    }
  }

  bool holds() const { return !broken_ && next_ > 2; }

 private:
  std::vector<double> values_;
  double next_ = -1;
  bool broken_ = false;
};

// The state of the pass. Blocks are labelled in order, digested in parallel and added up in order.
class Surveyor {
 public:
  Surveyor(const TableReader& first, const Dataset& data, const TrainOptions& options, const FoldPlan& folds)
      : plan_(first, options),
        context_(options, data.options),
        labeller_(folds),
        missing_(options.model.missing),
        folds_(folds.folds) {
    for (const auto& feature : plan_.features)
      columns_.emplace_back(feature.column, feature.settled, context_);
  }

  void read(TableReader& table) {
    if (table.names().empty()) return;
    table_ = &table;
    positions_ = plan_.locate(table);
    labeller_.open(table, positions_.target, positions_.weight);
    try {
      table.run([&] { return std::make_unique<Job>(*this); });
    } catch (const LineError& error) {
      throw_first_stray(error.line());
      throw;
    }
    ++context_.file_number;
  }

  Survey finish() {
    const TrainOptions& options = context_.options;
    const Notify& notify = context_.reading.notify;
    if (may_be_row_numbers() && row_numbers_.holds()) columns_.front().ignore("row numbers");
    throw_first_stray(UINT64_MAX);
    counts_.resize(context_.groups = labeller_.classes().size() * folds_);
    drop_missing_labels(labeller_, plan_.target, folds_, counts_, notify);
    if (options.like == nullptr)
      check_target(labeller_, plan_.target, folds_, counts_, plan_.target_is_trusted, notify);

    Model model{
        options.model, plan_.target, labeller_.classes().texts(), counts_, {}, plan_.target_position, {}};
    model.options.weight = plan_.weight;
    for (ColumnSurvey& column : columns_) model.features.push_back(column.finish());
    return {std::move(model), folds_};
  }

 private:
  class Job : public BlockJob {
   public:
    explicit Job(Surveyor& surveyor)
        : surveyor_(surveyor), tools_(surveyor.context_.options.model), modes_(surveyor.columns_.size()) {
      for (size_t at = 0; at < modes_.size(); ++at)
        digests_.emplace_back(Spellings::kMostKeptInAll / modes_.size());
    }

    void prepare(const Block& block) override {
      Surveyor& all = surveyor_;
      all.labeller_.read(block, labelled_);
      classes_ = all.labeller_.classes().size();
      fractional_ = all.labeller_.has_fractional_weights();
      if (all.may_be_row_numbers())
        all.row_numbers_.read(block, all.positions_.features.front(), all.missing_);
      if (labelled_.rows.empty() || std::exchange(all.glanced_, true)) return;
      grouped_.sort(labelled_, classes_, all.folds_);
      for (size_t at = 0; at < modes_.size(); ++at) all.columns_[at].glance(part(block, at));
    }

    void work(const Block& block) override {
      if (labelled_.rows.empty()) return;
      grouped_.sort(labelled_, classes_, surveyor_.folds_);
      for (size_t at = 0; at < modes_.size(); ++at)
        modes_[at] = surveyor_.columns_[at].digest(part(block, at), tools_, digests_[at]);
    }

    void finish(const Block& block) override {
      if (labelled_.rows.empty()) return;
      surveyor_.count_classes(grouped_, fractional_);
      for (size_t at = 0; at < modes_.size(); ++at)
        surveyor_.columns_[at].add(part(block, at), modes_[at], digests_[at]);
      surveyor_.check_columns();
    }

   private:
    ColumnBlock part(const Block& block, size_t feature) const {
      return {*surveyor_.table_, block, grouped_, surveyor_.positions_.features[feature]};
    }

    Surveyor& surveyor_;
    DigestTools tools_;
    LabelledRows labelled_;
    size_t classes_ = 0;
    bool fractional_ = false;
    GroupedRows grouped_;
    std::vector<std::optional<ColumnSurvey::Mode>> modes_;
    std::vector<ColumnDigest> digests_;
  };

  bool may_be_row_numbers() const { return plan_.target_position > 0 && !plan_.features.front().settled; }

  void count_classes(const GroupedRows& grouped, bool fractional) {
    counts_.resize(context_.groups = grouped.groups);
    for (const GroupedRows::Run& run : grouped.runs) {
      const double* weights = grouped.weights.data();
      const double weight = grouped.weighted ? std::accumulate(weights + run.begin, weights + run.end, 0.0)
                                             : run.end - run.begin;
      counts_[run.group] += weight;
      weight_ += weight;
    }
    rows_ += static_cast<double>(grouped.rows.size());
    if (weight_ > 1e18)
      throw Error("--weight: the weights add up to over the limit of 1e18. Scale them down.");
    if (fractional) context_.rows_per_weight = rows_ / weight_;
  }

  void check_columns() const {
    size_t total = 0;
    const ColumnSurvey* largest = &columns_.front();
    for (const ColumnSurvey& column : columns_) {
      if (column.has_failed()) throw_first_stray(UINT64_MAX);
      total += column.size();
      if (column.size() > largest->size()) largest = &column;
    }
    check_model_size(total, largest->name());
  }

  // Throws the earliest stray in a number column, unless it comes after this line of the current file.
  void throw_first_stray(uint64_t line) const {
    std::optional<LineError> first;
    auto place = std::pair(context_.file_number, line);
    for (const ColumnSurvey& column : columns_) {
      const auto stray = column.stray();
      if (!stray || std::pair(stray->file_number, stray->error.line()) >= place) continue;
      place = {stray->file_number, stray->error.line()};
      first = stray->error;
    }
    if (first) throw LineError(*first);
  }

  ColumnPlan plan_;
  SurveyContext context_;
  Labeller labeller_;
  MissingWords missing_;
  size_t folds_;
  std::deque<ColumnSurvey> columns_;
  const TableReader* table_ = nullptr;
  ColumnPlan::Positions positions_{};
  RowNumberCheck row_numbers_;
  bool glanced_ = false;
  std::vector<double> counts_;  // by group
  double rows_ = 0;
  double weight_ = 0;
};

}  // namespace

Model Survey::model(std::optional<size_t> without_fold) const {
  const size_t classes = by_group_.classes.size();
  Model model{by_group_.options,
              by_group_.target,
              by_group_.classes,
              std::vector<double>(classes),
              {},
              by_group_.target_position,
              {}};
  std::vector<int> class_of_group(classes * folds_, -1);
  for (size_t group = 0; group < class_of_group.size(); ++group) {
    if (group % folds_ == without_fold) continue;
    class_of_group[group] = static_cast<int>(group / folds_);
    model.class_counts[group / folds_] += by_group_.class_counts[group];
  }
  for (const Feature& counted : by_group_.features) {
    Feature& feature = model.features.emplace_back(Feature{static_cast<const Column&>(counted), {}});
    feature.add(counted, class_of_group, classes);
    // Types are settled on the whole file: two flags there are two flags in every fold.
    if (without_fold && counted.type == ColumnType::kBernoulli) feature.chosen = counted.is_scored();
  }
  model.tidy();
  return model;
}

Model Survey::take_model() {
  if (folds_ > 1) return model();
  by_group_.tidy();
  return std::move(by_group_);
}

Survey survey(const Dataset& data, const TrainOptions& options, const FoldPlan& folds) {
  std::optional<Surveyor> surveyor;
  ReadOptions reading =
      options.like != nullptr ? ColumnMatch::read_options(*options.like, data.options, true) : data.options;
  reading.missing = options.model.missing;
  for (const Input& input : data.inputs) {
    TableReader table(input, reading);
    if (table.names().empty() && options.like == nullptr) {
      throw Error(fmt::format("{} is empty. It needs a header line and rows.", table.file()));
    }
    if (!surveyor) {
      surveyor.emplace(table, data, options, folds);
      if (options.like == nullptr) reading.expected_names = table.names();
    }
    surveyor->read(table);
  }
  if (!surveyor) throw UsageError("there is no data to train on.");
  return surveyor->finish();
}

}  // namespace nbayes
