#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nbayes/cell/string_index.h"

namespace nbayes {

/// Finds a name exactly or, failing that, ignoring case, width and outer spaces if exactly one fits.
class NameFinder {
 public:
  explicit NameFinder(std::vector<std::string> names);

  std::optional<size_t> find(std::string_view name) const;

  /// Whether several names fit `name` equally well.
  bool is_ambiguous(std::string_view name) const { return locate(name) == kSeveral; }

  /// For the end of a message about a name that was not found: the nearest name, or the first few.
  std::string advice(std::string_view name) const;

  const std::vector<std::string>& names() const { return names_; }

 private:
  static constexpr int32_t kSeveral = -2;

  // Positions in `names_` by text.
  struct Positions {
    StringIndex texts;
    std::vector<int32_t> positions;

    void add(std::string_view text, size_t position);
    int32_t find(std::string_view text) const;
  };

  int32_t locate(std::string_view name) const;

  std::vector<std::string> names_;
  Positions exact_;
  Positions folded_;
};

/// Splits NAME=VALUE. A name may hold '=' too, so the cut is after the first of
/// `names` that fits, if any does.
std::pair<std::string, std::optional<std::string>> split_value(const std::string& argument,
                                                               const NameFinder& names);

/// The first few of `names`, quoted and joined with commas.
std::string list_of(const std::vector<std::string>& names, size_t most = 8);

}  // namespace nbayes
