#pragma once

#include <functional>

#include "nbayes/csv/csv_writer.h"
#include "nbayes/io/error.h"
#include "nbayes/model/model_network.h"

namespace nbayes {

/// Writes a header and `rows` rows drawn from `source`, in pieces. The same seed gives the same rows.
/// A model's number columns get numbers, evenly spread within a bin; its texts and word counts stay empty.
void write_sample(const ModelNetwork& source, uint64_t rows, uint64_t seed, const CsvStyle& csv,
                  const std::function<void(std::string_view)>& write, const Notify& notify);

}  // namespace nbayes
