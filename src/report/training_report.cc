#include "nbayes/report/training_report.h"

#include <fmt/format.h>

#include <map>

#include "nbayes/io/error.h"
#include "nbayes/report/text_table.h"

namespace nbayes {
namespace {

constexpr size_t kMostListedColumns = 200;
constexpr size_t kMostListedClasses = 6;

struct Verdict {
  std::string type;
  std::string reason;
  bool operator<(const Verdict& other) const {
    return type != other.type ? type < other.type : reason < other.reason;
  }
};

Verdict verdict_on(const Model& model, const Feature& feature, bool with_sizes) {
  if (feature.type == ColumnType::kIgnore) return {"ignored", feature.reason};
  if (!feature.is_scored()) {
    const bool empty = feature.has_numbers() ? feature.overall_moments().count == 0 : feature.levels.empty();
    return {"left out", empty ? "empty" : "constant"};
  }
  Verdict verdict{std::string(name_of(feature.type)), feature.reason};
  if (model.options.method == Method::kWeighted && feature.has_numbers()) verdict.type = "binned";
  if (with_sizes && feature.type == ColumnType::kCategorical)
    verdict.reason += "; " + count_of(feature.levels.size(), "level");
  if (with_sizes && feature.type == ColumnType::kText)
    verdict.reason += "; " + count_of(feature.levels.size(), "word");
  return verdict;
}

}  // namespace

std::string training_report(const Model& model, const Screen& screen) {
  using Ink = Screen::Ink;
  std::vector<std::string> classes;
  for (size_t label = 0; label < std::min(model.classes.size(), kMostListedClasses); ++label) {
    classes.push_back(
        fmt::format("{} ({})", fitted(model.classes[label], 24), amount(model.class_counts[label])));
  }
  if (model.classes.size() > classes.size())
    classes.push_back(fmt::format("{} more", model.classes.size() - classes.size()));
  const std::string heading =
      fmt::format("{}, target {}: {}\n", count_of(model.rows(), "row"),
                  screen.paint(Ink::kBold, fitted(model.target, 40)), fmt::join(classes, ", "));

  TextTable table("l");
  const auto add = [&](const std::string& name, const Verdict& verdict) {
    const bool unused = verdict.type == "ignored" || verdict.type == "left out";
    table.add({name, screen.paint(unused ? Ink::kYellow : Ink::kCyan, verdict.type),
               screen.paint(Ink::kFaint, printable(verdict.reason))});
  };
  if (model.features.size() <= kMostListedColumns) {
    for (const Feature& feature : model.features)
      add(fitted(feature.name, 40), verdict_on(model, feature, true));
    return heading + table.render("  ");
  }
  std::map<Verdict, std::vector<std::string_view>> alike;
  for (const Feature& feature : model.features)
    alike[verdict_on(model, feature, false)].push_back(feature.name);
  for (const auto& [verdict, names] : alike) {
    add(fitted(names.front(), 30) + (names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : ""),
        verdict);
  }
  return heading + table.render("  ");
}

}  // namespace nbayes
