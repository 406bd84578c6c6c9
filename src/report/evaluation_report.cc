#include "nbayes/report/evaluation_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "nbayes/predict/findings.h"
#include "nbayes/report/text_table.h"

namespace nbayes {
namespace {

using Ink = Screen::Ink;

constexpr size_t kNameWidth = 24;

class EvaluationReport {
 public:
  explicit EvaluationReport(const Output& output) : screen_(output.screen), precision_(output.precision) {}

  std::string title(const Evaluation& evaluation) const {
    const FoldPlan& plan = evaluation.folds;
    const std::string split =
        plan.interleaved ? "interleaved" : fmt::format("stratified, seed {}", plan.seed);
    const std::string how = plan.folds > 1 ? fmt::format("{}-fold cross-validation ({})", plan.folds, split)
                                           : "Test of the saved model";
    return screen_.paint(Ink::kBold,
                         fmt::format("{} on {}, target {}", how, count_of(evaluation.metrics.rows(), "row"),
                                     fitted(evaluation.target, kNameWidth))) +
           "\n\n";
  }

  std::string in_full(const Metrics& metrics) const {
    const std::vector<Metrics::ClassScores> scores = metrics.class_scores();
    TextTable table("lrl");
    table.add({"accuracy", screen_.paint(Ink::kBold, figure(metrics.accuracy())),
               faint(fmt::format("{} right",
                                 amount(std::round(metrics.accuracy() * metrics.rows() * 1e6) / 1e6)))});
    table.add({"baseline", figure(baseline(metrics)), faint(always(metrics))});
    table.add({"log loss", figure(metrics.log_loss()),
               faint(fmt::format("lower is better; the class shares alone give {}",
                                 figure(baseline_loss(metrics))))});
    table.add({"AUC", figure(mean_auc(scores)), faint("0.5 is chance, 1 a perfect ranking")});
    if (metrics.undecided() > 0)
      table.add(
          {"undecided", amount(metrics.undecided()), faint("every class was ruled out; counted as wrong")});
    return table.render("  ") + by_class(metrics, scores) + confusion(metrics) + calibration(metrics);
  }

  std::string side_by_side(const std::vector<Evaluation>& evaluations) const {
    TextTable table("lr");
    table.add({faint("method"), faint("accuracy"), faint("log loss"), faint("AUC"), faint("mean F1")});
    for (const Evaluation& evaluation : evaluations) {
      const std::vector<Metrics::ClassScores> scores = evaluation.metrics.class_scores();
      double f1 = 0;
      for (const Metrics::ClassScores& own : scores) f1 += own.f1 / static_cast<double>(scores.size());
      table.add({std::string(name_of(evaluation.method)), figure(evaluation.metrics.accuracy()),
                 figure(evaluation.metrics.log_loss()), figure(mean_auc(scores)), figure(f1)});
    }
    const Metrics& metrics = evaluations.front().metrics;
    table.add({faint("baseline"), faint(figure(baseline(metrics))), faint(figure(baseline_loss(metrics))),
               faint(figure(0.5))});
    return table.render("  ");
  }

  std::string giveaways(const Evaluation& evaluation) const {
    std::string text;
    for (const std::string& name : evaluation.giveaways) {
      text += '\n' +
              screen_.paint(Ink::kYellow, fmt::format("Column {} alone gives the label away.", quote(name))) +
              "\nIf it is not known before the outcome is, leave it out with --ignore.\n";
    }
    return text;
  }

 private:
  std::string faint(std::string_view text) const { return screen_.paint(Ink::kFaint, text); }
  std::string heading(std::string_view title, std::string_view remark) const {
    return fmt::format("\n{}  {}\n", screen_.paint(Ink::kBold, title), faint(remark));
  }
  static double baseline(const Metrics& metrics) {
    return metrics.support(metrics.majority()) / metrics.rows();
  }
  static std::string always(const Metrics& metrics) {
    return "always guessing " + fitted(metrics.classes()[metrics.majority()], kNameWidth);
  }

  std::string figure(std::optional<double> value) const {
    std::string text = value ? "" : "-";
    if (value) append_fixed(text, *value, precision_);
    return text;
  }

  // The log loss of always giving the classes' shares.
  static double baseline_loss(const Metrics& metrics) {
    std::vector<double> supports(metrics.classes().size());
    for (size_t label = 0; label < supports.size(); ++label) supports[label] = metrics.support(label);
    return entropy(supports) * std::numbers::ln2;
  }

