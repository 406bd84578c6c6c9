#include "nbayes/report/model_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "nbayes/cell/names.h"
#include "nbayes/io/error.h"
#include "nbayes/report/text_table.h"
#include "report/finding_sections.h"

namespace nbayes {
namespace {

using Ink = Screen::Ink;

// What is listed without --top or --all.
constexpr size_t kUsualFindings = 60;
constexpr size_t kUsualLevels = 20;
constexpr size_t kUsualWords = 10;

class ModelReport {
 public:
  ModelReport(const Scorer& scorer, const ModelView& view, const Output& output)
      : scorer_(scorer), model_(scorer.model()), view_(view), output_(output), screen_(output.screen) {}

  void write() {
    std::vector<Finding> findings = chosen_findings(scorer_, view_);
    const size_t left_out = findings.size() - std::min(findings.size(), most(kUsualFindings));
    if (left_out > 0) rank_findings(findings);
    findings.resize(findings.size() - left_out);
    if (view_.features.empty()) {
      write_heading();
      section("Prior", "P(" + fitted(model_.target, 24) + ")",
              view_.estimates ? prior_estimates_section(model_, output_) : priors());
      if (!view_.estimates) write_ranking(findings);
    }
    for (const Finding& finding : findings) write_finding(finding);
    if (left_out > 0)
      remark(fmt::format("Not shown: {} (see --all).", count_of(left_out, "less informative feature")));
    if (view_.estimates) {
      remark(
          fmt::format("\"Likeliest\" is the maximum-likelihood estimate. The posterior of a share adds α = "
                      "{:g} to each count; its mean is the Bayesian estimate.",
                      prior_strength(model_)));
    } else if (!view_.top) {
      write_unused();
    }
  }

 private:
  size_t most(size_t usual) const { return view_.all ? SIZE_MAX : view_.top.value_or(usual); }

  void paragraph(const std::string& text) {
    output_.write((std::exchange(started_, true) ? "\n" : "") + text);
  }
  void remark(const std::string& text) { paragraph(wrapped(text, screen_.width)); }

  void section(const std::string& title, const std::string& legend, const std::string& body) {
    paragraph(wrapped(screen_.paint(Ink::kBold, title) + "  " + screen_.paint(Ink::kFaint, legend),
                      screen_.width, "  ") +
              body);
  }

  void write_heading() {
    remark(fmt::format("A model of {} from {}: method {}, α = {:g}",
                       screen_.paint(Ink::kBold, fitted(model_.target, 40)), count_of(model_.rows(), "row"),
                       name_of(model_.options.method), model_.options.alpha));
  }

  // Columns with a bar after each line, the longest of which fills the room left.
  std::string with_bars(const std::vector<TextColumn>& columns, const std::string& alignments,
                        const std::vector<double>& sizes, bool by_class) const {
    const size_t room = std::min<size_t>(screen_.width - std::min(width_of(columns) + 4, screen_.width), 32);
    const double longest = std::max(std::ranges::max(sizes), 1e-9);
    TextTable table(alignments + 'l');
    for (size_t line = 0; line < sizes.size(); ++line) {
      std::vector<std::string> cells = line_of(columns, line);
      cells.push_back(
          screen_.paint(by_class ? class_ink(line) : Ink::kGreen, bar(sizes[line] / longest * room)));
      table.add(cells);
    }
    return table.render("  ");
  }

  std::string priors() const {
    std::vector<TextColumn> columns(3);
    std::vector<double> shares;
    for (size_t label = 0; label < model_.classes.size(); ++label) {
      columns[0].push_back(class_heading(model_, label, screen_));
      columns[1].push_back(screen_.paint(Ink::kFaint, count_of(model_.class_counts[label], "row")));
      columns[2].push_back(
          decimals(shares.emplace_back(std::exp(scorer_.log_prior()[label])), output_.precision));
    }
    return with_bars(columns, "lrr", shares, true);
  }

  void write_ranking(std::vector<Finding> findings) {
    rank_findings(findings);
    std::vector<TextColumn> columns(3);
    std::vector<double> bits;
    for (const Finding& finding : findings) {
      if (!finding.bits) continue;
      columns[0].push_back(fitted(finding.name, screen_.width * 2 / 5));
      columns[1].push_back(screen_.paint(
          Ink::kFaint, finding.type + (finding.kind == Summary::Kind::kWords ? ", per word" : "")));
      columns[2].push_back(decimals(bits.emplace_back(*finding.bits), output_.precision));
    }
    if (bits.empty()) return;
    section("Information",
            fmt::format("bits that each feature tells about the class, of {}",
                        decimals(entropy(model_.class_counts), output_.precision)),
            with_bars(columns, "llr", bits, false));
  }

  void write_finding(const Finding& finding) {
    const bool has_words = finding.kind == Summary::Kind::kWords;
    const std::string name = fitted(finding.name, screen_.width / 2);
    if (has_words && !view_.estimates) {
      return section(name,
                     fmt::format("{}, {}; ratio = P(word | class) / P(word | the rest)", finding.type,
                                 count_of(finding.items.size(), "word")),
                     words_section(model_, finding, most(kUsualWords), output_));
    }
    const std::vector<size_t> items =
        chosen_items(model_, finding, most(has_words ? kUsualWords : kUsualLevels));
    if (view_.estimates) {
      section(name, finding.type, estimates_section(model_, finding, items, output_));
    } else if (finding.density) {
      section(name, finding.type + ": its distribution in each class",
              density_section(model_, finding, output_));
    } else {
      const std::string values = finding.kind == Summary::Kind::kProbabilities ? "probability" : "log score";
      section(name,
              fmt::format("{}: {}{} in each class", finding.type, finding.counts.empty() ? "" : "count and ",
                          values),
              table_section(model_, finding, items, output_));
    }
    if (items.size() < finding.items.size())
      output_.write(screen_.paint(Ink::kFaint, fmt::format("  and {} more (see --all)",
                                                           finding.items.size() - items.size())) +
                    '\n');
  }

  void write_unused() {
    std::vector<std::string> names;
    for (size_t at = 0; at < model_.features.size(); ++at) {
      const bool is_asked = view_.features.empty() || std::ranges::count(view_.features, at) > 0;
      if (is_asked && !model_.features[at].is_scored()) names.push_back(model_.features[at].name);
    }
    if (!names.empty()) remark(fmt::format("Not used: {}.", list_of(names)));
  }

  const Scorer& scorer_;
  const Model& model_;
  const ModelView& view_;
  const Output& output_;
  const Screen& screen_;
  bool started_ = false;
};

}  // namespace

void write_model_report(const Scorer& scorer, const ModelView& view, const Output& output) {
  ModelReport(scorer, view, output).write();
}

}  // namespace nbayes
