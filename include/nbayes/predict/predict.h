#pragma once

#include <memory>
#include <string>
#include <vector>

#include "nbayes/learn/train.h"
#include "nbayes/model/encoder.h"
#include "nbayes/model/scorer.h"
#include "nbayes/predict/decision.h"

namespace nbayes {

/// Some rows of a block, scored.
struct ScoredRows {
  const ColumnMatch& match;
  const Block& block;
  std::span<const Row> rows;
  std::span<const Block::Gap> gaps;   // lines without a row; positions are in `rows`
  std::span<const uint64_t> numbers;  // of chosen rows, from 1; empty if all are taken
  uint64_t rows_before;               // in all the input
  const Evidence& evidence;
  const Scores& scores;
  const Scores& probabilities;         // empty unless the formatter or the rule needs them
  std::span<const int32_t> best;       // the most probable class, or kRuledOut
  std::span<const int32_t> decisions;  // see DecisionRule

  uint64_t number(size_t at) const { return numbers.empty() ? rows_before + at + 1 : numbers[at]; }

  /// A feature's cell, or nothing if the input has no such column.
  std::string value(size_t at, size_t feature) const;
};

/// Turns scored rows into output.
class RowFormatter {
 public:
  virtual ~RowFormatter() = default;

  /// Called for each input once its header is known.
  virtual void open(const TableReader& /*table*/) {}

  /// Appends the text for `rows`. Called on many threads at once.
  virtual void format(const ScoredRows& rows, std::string& out) const = 0;

  /// Receives that text in order.
  virtual void write(std::string_view text) = 0;

  /// Roughly the text that one row takes.
  virtual size_t bytes_per_row() const = 0;

  virtual bool needs_probabilities() const { return true; }
};

struct PredictOptions {
  DecisionRule rule;
  std::vector<uint64_t> chosen_rows;  // ascending, from 1; empty for all
  bool absent_is_missing = false;
};

/// Scores every row of `data`, as it arrives, and says at the end what gave no evidence.
void predict(const Scorer& scorer, const Dataset& data, const PredictOptions& options,
             RowFormatter& formatter);

/// A table of one row from NAME=VALUE arguments. A name that is not a column of the model is an error.
Dataset dataset_of_values(const Model& model, const std::vector<std::string>& arguments, ReadOptions options);

}  // namespace nbayes
