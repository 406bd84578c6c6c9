#include "nbayes/predict/predict.h"

#include <fmt/core.h>

#include <algorithm>

namespace nbayes {
namespace {

struct Totals {
  uint64_t rows = 0;
  uint64_t ruled_out = 0;
  uint64_t abstained = 0;
  std::vector<Omissions> omissions;
};

class PredictJob : public BlockJob {
 public:
  PredictJob(const Scorer& scorer, const ColumnMatch& match, TableReader& table,
             const PredictOptions& options, RowFormatter& formatter, Totals& totals)
      : scorer_(scorer),
        match_(match),
        table_(table),
        options_(options),
        formatter_(formatter),
        totals_(totals),
        encoder_(match) {}

  void prepare(const Block& block) override {
    rows_before_ = std::exchange(totals_.rows, totals_.rows + block.rows.size());
  }

  void work(const Block& block) override {
    std::span<const Row> rows = block.rows;
    std::span<const Block::Gap> gaps = block.gaps;
    std::span<const uint64_t> numbers;
    if (const auto& chosen = options_.chosen_rows; !chosen.empty()) {
      numbers = {std::upper_bound(chosen.begin(), chosen.end(), rows_before_),
                 std::upper_bound(chosen.begin(), chosen.end(), rows_before_ + rows.size())};
      chosen_.clear();
      for (const uint64_t number : numbers) chosen_.push_back(block.rows[number - rows_before_ - 1]);
      rows = chosen_;
      gaps = {};
    }
    const Evidence& evidence = encoder_.encode(block, rows);
    scorer_.score(evidence, scores_);
    scores_.find_best(best_);
    if (formatter_.needs_probabilities() || options_.rule.needs_probabilities())
      scores_.find_probabilities(best_, probabilities_);
    options_.rule.decide(probabilities_, best_, decisions_);
    text_.clear();
    formatter_.format({match_, block, rows.first(evidence.rows), gaps, numbers, rows_before_, evidence,
                       scores_, probabilities_, best_, decisions_},
                      text_);
    if (std::any_of(decisions_.begin(), decisions_.end(), [](int32_t decision) { return decision < 0; }))
      undecided_ = true;
  }

  void finish(const Block& block) override {
    formatter_.write(text_);
    encoder_.throw_if_faulty();
    for (size_t at = 0; at < totals_.omissions.size(); ++at)
      totals_.omissions[at].add(encoder_.omissions()[at]);
    if (std::exchange(undecided_, false)) {
      totals_.ruled_out += std::count(decisions_.begin(), decisions_.end(), kRuledOut);
      totals_.abstained += std::count(decisions_.begin(), decisions_.end(), kAbstained);
    }
    if (!options_.chosen_rows.empty() && options_.chosen_rows.back() <= rows_before_ + block.rows.size())
      table_.stop();
  }

 private:
  const Scorer& scorer_;
  const ColumnMatch& match_;
  TableReader& table_;
  const PredictOptions& options_;
  RowFormatter& formatter_;
  Totals& totals_;
  Encoder encoder_;
  uint64_t rows_before_ = 0;
  std::vector<Row> chosen_;
  Scores scores_;
  Scores probabilities_;
  std::vector<int32_t> best_;
  std::vector<int32_t> decisions_;
  bool undecided_ = false;
  std::string text_;
};

}  // namespace

std::string ScoredRows::value(size_t at, size_t feature) const {
  const auto column = match.column_of(feature);
  return column ? block.cell(rows[at], *column) : "";
}

void predict(const Scorer& scorer, const Dataset& data, const PredictOptions& options,
             RowFormatter& formatter) {
  const Model& model = scorer.model();
  ReadOptions reading = ColumnMatch::read_options(model, data.options);
  reading.live = true;
  Totals totals;
  totals.omissions.resize(model.features.size());
  const uint64_t last_wanted = options.chosen_rows.empty() ? UINT64_MAX : options.chosen_rows.back();
  for (const Input& input : data.inputs) {
    if (totals.rows >= last_wanted) break;
    TableReader table(input, reading);
    const ColumnMatch match(model, table, options.absent_is_missing);
    formatter.open(table);
    const size_t text_bytes = options.chosen_rows.empty() ? formatter.bytes_per_row() : 0;
    table.run(
        [&] { return std::make_unique<PredictJob>(scorer, match, table, options, formatter, totals); },
        (formatter.needs_probabilities() ? 2 : 1) * sizeof(double) * padded_classes(model.classes.size()) +
            text_bytes);
  }
  if (!options.chosen_rows.empty() && totals.rows < last_wanted) {
    throw Error(fmt::format("--row {}: the input has only {}.", last_wanted,
                            count_of(static_cast<double>(totals.rows), "row")));
  }
  report_omissions(model, totals.omissions, reading.notify);
  if (totals.ruled_out > 0) {
    const char* cause =
        model.options.alpha == 0
            ? "With --alpha 0, a value never seen with a class rules it out; train with --alpha 1."
            : "Some value is too far from all that training saw.";
    reading.notify(fmt::format("no prediction for {}: every class has probability 0. {}",
                               count_of(static_cast<double>(totals.ruled_out), "row"), cause));
  }
  if (totals.abstained > 0) {
    reading.notify(fmt::format("abstained on {} (--min-probability).",
                               count_of(static_cast<double>(totals.abstained), "row")));
  }
}

}  // namespace nbayes
