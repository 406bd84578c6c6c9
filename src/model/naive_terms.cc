#include "model/naive_terms.h"

#include <fmt/core.h>

#include <cmath>

namespace nbayes {

Contribution& FeatureTerm::add_contribution(std::vector<Contribution>& out) const {
  Contribution& contribution = out.emplace_back();
  contribution.name = feature_.name;
  contribution.features = {position_};
  contribution.log_likelihood.resize(classes_);
  return contribution;
}

Summary& FeatureTerm::add_summary(std::vector<Summary>& out, Summary::Kind kind,
                                  std::vector<std::string> items) const {
  Summary& summary = out.emplace_back();
  summary.name = feature_.name;
  summary.features = {position_};
  summary.type = name_of(feature_.type);
  summary.kind = kind;
  summary.items = std::move(items);
  summary.values.resize(classes_);
  return summary;
}

void NumberTerm::add_scores(const Evidence& evidence, Scores& scores) const {
  const std::vector<double>& values = evidence.columns[position_].numbers;
  for (size_t row = 0; row < evidence.rows; ++row) {
    if (std::isnan(values[row])) continue;
    for (size_t label = 0; label < classes_; ++label)
      scores.row(row)[label] += log_likelihood(label, values[row]);
  }
}

void NumberTerm::itemize(const Evidence& evidence, size_t row, bool with_working,
                         std::vector<Contribution>& out) const {
  Contribution& contribution = add_contribution(out);
  const double x = evidence.columns[position_].numbers[row];
  contribution.is_density = is_density();
  if (std::isnan(x)) {
    contribution.status = Contribution::Status::kMissing;
    return;
  }
  for (size_t label = 0; label < classes_; ++label) {
    contribution.log_likelihood[label] = log_likelihood(label, x);
    if (with_working) contribution.working.push_back(working(label, x));
  }
}

std::string smoothed_working(double count, double total, double alpha, double outcomes) {
  if (alpha == 0)
    return total > 0 ? fmt::format("{:.10g} / {:.10g}", count, total) : "its share in all classes";
  return fmt::format("({:.10g} + {:g}) / ({:.10g} + {:.10g})", count, alpha, total, alpha * outcomes);
}

}  // namespace nbayes
