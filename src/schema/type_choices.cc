#include "nbayes/schema/type_choices.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "nbayes/cell/unicode.h"
#include "nbayes/io/error.h"

namespace nbayes {
namespace {

std::vector<size_t> glob_matches(const NameFinder& columns, const std::string& pattern) {
  std::vector<size_t> matches;
  for (const bool folded : {false, true}) {
    const std::string glob = folded ? fold(pattern) : to_nfc(pattern);
    for (size_t column = 0; column < columns.names().size(); ++column) {
      const std::string& name = columns.names()[column];
      if (fnmatch(glob.c_str(), (folded ? fold(name) : name).c_str(), 0) == 0) matches.push_back(column);
    }
    if (!matches.empty()) break;
  }
  return matches;
}

bool is_glob(const NameFinder& columns, const std::string& pattern) {
  return !columns.find(pattern) && pattern.find_first_of("*?[") != std::string::npos;
}

}  // namespace

TypeChoice parse_type_choice(const std::string& argument) {
  const size_t equals = argument.rfind('=');
  if (equals == std::string::npos)
    throw UsageError(fmt::format("--type: {} must be COLUMN=TYPE.", quote(argument)));
  const std::string type = fold(trim(std::string_view(argument).substr(equals + 1)));
  const auto* found = std::find(kColumnTypeNames.begin(), kColumnTypeNames.end(), type);
  if (found == kColumnTypeNames.end()) {
    throw UsageError(fmt::format("--type: {} is not one of {}.{}", quote(type),
                                 fmt::join(kColumnTypeNames, ", "),
                                 did_you_mean(type, {kColumnTypeNames.begin(), kColumnTypeNames.end()})));
  }
  return {argument.substr(0, equals), static_cast<ColumnType>(found - kColumnTypeNames.begin())};
}

size_t find_column(const NameFinder& columns, const std::string& name, std::string_view option) {
  if (const auto column = columns.find(name)) return *column;
  throw Error(fmt::format("{}: there is no column {}.{}", option, quote(name), columns.advice(name)));
}

std::vector<size_t> find_columns(const NameFinder& columns, const std::string& pattern,
                                 std::string_view option) {
  const size_t comma = columns.find(pattern) ? std::string::npos : pattern.find(',');
  if (comma != std::string::npos) {
    std::vector<size_t> found = find_columns(columns, pattern.substr(0, comma), option);
    for (const size_t column : find_columns(columns, pattern.substr(comma + 1), option))
      found.push_back(column);
    return found;
  }
  std::vector<size_t> matches =
      is_glob(columns, pattern) ? glob_matches(columns, pattern) : std::vector<size_t>();
  if (matches.empty()) matches.push_back(find_column(columns, pattern, option));
  return matches;
}

std::vector<std::optional<ColumnType>> chosen_types(const NameFinder& columns,
                                                    const std::vector<TypeChoice>& choices) {
  std::vector<std::optional<ColumnType>> types(columns.names().size());
  for (const bool globs : {true, false}) {
    for (const TypeChoice& choice : choices) {
      if (is_glob(columns, choice.pattern) != globs) continue;
      const char* option = choice.type == ColumnType::kIgnore ? "--ignore" : "--type";
      for (const size_t column : find_columns(columns, choice.pattern, option)) types[column] = choice.type;
    }
  }
  return types;
}

}  // namespace nbayes
