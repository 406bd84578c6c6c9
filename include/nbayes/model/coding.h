#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "nbayes/model/evidence.h"

namespace nbayes {

/// A column's codes for some rows: one a row or, in a text column, each row's distinct known words.
struct CodeColumn {
  std::vector<uint32_t> codes;
  std::vector<uint32_t> ends;  // where each row's words end in `codes`

  std::span<const uint32_t> words(size_t row) const {
    const uint32_t start = row == 0 ? 0 : ends[row - 1];
    return std::span(codes).subspan(start, ends[row] - start);
  }
};

/// How the weighted method turns a column's values into small whole numbers.
///
/// Codes count from 0: first the steps, which are bins, levels or words; then the usual number, if there is
/// one; then missing, if training met it. One past those is `unknown()`, about which no term says anything.
struct Coding {
  enum class Kind { kLevels, kNumbers, kWords };

  Kind kind = Kind::kLevels;
  size_t feature = 0;  // a position in Model::features
  uint32_t steps = 0;
  bool has_missing = false;

  std::vector<double> cuts;     // bin i holds the numbers from cuts[i - 1] up to but not including cuts[i]
  std::optional<double> usual;  // a number that fills over half the column, such as 0 for "none"

  std::vector<uint32_t> levels;        // each step's position in Feature::levels
  std::vector<int32_t> step_of_level;  // the reverse, or -1

  // If the steps have an order, where each lies from 0 to 1. Needed only while learning.
  std::vector<double> places;

  /// How many codes follow the steps.
  uint32_t extras() const { return (usual ? 1 : 0) + (has_missing ? 1 : 0); }
  uint32_t unknown() const { return steps + extras(); }
  uint32_t missing() const { return unknown() - (has_missing ? 1 : 0); }

  /// Makes the steps the `chosen` ones among a feature's `count` levels.
  void set_levels(std::vector<uint32_t> chosen, size_t count);

  /// "under 18", "2.5 to 4", "65 or more".
  std::string name_of_bins(uint32_t first, uint32_t last) const;

  CodeColumn code(const EncodedColumn& column) const;

  /// Gathers ordered steps into at most `groups` even groups; returns the first step of each after the first.
  std::vector<uint32_t> splits(size_t groups) const;
};

/// The codes of `evidence`, with a column for each of `codings`.
std::vector<CodeColumn> code_columns(std::span<const Coding> codings, const Evidence& evidence);

/// At most `bins` bins for `values` (NaN is missing), whose rows have these `weights`.
Coding bin_numbers(std::span<const double> values, std::span<const float> weights, size_t bins);

}  // namespace nbayes
