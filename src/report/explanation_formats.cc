#include "nbayes/report/explanation_formats.h"

#include <cmath>

#include "nbayes/io/json_writer.h"
#include "nbayes/report/prediction_formats.h"
#include "report/explanation_page.h"
#include "report/prediction_lines.h"

namespace nbayes {
namespace {

std::string_view role_of(const Reason& reason) {
  if (reason.status == Contribution::Status::kMissing) return "missing";
  if (reason.status == Contribution::Status::kUnseen) return "unseen";
  if (reason.kind == Reason::Kind::kFeature) return "feature";
  return reason.kind == Reason::Kind::kWord ? "word" : "rest";
}

class ExplanationFormatter : public RowFormatter {
 public:
  ExplanationFormatter(const Scorer& scorer, Output output, const ExplanationView& view)
      : scorer_(scorer), model_(scorer.model()), output_(std::move(output)), view_(view) {
    if (model_.options.alpha > 0 || output_.format != Format::kTable) return;
    smoothed_model_ = model_;
    smoothed_model_.options.alpha = 1;
    smoothed_ = std::make_unique<Scorer>(smoothed_model_, scorer.prior());
  }

  void open(const TableReader& /*table*/) override {
    const bool is_csv = output_.format == Format::kCsv || output_.format == Format::kTsv;
    if (!is_csv || std::exchange(started_, true)) return;
    std::vector<std::string> headings = {"row", "prediction", "term", "feature", "value"};
    for (const std::string& label : model_.classes) headings.push_back("class:" + label);
    if (view_.versus) headings.emplace_back("evidence");
    output_.write(output_.csv().line(headings));
  }

  void format(const ScoredRows& rows, std::string& out) const override {
    FixedNumbers numbers(output_.precision);
    LineBuffer buffer(out);
    char* end = buffer.begin();
    for (size_t at = 0; at < rows.rows.size(); ++at) {
      Explanation explanation = explain_row(scorer_, rows, at, view_);
      if (output_.format == Format::kTable) {
        (out += '\n') +=
            explanation_page({scorer_, rows, at, output_, view_, smoothed_.get()}, std::move(explanation));
      } else if (output_.format == Format::kJson) {
        append_json_line(explanation, rows, at, out);
      } else {
        if (view_.top) explanation.split_texts(*view_.top);
        append_csv_lines(explanation, numbers, buffer, end);
      }
    }
    buffer.flush(end);
  }

  void write(std::string_view text) override {
    // A blank line stands before each page but the first.
    if (output_.format == Format::kTable && !text.empty() && !std::exchange(started_, true))
      text.remove_prefix(1);
    output_.write(text);
  }

  size_t bytes_per_row() const override {
    return (model_.features.size() + 3) * (100 + 32 * model_.classes.size());
  }

 private:
  void append_csv_lines(const Explanation& explanation, FixedNumbers& numbers, LineBuffer& buffer,
                        char*& end) const {
    const CsvStyle csv = output_.csv();
    const auto for_each_term = [&](const auto& visit) {
      visit("prior", "", "", explanation.log_prior);
      for (const Reason& reason : explanation.reasons)
        visit(role_of(reason), reason.name, reason.value, reason.log_likelihood);
      visit("total", "", "", explanation.log_scores);
      visit("posterior", "", "", explanation.probabilities);
    };
    const auto has_evidence = [&](std::string_view role) { return view_.versus && role != "posterior"; };
    numbers.clear();
    for_each_term(
        [&](std::string_view role, std::string_view, std::string_view, const std::vector<double>& terms) {
          numbers.add(terms);
          if (has_evidence(role)) numbers.add(explanation.evidence(terms));
        });
    numbers.spell();

    std::string start = std::to_string(explanation.number) + csv.separator;
    if (explanation.is_decided) csv.append(start, model_.classes[explanation.winner()]);
    for_each_term([&](std::string_view role, std::string_view feature, std::string_view value,
                      const std::vector<double>& terms) {
      end = std::ranges::copy(start, buffer.make_room(end, start.size())).out;
      for (const std::string_view cell : {role, feature, value}) {
        end = buffer.make_room(end, 1 + csv.room_for(cell));
        *end++ = csv.separator;
        end = csv.write(end, cell);
      }
      end = buffer.make_room(end, (terms.size() + 2) * FixedNumbers::kRoom);
      end = numbers.write(end, terms.size() + has_evidence(role), csv.separator);
      if (view_.versus && !has_evidence(role)) *end++ = csv.separator;
      *end++ = '\n';
    });
  }

  void append_json_line(const Explanation& explanation, const ScoredRows& rows, size_t at,
                        std::string& out) const {
    JsonWriter json(out);
    json.object();
    if (view_.numbers_rows) json.key("row").number(static_cast<double>(explanation.number));
    write_prediction(rows, at, json);
    if (view_.versus) json.key("versus").text(model_.classes[explanation.rival()]);
    json.key("log_prior").numbers_by_name(model_.classes, explanation.log_prior);
    json.key("contributions").array();
    for (const Reason& reason : explanation.reasons) {
      json.object().key("feature").text(reason.name);
      write_value(reason, rows.evidence, at, json.key("value"));
      json.key("log_likelihood").numbers_by_name(model_.classes, reason.log_likelihood);
      if (view_.versus) json.key("evidence").number(explanation.evidence(reason.log_likelihood));
      write_particulars(reason, rows, at, json);
      json.end();
    }
    json.end().end();
  }

  static void write_value(const Reason& reason, const Evidence& evidence, size_t at, JsonWriter& json) {
    if (reason.features.empty() || reason.status == Contribution::Status::kMissing) {
      json.null();
    } else if (const auto& numbers = evidence.columns[reason.features.front()].numbers;
               reason.features.size() == 1 && !numbers.empty()) {
      json.number(numbers[at]);
    } else {
      json.text(reason.value);
    }
  }

  // The members that only some contributions have.
  void write_particulars(const Reason& reason, const ScoredRows& rows, size_t at, JsonWriter& json) const {
    if (role_of(reason) != "feature") json.key("status").text(role_of(reason));
    if (reason.weight) json.key("weight").number(*reason.weight);
    if (!reason.given.empty()) {
      json.key("given").object();
      for (const size_t parent : reason.given)
        json.key(model_.features[parent].name).text(rows.value(at, parent));
      json.end();
    }
    if (reason.words.empty()) return;
    json.key("words").array();
    for (const Contribution::Word& word : reason.words) {
      json.object().key("word").text(word.text).key("count").number(word.count);
      if (word.weight) json.key("weight").number(*word.weight);
      json.key("log_likelihood").numbers_by_name(model_.classes, word.log_likelihood).end();
    }
    json.end();
  }

  const Scorer& scorer_;
  const Model& model_;
  Output output_;
  ExplanationView view_;
  Model smoothed_model_;
  std::unique_ptr<Scorer> smoothed_;
  bool started_ = false;
};

}  // namespace

std::unique_ptr<RowFormatter> make_explanation_formatter(const Scorer& scorer, const Output& output,
                                                         const ExplanationView& view) {
  return std::make_unique<ExplanationFormatter>(scorer, output, view);
}

}  // namespace nbayes