  std::string by_class(const Metrics& metrics, const std::vector<Metrics::ClassScores>& scores) const {
    TextTable table("lr");
    table.add(
        {faint("class"), faint("rows"), faint("precision"), faint("recall"), faint("F1"), faint("AUC")});
    for (size_t label = 0; label < scores.size(); ++label) {
      const Metrics::ClassScores& own = scores[label];
      table.add({fitted(metrics.classes()[label], kNameWidth), amount(own.support), figure(own.precision),
                 figure(own.recall), figure(own.f1), figure(own.auc)});
    }
    return '\n' + table.render("  ");
  }

  // The matrix, with numbers for headings if names do not fit; if that is
  // still too wide, the worst confusions.
  std::string confusion(const Metrics& metrics) const {
    const std::vector<std::string>& classes = metrics.classes();
    for (const bool numbered : {false, true}) {
      if (3 * classes.size() > screen_.width) break;
      TextTable table("lr");
      std::vector<std::string> cells = {""};
      for (size_t label = 0; label < classes.size(); ++label)
        cells.push_back(
            faint(numbered ? fmt::format("({})", label + 1) : fitted(classes[label], kNameWidth)));
      table.add(cells);
      for (size_t actual = 0; actual < classes.size(); ++actual) {
        cells = {(numbered ? faint(fmt::format("({}) ", actual + 1)) : "") +
                 fitted(classes[actual], kNameWidth)};
        for (size_t predicted = 0; predicted < classes.size(); ++predicted) {
          const double rows = metrics.confusion(actual, predicted);
          cells.push_back(rows == 0
                              ? faint("·")
                              : screen_.paint(actual == predicted ? Ink::kGreen : Ink::kRed, amount(rows)));
        }
        table.add(cells);
      }
      if (table.width() + 2 <= screen_.width)
        return heading("Confusion", "actual down, predicted across") + table.render("  ");
    }
    return worst_confusions(metrics);
  }

  std::string worst_confusions(const Metrics& metrics) const {
    constexpr size_t kShown = 10;
    std::vector<std::tuple<double, size_t, size_t>> mistakes;
    for (size_t actual = 0; actual < metrics.classes().size(); ++actual) {
      for (size_t predicted = 0; predicted < metrics.classes().size(); ++predicted) {
        if (actual != predicted && metrics.confusion(actual, predicted) > 0)
          mistakes.emplace_back(-metrics.confusion(actual, predicted), actual, predicted);
      }
    }
    std::sort(mistakes.begin(), mistakes.end());
    mistakes.resize(std::min(mistakes.size(), kShown));
    TextTable table("llr");
    table.add({faint("actual"), faint("predicted"), faint("rows")});
    for (const auto& [negated, actual, predicted] : mistakes) {
      table.add({fitted(metrics.classes()[actual], kNameWidth),
                 fitted(metrics.classes()[predicted], kNameWidth), amount(-negated)});
    }
    return heading("Commonest mistakes", "--format csv has the whole confusion matrix") + table.render("  ");
  }

  std::string calibration(const Metrics& metrics) const {
    const size_t cells = std::clamp<size_t>(screen_.width - 38, 2, 40);
    TextTable table("lrrrl");
    table.add({faint("P"), faint("rows"), faint("said"), faint("right"), ""});
    for (size_t at = 0; at < Metrics::kCalibrationBins; ++at) {
      const Metrics::CalibrationBin& bin = metrics.calibration().at(at);
      if (bin.rows == 0) continue;
      const double said = bin.probability_sum / bin.rows;
      const double right = bin.correct / bin.rows;
      const size_t mark = std::min(static_cast<size_t>(said * cells), cells - 1);
      std::string bar;
      for (size_t cell = 0; cell < cells; ++cell) {
        bar += cell == mark                 ? screen_.paint(Ink::kYellow, "┃")
               : cell + 0.5 < right * cells ? screen_.paint(Ink::kBlue, "█")
                                            : faint("·");
      }
      table.add({fmt::format("{:.1f}–{:.1f}", at / 10.0, (at + 1) / 10.0), amount(bin.rows),
                 fmt::format("{:.0f}%", 100 * said), fmt::format("{:.0f}%", 100 * right), bar});
    }
    return heading("Calibration", "█ how often it was right, ┃ how sure it said it was") + table.render("  ");
  }

  Screen screen_;
  int precision_;
};

}  // namespace

void write_evaluations(const std::vector<Evaluation>& evaluations, const Output& output) {
  if (output.format != Format::kTable) return write_evaluation_data(evaluations, output);
  const EvaluationReport report(output);
  const Evaluation& first = evaluations.front();
  output.write(report.title(first) +
               (evaluations.size() > 1 ? report.side_by_side(evaluations) : report.in_full(first.metrics)) +
               report.giveaways(first));
}

}  // namespace nbayes
