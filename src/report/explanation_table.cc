#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "nbayes/report/figures.h"
#include "nbayes/report/text_table.h"
#include "report/explanation_page.h"

namespace nbayes {
namespace {

using Ink = Screen::Ink;

constexpr size_t kLeastBars = 17;
constexpr size_t kMostBars = 41;

// The table is made a column at a time, so that columns can be measured and left out. Each has a heading,
// a cell for the prior and for each reason, and then the three of the footer.
class ExplanationTable {
 public:
  ExplanationTable(const ExplainedRow& row, const Explanation& explanation)
      : row_(row),
        model_(row.scorer.model()),
        screen_(row.output.screen),
        precision_(row.output.precision),
        explanation_(explanation) {}

  std::string render() const {
    std::vector<TextColumn> columns = {names(), values()};
    if (model_.options.method == Method::kWeighted) columns.push_back(weights());
    const size_t chart = explanation_.is_decided ? kLeastBars + 2 + width_of({evidence(), running()}) + 2 : 0;
    size_t shown = add_classes(columns, 0, 2, chart);
    if (explanation_.is_decided) add_chart(columns);
    std::string text = draw(columns);
    while (row_.view.all && shown < model_.classes.size()) {
      columns = {names(), values()};
      shown = add_classes(columns, shown, 1, 0);
      text += '\n' + draw(columns);
    }
    return text + '\n' + legend() + other_classes_note(screen_, model_, explanation_, shown);
  }

 private:
  static constexpr size_t kFooter = 3;

  // Adds classes from rank `first` on: `least` of them, and more while `spare`
  // room is left. Returns the next.
  size_t add_classes(std::vector<TextColumn>& columns, size_t first, size_t least, size_t spare) const {
    size_t rank = first;
    for (; rank < model_.classes.size(); ++rank) {
      columns.push_back(scores(rank));
      if (rank < first + least || width_of(columns) + spare <= screen_.width) continue;
      columns.pop_back();
      break;
    }
    return rank;
  }

  // On a narrow screen the evidence in figures gives way first, and then the bars.
  void add_chart(std::vector<TextColumn>& columns) const {
    std::vector<TextColumn> figures = {evidence(), running()};
    const auto room = [&] {
      const size_t used = width_of(columns) + 2 + width_of(figures) + 2;
      return screen_.width - std::min(used, screen_.width);
    };
    if (room() < kLeastBars) figures.erase(figures.begin());
    if (room() > kLeastBars / 2) columns.push_back(bars(std::min(room(), kMostBars) - 1));
    columns.insert(columns.end(), figures.begin(), figures.end());
  }

  std::string legend() const {
    const auto name = [&](size_t label) { return fitted(model_.classes[label], screen_.width / 7); };
    std::string text = "Terms are natural logs.";
    if (explanation_.is_decided)
      text += fmt::format(" Bars: {0} minus {1}. So far: the probability of {0}.",
                          name(explanation_.winner()), name(explanation_.rival()));
    return wrapped(screen_.paint(Ink::kFaint, text), screen_.width);
  }

  std::string draw(const std::vector<TextColumn>& columns) const {
    TextTable table("llr");
    const size_t lines = columns.front().size();
    for (size_t line = 0; line < lines; ++line) {
      if (line == 1 || line == lines - kFooter) table.add_rule();
      table.add(line_of(columns, line));
    }
    return table.render();
  }

  // A column with a cell for each summand and for their sum.
  template <class Cell>
  TextColumn of_summands(std::string heading, const Cell& cell) const {
    TextColumn column = {std::move(heading), cell(explanation_.log_prior)};
    for (const Reason& reason : explanation_.reasons) {
      const std::string text = cell(reason.log_likelihood);
      column.push_back(reason.status == Contribution::Status::kUsed ? text
                                                                    : screen_.paint(Ink::kFaint, text));
    }
    column.push_back(cell(explanation_.log_scores));
    return column;
  }

  std::string class_name(size_t rank, size_t width) const {
    return screen_.paint(ink_of_rank(explanation_, rank),
                         fitted(model_.classes[explanation_.ranking[rank]], width));
  }

  // "a | b=1, c=2". The parents' values are the first to go, since they have lines of their own.
  std::string name_of(const Reason& reason, size_t width) const {
    std::string brief = reason.name;
    std::string full = reason.name;
    for (const size_t parent : reason.given) {
      const std::string name = (parent == reason.given.front() ? " | " : ", ") + model_.features[parent].name;
      brief += name;
      full += name + '=' + row_.rows.value(row_.at, parent);
    }
    return fitted(painted_width(printable(full)) <= width ? full : brief, width);
  }

  TextColumn names() const {
    TextColumn column = {screen_.paint(Ink::kBold, "feature"), "prior"};
    const Reason* above = nullptr;
    for (const Reason& reason : explanation_.reasons) {
      const bool continues =
          above != nullptr && above->kind == Reason::Kind::kWord && above->name == reason.name;
      column.push_back(continues ? "" : name_of(reason, screen_.width * 3 / 10));
      above = &reason;
    }
    column.insert(column.end(), {"log score", "product", screen_.paint(Ink::kBold, "posterior")});
    return column;
  }

