#include "nbayes/io/json_writer.h"
#include "nbayes/report/evaluation_report.h"

namespace nbayes {
namespace {

std::string method_of(const Evaluation& evaluation) { return std::string(name_of(evaluation.method)); }

void write_json(const Evaluation& evaluation, JsonWriter& json) {
  const Metrics& metrics = evaluation.metrics;
  const std::vector<std::string>& classes = metrics.classes();
  const std::vector<Metrics::ClassScores> scores = metrics.class_scores();
  json.object().key("method").text(method_of(evaluation)).key("rows").number(metrics.rows());
  if (evaluation.folds.folds > 1) json.key("folds").number(evaluation.folds.folds);
  json.key("accuracy")
      .number(metrics.accuracy())
      .key("baseline_accuracy")
      .number(scores[metrics.majority()].support / metrics.rows());
  json.key("log_loss").number(metrics.log_loss()).key("auc").number(mean_auc(scores).value_or(kNoNumber));
  json.key("undecided").number(metrics.undecided()).key("classes").object();
  for (size_t label = 0; label < classes.size(); ++label) {
    const Metrics::ClassScores& own = scores[label];
    json.key(classes[label])
        .object()
        .key("support")
        .number(own.support)
        .key("precision")
        .number(own.precision);
    json.key("recall")
        .number(own.recall)
        .key("f1")
        .number(own.f1)
        .key("auc")
        .number(own.auc.value_or(kNoNumber))
        .end();
  }
  json.end().key("confusion").object();
  for (size_t actual = 0; actual < classes.size(); ++actual) {
    json.key(classes[actual]).object();
    for (size_t predicted = 0; predicted < classes.size(); ++predicted)
      json.key(classes[predicted]).number(metrics.confusion(actual, predicted));
    json.end();
  }
  json.end().key("calibration").array();
  for (const Metrics::CalibrationBin& bin : metrics.calibration()) {
    if (bin.rows == 0) continue;
    json.object().key("rows").number(bin.rows).key("probability").number(bin.probability_sum / bin.rows);
    json.key("accuracy").number(bin.correct / bin.rows).end();
  }
  json.end().key("giveaways").texts(evaluation.giveaways).end();
}

// One figure a line: method,metric,class,value.
void write_csv(const Evaluation& evaluation, const Output& output, std::string& text) {
  const Metrics& metrics = evaluation.metrics;
  const std::vector<Metrics::ClassScores> scores = metrics.class_scores();
  const auto add = [&](const std::string& metric, const std::string& label, std::optional<double> value,
                       bool is_count = false) {
    std::string cell;
    if (value) append_fixed(cell, *value, is_count && *value == std::trunc(*value) ? 0 : output.precision);
    text += output.csv().line({method_of(evaluation), metric, label, cell});
  };
  add("rows", "", metrics.rows(), true);
  add("accuracy", "", metrics.accuracy());
  add("baseline_accuracy", "", scores[metrics.majority()].support / metrics.rows());
  add("log_loss", "", metrics.log_loss());
  add("auc", "", mean_auc(scores));
  for (size_t label = 0; label < scores.size(); ++label) {
    const std::string& name = metrics.classes()[label];
    add("support", name, scores[label].support, true);
    add("precision", name, scores[label].precision);
    add("recall", name, scores[label].recall);
    add("f1", name, scores[label].f1);
    add("auc", name, scores[label].auc);
    for (size_t other = 0; other < scores.size(); ++other) {
      if (metrics.confusion(label, other) > 0)
        add("predicted:" + metrics.classes()[other], name, metrics.confusion(label, other), true);
    }
  }
}

}  // namespace

void write_evaluation_data(const std::vector<Evaluation>& evaluations, const Output& output) {
  std::string text =
      output.format == Format::kJson ? "" : output.csv().line({"method", "metric", "class", "value"});
  JsonWriter json(text);
  for (const Evaluation& evaluation : evaluations) {
    if (output.format == Format::kJson) {
      write_json(evaluation, json);
    } else {
      write_csv(evaluation, output, text);
    }
  }
  output.write(text);
}

}  // namespace nbayes
