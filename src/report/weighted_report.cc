#include "nbayes/report/weighted_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "nbayes/io/error.h"
#include "nbayes/report/figures.h"
#include "nbayes/report/text_table.h"

namespace nbayes {
namespace {

using Ink = Screen::Ink;

constexpr size_t kUsualTerms = 12;
constexpr size_t kUsualCells = 8;
constexpr size_t kUsualClasses = 30;
constexpr double kBarCells = 12;

// What some neighbouring cells of a term say, on average over their rows.
struct Cell {
  size_t first = 0;
  size_t last = 0;
  double rows = 0;
  size_t favourite = 0;
  double lead = 0;  // of the favourite's log score over the mean of the other classes'

  double strength() const { return rows * lead; }
};

Cell cell_of(const Summary& summary, size_t first, size_t last) {
  Cell cell{first, last};
  std::vector<double> sums(summary.values.size());
  for (size_t item = first; item <= last; ++item) {
    double rows = 0;
    for (const std::vector<double>& counts : summary.counts) rows += counts[item];
    for (size_t label = 0; label < sums.size(); ++label) sums[label] += rows * summary.values[label][item];
    cell.rows += rows;
  }
  cell.favourite = std::ranges::max_element(sums) - sums.begin();
  const double best = sums[cell.favourite];
  const double others =
      std::accumulate(sums.begin(), sums.end(), -best) / std::max<size_t>(sums.size() - 1, 1);
  cell.lead = cell.rows > 0 ? (best - others) / cell.rows : 0;
  return cell;
}

// A number's bins in at most `most` runs, followed by its usual and missing values.
std::vector<Cell> runs_of_bins(const Summary& summary, size_t most) {
  std::vector<Cell> cells;
  const size_t runs = std::min(most, summary.bins);
  for (size_t run = 0; run < runs; ++run) {
    cells.push_back(cell_of(summary, run * summary.bins / runs, (run + 1) * summary.bins / runs - 1));
  }
  for (size_t item = summary.bins; item < summary.items.size(); ++item)
    cells.push_back(cell_of(summary, item, item));
  return cells;
}

struct RankedTerm {
  const Summary* summary;
  std::vector<Cell> cells;  // the strongest first
  double strength = 0;      // the lead that it gives in the average training row
};

RankedTerm rank_term(const Summary& summary, double all_rows) {
  RankedTerm term{&summary, runs_of_bins(summary, SIZE_MAX)};
  std::ranges::stable_sort(term.cells, std::greater(), &Cell::strength);
  for (const Cell& cell : term.cells) term.strength += cell.strength() / all_rows;
  return term;
}

class WeightedReport {
 public:
  WeightedReport(const Scorer& scorer, const ModelView& view, const Output& output)
      : scorer_(scorer), model_(scorer.model()), view_(view), output_(output), screen_(output.screen) {}

  void write() const {
    const std::vector<Summary> summaries = scorer_.describe();
    std::vector<RankedTerm> terms;
    for (const Summary& summary : summaries) {
      if (summary.features.empty() && view_.features.empty()) write_classes(summary);
      if (summary.weight && is_chosen(summary)) terms.push_back(rank_term(summary, model_.rows()));
    }
    if (terms.empty()) return output_.write("The model has no term for these columns.\n");
    std::ranges::stable_sort(terms, std::greater(), &RankedTerm::strength);
    const size_t count = terms.size();
    terms.resize(std::min(count, limit(kUsualTerms)));
    write_ranking(terms, count);
    for (const RankedTerm& term : terms) write_term(term);
  }

 private:
  size_t limit(size_t usual) const { return view_.all ? SIZE_MAX : view_.top.value_or(usual); }
  std::string bold(std::string_view text) const { return screen_.paint(Ink::kBold, text); }
  std::string class_name(size_t label) const { return fitted(model_.classes[label], screen_.width / 4); }

  bool is_chosen(const Summary& summary) const {
    return view_.features.empty() ||
           std::ranges::find_first_of(summary.features, view_.features) != summary.features.end();
  }

  static std::string rest(size_t count, std::string_view noun, std::string_view plural = {}) {
    return count == 0 ? "" : fmt::format("  and {} (see --all)\n", count_of(count, noun, plural));
  }

  void write_classes(const Summary& biases) const {
    output_.write(wrapped(fmt::format("Weighted naive Bayes for {}, from {}.",
                                      bold(fitted(model_.target, 40)), count_of(model_.rows(), "row")),
                          screen_.width));
    output_.write("log score = log prior + bias + the sum of weight × term\n\n");
    TextTable table("lr");
    table.add({bold("class"), bold("rows"), bold("prior"), bold("bias")});
    const size_t shown = view_.all ? model_.classes.size() : std::min(model_.classes.size(), kUsualClasses);
    for (size_t label = 0; label < shown; ++label) {
      table.add({class_name(label), amount(model_.class_counts[label]),
                 percent(std::exp(scorer_.log_prior()[label])),
                 decimals(biases.values[label][0], output_.precision)});
    }
    output_.write(table.render("  ") + rest(model_.classes.size() - shown, "more class", "more classes") +
                  '\n');
  }

  void write_ranking(const std::vector<RankedTerm>& terms, size_t count) const {
    output_.write(
        wrapped("A weight of 1 takes a term at face value, as naive Bayes does; a lower one discounts "
                "evidence that other terms repeat. A term joined by & adds what its columns say "
                "together beyond what each says alone. Strength is how far a term moves the log odds "
                "of the average row.",
                screen_.width) +
        '\n');
    TextTable table("lrrl");
    table.add({bold("term"), bold("weight"), bold("strength")});
    for (const RankedTerm& term : terms) {
      table.add({fitted(term.summary->name, screen_.width / 2), decimals(*term.summary->weight, 2),
                 decimals(term.strength, output_.precision),
                 screen_.paint(Ink::kCyan,
                               bar(term.strength > 0 ? kBarCells * term.strength / terms[0].strength : 0))});
    }
    output_.write(table.render("  ") + rest(count - terms.size(), "weaker term"));
  }

  void write_term(const RankedTerm& term) const {
    const Summary& summary = *term.summary;
    const bool is_text = model_.features[summary.features[0]].type == ColumnType::kText;
    output_.write('\n' + wrapped(fmt::format("{}, weight {}{}", bold(printable(summary.name)),
                                             decimals(*summary.weight, 2),
                                             is_text ? " for rare words; each common word has its own" : ""),
                                 screen_.width));
    TextTable table("lrll");
    const size_t most = limit(kUsualCells);
    const size_t omitted = summary.bins > 0 ? 0 : term.cells.size() - std::min(most, term.cells.size());
    const std::vector<Cell> cells = summary.bins > 0
                                        ? runs_of_bins(summary, most)
                                        : std::vector(term.cells.begin(), term.cells.end() - omitted);
    for (const Cell& cell : cells) {
      const std::string name =
          cell.first < cell.last ? summary.name_of_bins(cell.first, cell.last) : summary.items[cell.first];
      table.add({fitted(name, screen_.width * 9 / 20), count_of(cell.rows, "row"),
                 "favours " + class_name(cell.favourite), "×" + power_of_e(cell.lead, 3)});
    }
    output_.write(table.render("  ") + rest(omitted, is_text ? "more word" : "more line"));
  }

  const Scorer& scorer_;
  const Model& model_;
  const ModelView& view_;
  const Output& output_;
  const Screen& screen_;
};

}  // namespace

void write_weighted_report(const Scorer& scorer, const ModelView& view, const Output& output) {
  WeightedReport(scorer, view, output).write();
}

}  // namespace nbayes
