#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace nbayes {

inline constexpr int32_t kMissingLevel = -1;
inline constexpr int32_t kUnseenLevel = -2;

/// One feature's cells, as the model understands them. Only the members for its type are filled.
struct EncodedColumn {
  std::vector<double> numbers;  // NaN if missing
  /// A position in Feature::levels, or one of the two above; for text, 0 or missing.
  std::vector<int32_t> levels;
  std::vector<int32_t> words;       // the known words of all rows, as positions in Feature::levels
  std::vector<uint32_t> word_ends;  // where each row's words end

  std::span<const int32_t> words_of(size_t row) const {
    const uint32_t begin = row == 0 ? 0 : word_ends[row - 1];
    return std::span(words).subspan(begin, word_ends[row] - begin);
  }

  bool is_missing(size_t row) const;

  /// Copies some `rows` of `other` to the end.
  void append(const EncodedColumn& other, std::span<const size_t> rows);
};

/// Some rows, with a column for each of Model::features. Those that are not scored are empty.
struct Evidence {
  size_t rows = 0;
  std::vector<EncodedColumn> columns;
};

}  // namespace nbayes
