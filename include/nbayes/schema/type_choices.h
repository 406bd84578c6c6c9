#pragma once

#include <optional>
#include <string>
#include <vector>

#include "nbayes/cell/names.h"
#include "nbayes/schema/column.h"

namespace nbayes {

/// The user's word on a column's type. The pattern is as for `find_columns`.
struct TypeChoice {
  std::string pattern;
  ColumnType type;
};

/// Reads "COLUMN=TYPE".
TypeChoice parse_type_choice(const std::string& argument);

/// The columns that `pattern` names: one by its name, several by a glob or a list with commas.
/// Naming none is an error about `option`.
std::vector<size_t> find_columns(const NameFinder& columns, const std::string& pattern,
                                 std::string_view option);

/// The one column that `name` names.
size_t find_column(const NameFinder& columns, const std::string& name, std::string_view option);

/// Each column's chosen type. A name outranks a glob; otherwise the later choice wins.
std::vector<std::optional<ColumnType>> chosen_types(const NameFinder& columns,
                                                    const std::vector<TypeChoice>& choices);

}  // namespace nbayes
