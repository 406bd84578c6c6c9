#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "nbayes/csv/number_reader.h"

namespace nbayes {

enum class ColumnType {
  kGaussian,
  kCategorical,
  kBernoulli,
  kText,
  kMultinomial,
  kPoisson,
  kKernel,
  kBins,
  kIgnore
};

inline constexpr auto kColumnTypeNames = std::to_array<std::string_view>(
    {"gaussian", "categorical", "bernoulli", "text", "multinomial", "poisson", "kernel", "bins", "ignore"});

inline std::string_view name_of(ColumnType type) { return kColumnTypeNames.at(static_cast<size_t>(type)); }

/// How a cell becomes a level.
enum class LevelKind {
  kWords,         // as written
  kWholeNumbers,  // by value, and NA is missing
  kFlags,         // 0 and 1, or false and true, and NA is missing
  kThreshold,     // 1 for a number above the model's threshold, otherwise 0
};

inline constexpr auto kLevelKindNames =
    std::to_array<std::string_view>({"words", "whole numbers", "flags", "threshold"});

/// What training settled about one column.
struct Column {
  std::string name;
  ColumnType type = ColumnType::kCategorical;
  std::string reason;
  bool chosen = false;   // the user set the type
  bool percent = false;  // every number had a % sign
  LevelKind level_kind = LevelKind::kWords;

  bool has_numbers() const;
  bool has_levels() const { return type == ColumnType::kCategorical || type == ColumnType::kBernoulli; }

  NumberRules number_rules(DecimalMark mark) const;

  /// The level that the canonical text of a cell stands for, or none if it is missing in this column.
  /// Flags come back as "0" and "1".
  std::optional<std::string> level_of(std::string_view text) const;
};

}  // namespace nbayes
