#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nbayes {

/// NA, null, #DIV/0! and the like: missing among numbers and flags, real values elsewhere.
bool is_number_marker(std::string_view text);

/// The positions of those `labels` that are markers, if all the others are numbers.
std::vector<size_t> missing_labels(const std::vector<std::string>& labels);

/// The spellings that are missing in every column: empty, "?" and those the user adds.
class MissingWords {
 public:
  MissingWords() = default;
  explicit MissingWords(const std::vector<std::string>& added);

  /// `text` is trimmed.
  bool has(std::string_view text) const;

  /// An added word that is a number, such as -999, is missing however it is spelled.
  bool has(double number) const;
  bool has_added() const { return !added_.empty(); }
  bool has_numbers() const { return !numbers_.empty(); }

 private:
  std::vector<std::string> added_;
  std::vector<double> numbers_;
};

}  // namespace nbayes
