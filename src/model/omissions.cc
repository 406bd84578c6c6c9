#include "nbayes/model/omissions.h"

#include <fmt/core.h>

#include "nbayes/cell/names.h"

namespace nbayes {

namespace {

// "3 missing cells in 'age', 'fare'", or nothing.
std::string tally(const Model& model, const std::vector<Omissions>& omissions, uint64_t Omissions::*kind,
                  std::string_view noun, std::optional<bool> text = {}) {
  uint64_t total = 0;
  std::vector<std::string> columns;
  std::string example;
  for (size_t at = 0; at < omissions.size(); ++at) {
    if (omissions[at].*kind == 0 || (text && *text != (model.features[at].type == ColumnType::kText)))
      continue;
    total += omissions[at].*kind;
    columns.push_back(model.features[at].name);
    if (text && example.empty()) example = fmt::format(", such as {},", quote(omissions[at].first_unseen));
  }
  return total == 0 ? ""
                    : fmt::format("{}{} in {}", count_of(static_cast<double>(total), noun), example,
                                  list_of(columns, 4));
}

}  // namespace

void Omissions::add(const Omissions& later) {
  missing += later.missing;
  unseen += later.unseen;
  strays += later.strays;
  unexpected_percents += later.unexpected_percents;
  if (first_unseen.empty()) first_unseen = later.first_unseen;
}

void report_omissions(const Model& model, const std::vector<Omissions>& omissions, const Notify& notify) {
  const auto say = [&](const std::string& what, std::string_view outcome) {
    if (!what.empty()) notify(fmt::format("{} {}", what, outcome));
  };
  say(tally(model, omissions, &Omissions::missing, "missing cell"),
      model.options.method == Method::kWeighted ? "counted as a value where training had missing cells too."
                                                : "gave no evidence.");
  say(tally(model, omissions, &Omissions::unseen, "unseen value", false), "gave no evidence.");
  say(tally(model, omissions, &Omissions::unseen, "unseen word", true), "gave no evidence.");
  say(tally(model, omissions, &Omissions::strays, "stray cell"), "counted as missing (--lenient).");
  say(tally(model, omissions, &Omissions::unexpected_percents, "number"),
      "had a % sign, unlike in training; 12% is read as 0.12.");
}

}  // namespace nbayes