  TextColumn values() const {
    const size_t width = screen_.width / 5;
    TextColumn column = {screen_.paint(Ink::kBold, "value"), ""};
    for (const Reason& reason : explanation_.reasons) {
      if (reason.status == Contribution::Status::kMissing) {
        column.push_back(screen_.paint(Ink::kFaint, "(missing)"));
      } else if (reason.status == Contribution::Status::kUnseen) {
        column.push_back(fitted(reason.value, std::max<size_t>(width, 13) - 9) +
                         screen_.paint(Ink::kFaint, " (unseen)"));
      } else if (reason.kind == Reason::Kind::kOtherWords) {
        column.push_back(screen_.paint(Ink::kFaint, reason.value));
      } else {
        column.push_back(fitted(reason.value, width) +
                         (reason.times > 1 ? fmt::format(" ×{:g}", reason.times) : ""));
      }
    }
    return column;
  }

  TextColumn weights() const {
    TextColumn column = {screen_.paint(Ink::kBold, "weight"), ""};
    for (const Reason& reason : explanation_.reasons)
      column.push_back(reason.weight ? decimals(*reason.weight, 2) : "");
    return column;
  }

  TextColumn scores(size_t rank) const {
    const size_t label = explanation_.ranking[rank];
    TextColumn column =
        of_summands(class_name(rank, screen_.width / 7),
                    [&](const std::vector<double>& logs) { return decimals(logs[label], precision_); });
    column.push_back(power_of_e(explanation_.log_scores[label], precision_));
    column.push_back(screen_.paint(Ink::kBold, posterior_percent(explanation_.log_scores, label)));
    return column;
  }

  TextColumn evidence() const {
    return of_summands(screen_.paint(Ink::kBold, "evidence"), [&](const std::vector<double>& logs) {
      const double evidence = explanation_.evidence(logs);
      return (evidence > 0 ? "+" : "") + decimals(evidence, precision_);
    });
  }

  TextColumn running() const {
    TextColumn column = {screen_.paint(Ink::kBold, "so far")};
    const std::vector<double> probabilities = explanation_.running_probabilities();
    for (const double probability : probabilities) column.push_back(percent(probability));
    // Only a class that stands alone is certain.
    const bool certain = posterior_percent(explanation_.log_scores, explanation_.winner()) == percent(1);
    for (size_t at = 0; at < probabilities.size() && !certain; ++at)
      column[at + 1] = percent(std::min(probabilities[at], kAlmostOne));
    return column;
  }

  // The largest finite evidence for the winner (`sign` 1) or for its rival (-1).
  double reach(double sign) const {
    double longest = 1e-12;
    const auto measure = [&](const std::vector<double>& logs) {
      if (const double size = sign * explanation_.evidence(logs); std::isfinite(size))
        longest = std::max(longest, size);
    };
    measure(explanation_.log_prior);
    for (const Reason& reason : explanation_.reasons) measure(reason.log_likelihood);
    return longest;
  }

  // Bars grow from an axis, to the right for the winner and to the left for its rival. The axis stands where
  // the `cells` serve them best, leaving room for the names.
  TextColumn bars(size_t cells) const {
    std::string rival = class_name(explanation_.ranking.size() > 1 ? 1 : 0, cells / 2 - 1) + ' ';
    std::string winner = ' ' + class_name(0, cells / 2 - 1);
    if (painted_width(rival) + painted_width(winner) + 2 <= cells) {
      rival += "←";
      winner.insert(0, "→");
    }
    const double fair = cells * (reach(-1) / (reach(-1) + reach(1)));
    const size_t left =
        std::clamp<size_t>(std::lround(fair), painted_width(rival), cells - painted_width(winner));
    const size_t right = cells - left;
    const double scale = std::min(left / reach(-1), right / reach(1));
    const auto around = [&](const std::string& before, const std::string& after) {
      return before + screen_.paint(Ink::kFaint, "│") + after +
             std::string(right - painted_width(after), ' ');
    };
    TextColumn column = of_summands(around(rival, winner), [&](const std::vector<double>& logs) {
      const double length = explanation_.evidence(logs) * scale;
      return length < 0 ? around(screen_.paint(kRivalInk, leftward_bar(std::min<double>(-length, left))), "")
                        : around("", screen_.paint(kWinnerInk, bar(std::min<double>(length, right))));
    });
    column.pop_back();  // the sum would dwarf its parts
    return column;
  }

  const ExplainedRow& row_;
  const Model& model_;
  const Screen& screen_;
  int precision_;
  const Explanation& explanation_;
};

}  // namespace

std::string explanation_table(const ExplainedRow& row, const Explanation& explanation) {
  return ExplanationTable(row, explanation).render();
}

}  // namespace nbayes
