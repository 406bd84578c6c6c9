#include "nbayes/predict/evaluate.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "nbayes/cell/missing.h"
#include "nbayes/learn/labeller.h"
#include "nbayes/predict/predict.h"

namespace nbayes {
namespace {

// Scores labelled rows, each with the scorer of its fold.
class Tester {
 public:
  // `whole` has every class and feature that any scorer has. A fold without a scorer is passed over.
  Tester(const Model& whole, std::vector<const Scorer*> scorers, const FoldPlan& folds, Metrics& metrics)
      : whole_(whole),
        scorers_(std::move(scorers)),

        labeller_(folds),
        metrics_(metrics),
        omissions(whole.features.size()) {}

  void read(const Dataset& data, bool saved_model) {
    for (const Input& input : data.inputs) {
      TableReader table(input, ColumnMatch::read_options(whole_, data.options, true));
      labeller_.open(ColumnMatch(whole_, table), !saved_model);
      std::deque<Fold> folds;
      for (size_t number = 0; number < scorers_.size(); ++number) {
        if (scorers_[number] != nullptr) folds.emplace_back(number, *scorers_[number], whole_, table);
      }
      table.run([&] { return std::make_unique<Job>(*this, folds); },
                3 * sizeof(double) * whole_.classes.size());
    }
  }

  uint64_t rows_without_label() const { return labeller_.rows_without_label() + rows_with_marker_; }

 private:
  struct Fold {
    Fold(size_t fold, const Scorer& its_scorer, const Model& whole, const TableReader& table)
        : number(fold), scorer(its_scorer), match(its_scorer.model(), table) {
      for (const std::string& label : scorer.model().classes)
        classes.push_back(static_cast<int32_t>(whole.find_class(label).value_or(0)));
    }

    size_t number;
    const Scorer& scorer;
    ColumnMatch match;
    std::vector<int32_t> classes;  // its model may lack some of the whole's
  };

  class Job : public BlockJob {
   public:
    Job(Tester& tester, const std::deque<Fold>& folds)
        : tester_(tester), folds_(folds), members_(tester.scorers_.size()) {}

    void prepare(const Block& block) override { tester_.label(block, labelled_); }

    void work(const Block& block) override {
      const size_t count = labelled_.rows.size();
      outcomes_.actual = labelled_.labels;
      outcomes_.weights = labelled_.weights;
      outcomes_.predicted.resize(count);
      outcomes_.losses.resize(count);
      outcomes_.probabilities.assign(count * tester_.whole_.classes.size(), 0);
      for (std::vector<uint32_t>& members : members_) members.clear();
      for (size_t at = 0; at < count; ++at)
        members_[labelled_.folds.empty() ? 0 : labelled_.folds[at]].push_back(at);
      for (const Fold& fold : folds_) score(block, fold, members_[fold.number]);
      for (size_t at = 0; at < count; ++at) {
        const size_t place = outcomes_.actual[at] * count + at;
        outcomes_.losses[at] = -std::log(
            std::max(place < outcomes_.probabilities.size() ? outcomes_.probabilities[place] : 0, 1e-15));
      }
    }

    void finish(const Block& /*block*/) override {
      const std::lock_guard lock(tester_.metrics_mutex_);
      tester_.metrics_.add(outcomes_);
      for (size_t at = 0; encoder_ && at < tester_.omissions.size(); ++at)
        tester_.omissions[at].add(encoder_->omissions()[at]);
    }

   private:
    void score(const Block& block, const Fold& fold, const std::vector<uint32_t>& members) {
      rows_.clear();
      for (const uint32_t at : members) rows_.push_back(labelled_.rows[at]);
      if (!encoder_) encoder_.emplace(fold.match);
      encoder_->use(fold.match);
      fold.scorer.score(encoder_->encode(block, rows_), scores_);
      encoder_->throw_if_faulty();
      scores_.find_best(best_);
      scores_.find_probabilities(best_, probabilities_);
      for (size_t row = 0; row < members.size(); ++row) {
        const std::span<const double> probabilities = probabilities_.row(row);
        for (size_t label = 0; label < probabilities.size(); ++label)
          outcomes_.probabilities[fold.classes[label] * labelled_.rows.size() + members[row]] =
              probabilities[label];
        outcomes_.predicted[members[row]] = best_[row] < 0 ? best_[row] : fold.classes[best_[row]];
      }
    }

