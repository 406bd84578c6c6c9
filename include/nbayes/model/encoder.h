#pragma once

#include <optional>
#include <string>
#include <vector>

#include "nbayes/cell/tokenizer.h"
#include "nbayes/csv/spellings.h"
#include "nbayes/model/column_match.h"
#include "nbayes/model/omissions.h"

namespace nbayes {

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
  std::vector<std::unique_ptr<Spellings>> spellings_;  // of each feature that has room to keep its own
  Spellings fleeting_{0};                              // for all the others
  TokenKeys tokens_;
  std::string scratch_;
  Evidence evidence_;
  std::vector<Omissions> omissions_;
  std::optional<std::pair<Row, LineError>> fault_;
};

/// Evidence for `rows` rows in which every value is missing.
Evidence all_missing(const Model& model, size_t rows);

}  // namespace nbayes
