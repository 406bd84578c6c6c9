#pragma once

#include <optional>
#include <vector>

#include "nbayes/csv/table_reader.h"
#include "nbayes/learn/train.h"

namespace nbayes {

/// The part that each column of the data plays, from the first file's header and the options.
class ColumnPlan {
 public:
  struct PlannedFeature {
    Column column;
    bool settled;  // nothing is to be inferred
  };

  /// Where the columns are in one file.
  struct Positions {
    size_t target;
    std::optional<size_t> weight;
    std::vector<size_t> features;
  };

  ColumnPlan(const TableReader& first, const TrainOptions& options);

  /// Matches a file's columns by name. Their order may differ, but none that is used may be absent.
  Positions locate(const TableReader& table) const;

  std::string target;
  size_t target_position = 0;
  bool target_is_trusted = false;
  std::string weight;
  std::vector<PlannedFeature> features;

 private:
  void take_from(const Model& like);
};

}  // namespace nbayes
