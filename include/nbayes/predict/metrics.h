#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "nbayes/stats/ranking.h"

namespace nbayes {

/// The predictions for some rows whose classes are known.
struct Outcomes {
  std::vector<int32_t> actual;
  std::vector<int32_t> predicted;     // negative if there is no prediction
  std::vector<double> weights;        // empty if all are 1
  std::vector<double> probabilities;  // [class][row], for the classes that the model knows
  std::vector<double> losses;         // -log P(actual), with P at least 1e-15
};

/// How good predictions are, over all rows added.
class Metrics {
 public:
  /// The confusion matrix has a cell for each pair of classes.
  static constexpr size_t kMostClasses = 2000;
  static constexpr size_t kCalibrationBins = 10;

  struct ClassScores {
    double support = 0;
    double precision = 0;  // these are 0 where they would be 0 / 0
    double recall = 0;
    double f1 = 0;
    std::optional<double> auc;  // against all other classes
  };

  /// The rows whose predicted class had a probability in one tenth of the range.
  struct CalibrationBin {
    double rows = 0;
    double probability_sum = 0;
    double correct = 0;
  };

  explicit Metrics(const std::vector<std::string>& classes);

  /// Adds a class that the model does not know, and returns its number.
  int32_t add_class(const std::string& name);

  void add(const Outcomes& outcomes);

  const std::vector<std::string>& classes() const { return classes_; }
  double rows() const { return rows_; }
  double accuracy() const;
  double log_loss() const { return loss_ / rows_; }
  double undecided() const;

  /// The class with the most rows: always guessing it is the baseline.
  size_t majority() const;
  double support(size_t actual) const;
  double confusion(size_t actual, size_t predicted) const {
    return predicted < known_ ? confusion_[actual][predicted + 1] : 0;
  }
  std::vector<ClassScores> class_scores() const;
  const std::array<CalibrationBin, kCalibrationBins>& calibration() const { return calibration_; }

 private:
  std::vector<std::string> classes_;
  size_t known_;
  std::vector<std::vector<double>> confusion_;  // [actual][no prediction, then each predicted]
  std::vector<Ranking> rankings_;
  std::array<CalibrationBin, kCalibrationBins> calibration_{};
  double rows_ = 0;
  double loss_ = 0;
};

/// The mean of the classes' AUCs, of those that have one.
std::optional<double> mean_auc(const std::vector<Metrics::ClassScores>& scores);

}  // namespace nbayes
