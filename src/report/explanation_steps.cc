// The calculation as a textbook writes it.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "nbayes/report/figures.h"
#include "report/explanation_page.h"

namespace nbayes {
namespace {

using Ink = Screen::Ink;

constexpr size_t kUsualClasses = 4;
constexpr size_t kNameWidth = 40;
constexpr std::string_view kHang = "      ";
constexpr std::string_view kWeightedLegend =
    "Each factor f is ((observed + k) / (expected + k))^weight. It sets the class's training rows with these "
    "values against those expected if the column said nothing of the class or, for several columns, if they "
    "were independent. A number's counts take in its neighbours, at up to three widths.";

// A formula cut at each equals sign outside brackets.
std::vector<std::string> forms_of(std::string_view formula) {
  std::vector<std::string> forms(1);
  for (int depth = 0; !formula.empty();) {
    const bool cuts = depth == 0 && formula.starts_with(" = ");
    depth += (formula.front() == '(') - (formula.front() == ')');
    if (cuts) {
      forms.emplace_back();
    } else {
      forms.back() += formula.front();
    }
    formula.remove_prefix(cuts ? 3 : 1);
  }
  return forms;
}

std::string listed(const std::string& first, const std::string& last) {
  return first.empty() ? last : first + ", " + last;
}

std::string given(const std::string& event, const std::string& condition) {
  return condition.empty() ? event : event + " | " + condition;
}

class Steps {
 public:
  Steps(const ExplainedRow& row, const Explanation& explanation)
      : row_(row),
        model_(row.scorer.model()),
        screen_(row.output.screen),
        digits_(row.output.precision),
        explanation_(explanation) {
    if (row.smoothed != nullptr) smoothed_ = row.smoothed->itemize(row.rows.evidence, row.at, true);
  }

  std::string render() {
    const size_t shown = std::min(model_.classes.size(), row_.view.all ? SIZE_MAX : kUsualClasses);
    if (model_.options.method == Method::kWeighted) add_title(std::string(kWeightedLegend));
    for (size_t rank = 0; rank < shown; ++rank) add_class(rank);
    if (explanation_.is_decided) add_bayes_rule(shown);
    return text_.substr(1) + other_classes_note(screen_, model_, explanation_, shown);
  }

 private:
  void add_title(const std::string& title) { text_ += '\n' + wrapped(title, screen_.width, "  "); }
  void add_note(const std::string& note) { text_ += wrapped("  " + note, screen_.width, kHang); }

  // "a = b = c", on further lines where it is too long for one.
  void add_equation(const std::string& left, const std::vector<std::string>& forms) {
    std::string line = "  " + left;
    for (const std::string& form : forms) {
      const bool is_begun = painted_width(line) > screen_.width / 4 || &form != &forms.front();
      if (is_begun && painted_width(line) + 3 + painted_width(form) > screen_.width)
        text_ += wrapped(std::exchange(line, kHang.substr(1)), screen_.width, kHang);
      line += " = " + form;
    }
    text_ += wrapped(line, screen_.width, kHang);
  }

  void add_equation(const std::string& left, const std::string& working, double log) {
    std::vector<std::string> forms =
        working.empty() ? std::vector<std::string>() : forms_of(printable(working));
    forms.push_back(screen_.paint(std::isinf(log) ? Ink::kRed : Ink::kBold, power_of_e(log, digits_)));
    add_equation(left, forms);
  }

  std::string class_name(size_t label) const { return fitted(model_.classes[label], kNameWidth); }

  // Products carry a digit more than the posterior that is worked out from them.
  std::string product(double log) const { return power_of_e(log, digits_ + 1); }

  void add_class(size_t rank) {
    const size_t label = explanation_.ranking[rank];
    const std::string name = class_name(label);
    add_title(screen_.paint(ink_of_rank(explanation_, rank),
                            fmt::format("Suppose {} = {}", fitted(model_.target, kNameWidth), name)));
    add_equation("P(" + name + ")", prior_working(label), explanation_.log_prior[label]);
    std::vector<std::string> factors = {power_of_e(explanation_.log_prior[label], digits_)};
    for (const Reason& reason : explanation_.reasons) {
      if (reason.status != Contribution::Status::kUsed) {
        add_omission(reason);
        continue;
      }
      const double log = reason.log_likelihood[label];
      add_equation(likelihood_name(reason, name), reason.working.empty() ? "" : reason.working[label], log);
      if (log == -HUGE_VAL) add_zero_note(reason, label);
      factors.push_back(power_of_e(log, digits_));
    }
    const double log_score = explanation_.log_scores[label];
    add_equation("product", {fmt::format("{}", fmt::join(factors, " × ")),
                             screen_.paint(Ink::kBold, product(log_score))});
    add_equation("log score", {"ln " + product(log_score), decimals(log_score, digits_)});
  }

  std::string prior_working(size_t label) const {
    const std::string count = tally(model_.class_counts[label]);
    switch (row_.scorer.prior().kind) {
      case Prior::Kind::kCounts:
        return fmt::format("{} / {}", count, tally(model_.rows()));
      case Prior::Kind::kLaplace:
        return fmt::format("({} + 1) / ({} + {})", count, tally(model_.rows()), model_.classes.size());
      case Prior::Kind::kUniform:
        return fmt::format("1 / {}", model_.classes.size());
      default:
        return "";
    }
  }

