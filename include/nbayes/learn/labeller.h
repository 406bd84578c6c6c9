#pragma once

#include <optional>
#include <string>
#include <vector>

#include "nbayes/csv/spellings.h"
#include "nbayes/csv/table_reader.h"
#include "nbayes/learn/folds.h"
#include "nbayes/model/column_match.h"

namespace nbayes {

/// The rows of a block that have a label and a positive weight, in file order.
struct LabelledRows {
  std::vector<Row> rows;
  std::vector<int32_t> labels;
  std::vector<uint32_t> folds;  // empty if there is no split
  std::vector<double> weights;  // empty if every row counts once

  double weight(size_t at) const { return weights.empty() ? 1 : weights[at]; }

  /// Keeps the rows whose label is not negative.
  void drop_unlabelled();
};

/// Reads the label, weight and fold of each row in one pass over a dataset. Give it the blocks in order.
class Labeller {
 public:
  explicit Labeller(const FoldPlan& folds) : plan_(folds), dealer_(folds) {}

  /// Starts on a file.
  void open(const TableReader& table, size_t target, std::optional<size_t> weight);
  /// Starts on a file, finding the target and the weights by the model's names.
  void open(const ColumnMatch& match, bool needs_weights);

  /// The labels are positions in `classes()`.
  void read(const Block& block, LabelledRows& out);

  /// In order of first appearance.
  const StringIndex& classes() const { return classes_; }
  /// "FILE, line N" for a class's first row.
  const std::string& first_place(size_t label) const { return first_places_[label]; }

  uint64_t rows() const { return rows_; }
  uint64_t rows_without_label() const { return rows_without_label_; }
  uint64_t rows_without_weight() const { return rows_without_weight_; }
  bool has_fractional_weights() const { return has_fractional_weights_; }

 private:
  int32_t add_class(std::string_view text, const Block& block, Row row);
  void read_weights(const Block& block, size_t column, LabelledRows& out);

  MissingWords missing_;
  FoldPlan plan_;
  FoldDealer dealer_;
  const TableReader* table_ = nullptr;
  size_t target_ = 0;
  std::optional<size_t> weight_;
  Spellings spellings_;
  StringIndex classes_;
  std::vector<std::string> first_places_;
  uint64_t rows_ = 0;
  uint64_t rows_without_label_ = 0;
  uint64_t rows_without_weight_ = 0;
  bool has_fractional_weights_ = false;
};

}  // namespace nbayes