    Tester& tester_;
    const std::deque<Fold>& folds_;
    LabelledRows labelled_;
    std::vector<std::vector<uint32_t>> members_;  // of each fold, as positions in labelled_
    std::vector<Row> rows_;
    std::optional<Encoder> encoder_;
    Scores scores_;
    Scores probabilities_;
    std::vector<int32_t> best_;
    Outcomes outcomes_;
  };

  // A label's number in the metrics, or -1 if it only marks a missing one.
  int32_t number_of(const std::string& label) {
    if (const auto known = whole_.find_class(label)) return static_cast<int32_t>(*known);
    std::vector<std::string> labels = whole_.classes;
    labels.push_back(label);
    if (!missing_labels(labels).empty()) return -1;
    if (const auto alike = NameFinder(whole_.classes).find(label)) return static_cast<int32_t>(*alike);
    const std::lock_guard lock(metrics_mutex_);
    return metrics_.add_class(label);
  }

  void label(const Block& block, LabelledRows& labelled) {
    labeller_.read(block, labelled);
    while (numbers_.size() < labeller_.classes().size())
      numbers_.push_back(number_of(std::string(labeller_.classes()[numbers_.size()])));
    for (size_t at = 0; at < labelled.labels.size(); ++at) {
      const int32_t number = numbers_[labelled.labels[at]];
      rows_with_marker_ += number < 0;
      labelled.labels[at] = labelled.folds.empty() || scorers_[labelled.folds[at]] != nullptr ? number : -1;
    }
    labelled.drop_unlabelled();
  }

  const Model& whole_;
  std::vector<const Scorer*> scorers_;
  Labeller labeller_;
  std::vector<int32_t> numbers_;  // by the labeller's
  uint64_t rows_with_marker_ = 0;
  std::mutex metrics_mutex_;  // a new class may turn up in one block while another is added
  Metrics& metrics_;

 public:
  std::vector<Omissions> omissions;
};

}  // namespace

Evaluation cross_validate(const Survey& counted, const Model& whole, const Dataset& data,
                          const TrainOptions& options, const FoldPlan& folds) {
  if (whole.options.weight.empty() && whole.rows() < static_cast<double>(folds.folds)) {
    throw Error(fmt::format("--folds {}: there are only {} with a label. Use fewer folds.", folds.folds,
                            count_of(whole.rows(), "row")));
  }
  Evaluation evaluation{options.model.method, whole.target, folds, Metrics(whole.classes),
                        find_giveaways(whole)};
  Dataset quiet = data;
  quiet.options.notify = [](const std::string&) {};

  // Fitted models may be large and need passes of their own, so they are made and tested one at a time.
  const size_t together = options.needs_more_passes() ? 1 : folds.folds;
  for (size_t first = 0; first < folds.folds; first += together) {
    std::deque<Model> models;
    std::deque<Scorer> scorers;
    std::vector<const Scorer*> by_fold(folds.folds);
    for (size_t fold = first; fold < first + together; ++fold) {
      Model& model = models.emplace_back(counted.model(fold));
      if (model.classes.empty())
        throw Error("one fold holds all the labelled rows. Use --split stratified, or add rows.");
      model.options.method = options.model.method;
      model.options.prior = options.model.prior;
      FoldPlan training = folds;
      training.held_out = fold;
      fit_parts(model, data, training, options);
      by_fold[fold] = &scorers.emplace_back(model);
    }
    Tester(whole, by_fold, folds, evaluation.metrics).read(quiet, false);
  }
  return evaluation;
}

Evaluation test_model(const Scorer& scorer, const Dataset& data) {
  const Model& model = scorer.model();
  const Notify& notify = data.options.notify;
  Evaluation evaluation{
      model.options.method, model.target, {}, Metrics(model.classes), find_giveaways(model)};
  Tester tester(model, {&scorer}, {}, evaluation.metrics);
  tester.read(data, true);
  if (evaluation.metrics.rows() == 0)
    throw Error(fmt::format("no row has a label in column {}, so there is nothing to compare with.",
                            quote(model.target)));
  if (tester.rows_without_label() > 0)
    notify(fmt::format("left out {} with no label.", count_of(tester.rows_without_label(), "row")));
  const std::vector<std::string>& classes = evaluation.metrics.classes();
  if (classes.size() > model.classes.size()) {
    notify(fmt::format("the model never saw {}; those rows count as wrong.",
                       list_of({classes.begin() + model.classes.size(), classes.end()})));
  }
  report_omissions(model, tester.omissions, notify);
  return evaluation;
}

}  // namespace nbayes
