#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "nbayes/cell/names.h"
#include "nbayes/cell/tokenizer.h"
#include "nbayes/csv/spellings.h"
#include "nbayes/csv/table_reader.h"
#include "nbayes/model/evidence.h"
#include "nbayes/model/model.h"

namespace nbayes {

/// The columns of a file that a model's features are in.
class ColumnMatch {
 public:
  /// A scored feature without a column is an error, unless `absent_is_missing`.
  ColumnMatch(const Model& model, const TableReader& table, bool absent_is_missing = false);

  /// `options`, with what the model knows that helps to read a file for it.
  static ReadOptions read_options(const Model& model, ReadOptions options, bool with_target = false);

  const Model& model() const { return model_; }
  const TableReader& table() const { return table_; }
  std::optional<size_t> column_of(size_t feature) const { return columns_[feature]; }
  bool is_scored(size_t feature) const { return scored_[feature]; }

  /// The column of a name that is no feature's, such as the target's.
  std::optional<size_t> find_other(const std::string& name) const;

  /// The one level of `feature` that differs from `level` only in case or width, if there is just one.
  int32_t find_folded(size_t feature, std::string_view level) const;

 private:
  struct FoldedLevels {
    std::once_flag made;
    StringIndex texts;
    std::vector<int32_t> levels;
  };

  std::optional<size_t> find(const NameFinder& columns, const std::string& name) const;

  const Model& model_;
  const TableReader& table_;
  std::vector<std::optional<size_t>> columns_;
  std::vector<bool> scored_;
  mutable std::vector<FoldedLevels> folded_;
};

/// The cells of one feature that gave no evidence.
struct Omissions {
  uint64_t missing = 0;
  uint64_t unseen = 0;  // levels or words
  uint64_t strays = 0;  // read as missing under --lenient
  uint64_t unexpected_percents = 0;
  std::string first_unseen;

  void add(const Omissions& later);
};

/// Turns rows of a block into evidence. One encoder serves one thread at a time.
class Encoder {
 public:
  explicit Encoder(const ColumnMatch& match);

  /// Goes on with another model that has the same features and options, such as another fold's.
  void use(const ColumnMatch& match);

  /// Encodes `rows`, which are in file order, up to the first that has a cell that cannot be read.
  const Evidence& encode(const Block& block, std::span<const Row> rows);

  /// Throws the error about that cell, if the last call met one.
  void throw_if_faulty() const;

  const Evidence& evidence() const { return evidence_; }

  /// For each feature, in the last call.
  const std::vector<Omissions>& omissions() const { return omissions_; }

 private:
  void encode_columns(const Block& block, std::span<const Row> rows);
  void encode_numbers(const Block& block, const Cells& cells, size_t feature, size_t column);
  void encode_levels(const Cells& cells, size_t feature);
  void encode_words(const Cells& cells, size_t feature);
  int32_t find_level(size_t feature, std::string_view text) const;

  const Model& model() const { return match_->model(); }

  const ColumnMatch* match_;
  MissingWords missing_;
  Tokenizer tokenizer_;
  std::vector<Spellings> spellings_;  // of each feature
  TokenKeys tokens_;
  std::string scratch_;
  Evidence evidence_;
  std::vector<Omissions> omissions_;
  std::optional<std::pair<Row, LineError>> fault_;
};

/// Evidence for `rows` rows in which every value is missing.
Evidence all_missing(const Model& model, size_t rows);

}  // namespace nbayes
