#pragma once

#include <algorithm>

#include "nbayes/io/json_reader.h"
#include "nbayes/model/model.h"

namespace nbayes {

/// Reads the position of a feature that a fitted part is about. It must be scored and have one of `types`.
inline size_t read_fitted_column(const JsonValue& json, const Model& model,
                                 std::initializer_list<ColumnType> types) {
  const size_t position = json.whole(0, UINT32_MAX);
  if (position >= model.features.size() || !model.features[position].is_scored() ||
      std::ranges::count(types, model.features[position].type) == 0) {
    json.fail("is not the position of a column that this part can score");
  }
  return position;
}

}  // namespace nbayes
