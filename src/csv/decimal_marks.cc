#include "csv/decimal_marks.h"

#include <algorithm>
#include <cmath>

#include "nbayes/cell/missing.h"

namespace nbayes {

namespace {

// Cells that can be read only with a point, and only with a comma.
struct MarkVotes {
  size_t point = 0;
  size_t comma = 0;
};

MarkVotes count_votes(const Cells& cells) {
  constexpr size_t kEnough = 12;
  MarkVotes votes;
  std::string scratch;
  size_t words = 0;
  for (size_t at = 0; at < cells.size() && votes.point + votes.comma + words < kEnough; ++at) {
    const std::string_view raw = cells.raw(at);
    if (raw.empty() || is_all_digits(raw)) continue;
    const std::string_view text = cells.text(at, scratch);
    const NumberReading reading = read_number(text);
    if (!reading.is_number()) {
      words += !text.empty() && !is_number_marker(text);
      continue;
    }
    votes.point += std::isnan(reading.with_comma);
    votes.comma += std::isnan(reading.with_point);
  }
  return words > votes.point + votes.comma ? MarkVotes{} : votes;
}

}  // namespace

std::vector<DecimalMark> find_decimal_marks(const Block& block, size_t width, char separator,
                                            std::optional<DecimalMark> chosen) {
  std::vector<DecimalMark> marks(width, chosen.value_or(DecimalMark::kPoint));
  if (chosen) return marks;
  std::vector<MarkVotes> votes(width);
  MarkVotes file;
  for (size_t column = 0; column < width; ++column) {
    votes[column] = count_votes(block.column(column));
    file.point += votes[column].point;
    file.comma += votes[column].comma;
  }
  // With nothing to go by: commas between fields mean decimal points, and semicolons often mean they are not.
  const DecimalMark usual = separator == ','   ? DecimalMark::kPoint
                            : separator == ';' ? DecimalMark::kEither
                                               : DecimalMark::kOnlyPoint;
  for (size_t column = 0; column < width; ++column) {
    const bool own = votes[column].point + votes[column].comma > 0;
    const MarkVotes& shown = own ? votes[column] : file;
    if (!own && file.point > 0 && file.comma > 0) {
      marks[column] = DecimalMark::kEither;
    } else if (shown.point + shown.comma > 0) {
      marks[column] = shown.comma > shown.point ? DecimalMark::kComma : DecimalMark::kPoint;
    } else {
      marks[column] = usual;
    }
  }
  return marks;
}

}  // namespace nbayes
