#pragma once

#include <tsl/robin_map.h>

#include <vector>

#include "nbayes/learn/joint_counter.h"

namespace nbayes {

/// BIC is a sum over families, a column with its parents. This scores families and remembers the answers.
///
/// A family's score is N · I(column; parents) − ½ · parameters · log N, which differs from its term in BIC by
/// a constant of the column. With missing values, a family is scored on its complete rows and scaled up to
/// all the rows that have the column, less three standard errors, so that no parent wins by hiding rows.
class FamilyScores {
 public:
  explicit FamilyScores(const CodeTable& table);

  double score(int child, const std::vector<int>& parents);

  /// The score with `other` added to the parents, or taken out if it is one.
  /// It is minus infinity for a family too large to be worth its parameters.
  double score_toggling(int child, const std::vector<int>& parents, int other);

  /// How many families have been counted.
  size_t counted() const { return known_.size(); }

 private:
  uint64_t key_of(int child, const std::vector<int>& parents) const;
  std::span<const double> set_base(int child, std::vector<int> parents);
  double penalty(int child, double cells) const;
  double score_counts(int child, std::span<const double> counts) const;

  const CodeTable& table_;
  JointCounter counter_;
  double cost_per_parameter_;
  std::vector<double> observed_rows_;
  std::vector<double> most_information_;  // N · H(column)
  std::vector<uint64_t> random_keys_;     // of each column as a parent, then as a child
  tsl::robin_map<uint64_t, double> known_;
  uint64_t base_key_ = 0;
};

}  // namespace nbayes
