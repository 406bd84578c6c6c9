#pragma once

#include "nbayes/csv/layout.h"
#include "nbayes/csv/text_feed.h"

namespace nbayes {

/// Reads into `text` until a file's layout is clear, and refuses a file that is no table. The layout's
/// offsets are in `text`.
Layout read_head(TextFeed& feed, PaddedText& text, const std::string& file, const ReadOptions& options);

}  // namespace nbayes
