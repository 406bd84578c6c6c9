#include "learn/target_checks.h"

#include <fmt/core.h>

#include <numeric>

#include "learn/similar_levels.h"

namespace nbayes {
namespace {

double class_count(const std::vector<double>& counts, size_t label, size_t folds) {
  return std::accumulate(counts.begin() + label * folds, counts.begin() + (label + 1) * folds, 0.0);
}

}  // namespace

void drop_missing_labels(const Labeller& labeller, const std::string& target, size_t folds,
                         std::vector<double>& counts, const Notify& notify) {
  auto unlabelled = static_cast<double>(labeller.rows_without_label());
  for (const size_t label : missing_labels(labeller.classes().texts())) {
    unlabelled += class_count(counts, label, folds);
    std::fill_n(counts.begin() + label * folds, folds, 0);
  }
  if (unlabelled > 0)
    notify(
        fmt::format("left out {} with no label in column {}.", count_of(unlabelled, "row"), quote(target)));
  if (labeller.rows_without_weight() > 0) {
    notify(fmt::format("left out {} with no usable weight (--lenient).",
                       count_of(labeller.rows_without_weight(), "row")));
  }
}

void check_target(const Labeller& labeller, const std::string& target, size_t folds,
                  const std::vector<double>& counts, bool trusted, const Notify& notify) {
  const StringIndex& classes = labeller.classes();
  const auto rows = static_cast<double>(labeller.rows() - labeller.rows_without_label());
  std::vector<size_t> present;
  std::vector<size_t> single;
  size_t numbers = 0;
  size_t fractions = 0;
  for (size_t label = 0; label < classes.size(); ++label) {
    const double count = class_count(counts, label, folds);
    if (count == 0) continue;
    present.push_back(label);
    if (count == 1) single.push_back(label);
    const NumberReading reading = read_number(classes[label]);
    numbers += reading.is_number();
    const double value = std::fmin(reading.with_point, reading.with_comma);
    fractions += reading.is_number() && value != std::trunc(value);
  }

  const std::string column = "the target column " + quote(target);
  const char* remedy = "Name the class column with --target";
  if (labeller.rows() == 0) throw Error("there are no rows below the header. Training needs labelled rows.");
  if (present.empty()) throw Error(fmt::format("{} has no labels. {}.", column, remedy));
  if (present.size() == 1) {
    throw Error(fmt::format(
        "{} has only the class {}, so there is nothing to tell apart. {}, or add rows of another class.",
        column, quote(classes[present.front()]), remedy));
  }
  const auto distinct = static_cast<double>(present.size());
  const bool measured =
      numbers >= 0.9 * distinct && (fractions > 0 ? distinct > 20 || (distinct >= 5 && distinct > 0.7 * rows)
                                                  : distinct > 20 && distinct > 0.5 * rows);
  if (!trusted && (measured || (rows >= 20 && distinct > 0.9 * rows))) {
    throw Error(fmt::format(
        "{} has {} different values in {}, so it is {}, not a class. {}, or insist with --type {}.", column,
        distinct, count_of(rows, "row"), measured ? "a measurement" : "an identifier or a text", remedy,
        quote(target + "=categorical")));
  }
  if (const auto similar = find_similar_levels(classes)) notify(fmt::format("{}: {}", column, *similar));
  // A slip, or a row of totals or units, makes a class of its own.
  if (!single.empty() && single.size() <= 2 && rows >= 4 * distinct) {
    for (const size_t label : single) {
      notify(fmt::format("{}: this is the only row of the class {}. Check that it is data.",
                         labeller.first_place(label), quote(classes[label])));
    }
  }
}

}  // namespace nbayes
