#pragma once

// Telling the header from the titles above it and from data, by what the records look like.

#include "csv/record_sample.h"
#include "nbayes/csv/layout.h"

namespace nbayes {

/// The number of records that are titles or notes above the table. Unless `has_header`, data follows them.
size_t count_titles(const RecordSample& sample, bool has_header);

/// How far the record `at` resembles those below it.
Layout::Doubt doubt_about_header(const RecordSample& sample, size_t at);

}  // namespace nbayes