  // "a=1, b=?"
  std::string cells_of(const std::vector<size_t>& features) const {
    std::string cells;
    for (const size_t feature : features) {
      const bool is_missing = row_.rows.evidence.columns[feature].is_missing(row_.at);
      cells = listed(cells, fitted(model_.features[feature].name, kNameWidth) + '=' +
                                (is_missing ? "?" : fitted(row_.rows.value(row_.at, feature), kNameWidth)));
    }
    return cells;
  }

  std::string event_of(const Reason& reason) const {
    if (reason.kind == Reason::Kind::kWord) return '"' + fitted(reason.value, kNameWidth) + '"';
    if (reason.kind == Reason::Kind::kOtherWords) return reason.value;
    return reason.features.empty() ? fitted(reason.name, kNameWidth) : cells_of(reason.features);
  }

  // "P(a=1 | parent=2, class)"; p for a density, and f for a factor that is neither.
  std::string likelihood_name(const Reason& reason, const std::string& label) const {
    const std::string event = event_of(reason);
    const std::string parents = cells_of(reason.given);
    if (model_.options.method == Method::kWeighted) return fmt::format("f({}; {})", event, label);
    if (reason.ignores_class) return fmt::format("P({})", given(event, parents));
    if (holds_target(reason)) {
      const auto is_missing = [&](size_t feature) {
        return row_.rows.evidence.columns[feature].is_missing(row_.at);
      };
      if (parents.empty() && std::ranges::all_of(reason.features, is_missing))
        return fmt::format("P({0} by the network) / P({0})", label);
      return fmt::format("P({}) / P({})", given(listed(cells_of(reason.features), label), parents), label);
    }
    const bool is_count = reason.features.size() == 1 &&
                          model_.features[reason.features.front()].type == ColumnType::kMultinomial;
    const bool is_drawn =
        is_count || reason.kind == Reason::Kind::kWord || reason.kind == Reason::Kind::kOtherWords;
    const bool is_complement = is_drawn && model_.options.text_model == TextModel::kComplement;
    const double times =
        is_count ? row_.rows.evidence.columns[reason.features.front()].numbers[row_.at] : reason.times;
    const std::string power =
        times == 1 && !is_complement ? "" : fmt::format("^{:g}", is_complement ? 0 - times : times);
    return fmt::format("{}({}){}", reason.is_density ? 'p' : 'P',
                       given(is_count ? fitted(reason.name, kNameWidth) : event,
                             listed(parents, (is_complement ? "not " : "") + label)),
                       power);
  }

  // In a network the target has a table too, which may be summed with others.
  bool holds_target(const Reason& reason) const {
    if (reason.kind != Reason::Kind::kFeature) return false;
    return reason.features.empty() ? reason.name == model_.target
                                   : reason.name.ends_with(", " + model_.target);
  }

  void add_omission(const Reason& reason) {
    const bool is_missing = reason.status == Contribution::Status::kMissing;
    add_note(screen_.paint(Ink::kFaint,
                           is_missing ? fitted(reason.name, kNameWidth) + " is missing, so it is left out"
                                      : event_of(reason) + " was not seen in training, so it is left out"));
  }

  void add_zero_note(const Reason& reason, size_t label) {
    const auto twin = std::ranges::find(smoothed_, reason.name, &Contribution::name);
    if (twin == smoothed_.end()) return;
    const auto add = [&](const auto& term) {
      if (term.working.empty()) return;
      add_note("    " +
               screen_.paint(Ink::kRed, fmt::format("This zero rules out {}, whatever else the row says.",
                                                    class_name(label))));
      add_equation("    With --alpha 1 it would be " + printable(term.working[label]), "",
                   term.log_likelihood[label]);
    };
    if (reason.kind == Reason::Kind::kFeature) add(*twin);
    for (const Contribution::Word& word : twin->words) {
      if (reason.kind == Reason::Kind::kWord && word.text == reason.value) add(word);
    }
  }

  void add_bayes_rule(size_t shown) {
    add_title(screen_.paint(Ink::kBold, "Bayes' rule: divide each product by their sum"));
    std::vector<double> logs;
    for (const size_t label : explanation_.ranking) logs.push_back(explanation_.log_scores[label]);
    std::vector<std::string> products;
    for (size_t rank = 0; rank < shown; ++rank) products.push_back(product(logs[rank]));
    if (shown < logs.size())
      products.push_back(product(log_sum_exp({logs.begin() + static_cast<ptrdiff_t>(shown), logs.end()})) +
                         " (the rest)");
    const double sum = log_sum_exp(logs);
    add_equation("sum", {fmt::format("{}", fmt::join(products, " + ")), product(sum)});
    for (size_t rank = 0; rank < shown; ++rank) {
      add_equation(fmt::format("P({} | this row)", class_name(explanation_.ranking[rank])),
                   products[rank] + " / " + product(sum), logs[rank] - sum);
    }
  }

  const ExplainedRow& row_;
  const Model& model_;
  const Screen& screen_;
  int digits_;
  const Explanation& explanation_;
  std::vector<Contribution> smoothed_;
  std::string text_;
};

}  // namespace

std::string explanation_steps(const ExplainedRow& row, const Explanation& explanation) {
  return Steps(row, explanation).render();
}

}  // namespace nbayes
