#include "nbayes/learn/contests.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "nbayes/stats/float_math.h"

namespace nbayes {
namespace {

constexpr size_t kMostRivals = 8;
constexpr double kLeastDoubt = 0.02;  // so that no row drawn stands for a multitude

// Replaces each row's scores by the square roots of its probabilities, up to a factor.
void take_root_odds(std::span<float> scores, size_t classes) {
  for (size_t start = 0; start < scores.size(); start += classes) {
    const std::span<float> row = scores.subspan(start, classes);
    const float best = std::ranges::max(row);
    for (float& score : row) score = (score - best) / 2;
  }
  take_exps(scores);
}

// Each row's chance of being drawn: in proportion to √P(wrong class), at most 1, and `most_rows` in all.
std::vector<double> row_chances(std::span<const float> roots, std::span<const uint32_t> labels,
                                size_t most_rows) {
  std::vector<double> chances(labels.size(), 1);
  if (labels.size() <= most_rows) return chances;
  const size_t classes = roots.size() / labels.size();
  for (size_t row = 0; row < labels.size(); ++row) {
    const auto own = roots.subspan(row * classes, classes);
    const float all = std::inner_product(own.begin(), own.end(), own.begin(), 0.F);
    chances[row] = kLeastDoubt + std::sqrt(1 - own[labels[row]] * own[labels[row]] / all);
  }
  for (int pass = 0; pass < 4; ++pass) {  // what the limit of 1 takes from some rows goes to the others
    const double scale = most_rows / std::accumulate(chances.begin(), chances.end(), 0.0);
    for (double& chance : chances) chance = std::min(1.0, chance * scale);
  }
  return chances;
}

// Gives row i its rivals, at even steps along the running sum of their `roots`. A rival's odds are divided by
// how often it is drawn, and the true class's by its chance of being drawn had it been a rival. Then the same
// weights are best for the draw as for all classes (sampled softmax).
void draw_rivals(Contests& contests, size_t i, std::span<float> roots) {
  const size_t count = Contests::rivals_among(roots.size());
  const uint32_t own = contests.labels[i];
  if (count == roots.size() - 1) {
    for (size_t r = 0; r < count; ++r) contests.rivals[r * contests.rows.size() + i] = r < own ? r : r + 1;
    return;
  }
  const double own_root = std::exchange(roots[own], 0);
  const double step = std::accumulate(roots.begin(), roots.end(), 0.0) / count;
  size_t rival = 0;
  double reached = roots[0];
  for (size_t r = 0; r < count; ++r) {
    const double mark = step * (r + std::clamp(scatter(i), 0.001, 0.999));
    while (reached < mark && rival + 1 < roots.size()) reached += roots[++rival];
    contests.rivals[r * contests.rows.size() + i] = rival;
    contests.offsets[r * contests.rows.size() + i] = std::min(step, own_root) / roots[rival];
  }
}

}  // namespace

double scatter(size_t i) {
  const double turns = static_cast<double>(i + 1) * std::numbers::phi;
  return turns - std::floor(turns);
}

void Margins::add_to(std::span<float> leads, float weight) const {
  if (at.empty() && !values.empty()) add_scaled(leads, weight, values);
  for (size_t i = 0; i < at.size(); ++i) leads[at[i]] += weight * values[i];
}

double Margins::dot(std::span<const float> factors) const {
  if (at.empty()) return nbayes::dot(values, factors);
  double sum = 0;
  for (size_t i = 0; i < at.size(); ++i) sum += values[i] * factors[at[i]];
  return sum;
}

double Margins::dot_squares(std::span<const float> factors) const {
  Margins squares = *this;
  for (float& value : squares.values) value *= value;
  return squares.dot(factors);
}

size_t Contests::rivals_among(size_t classes) { return std::min(classes - 1, kMostRivals); }

Contests Contests::draw(std::vector<float> scores, std::span<const uint32_t> labels,
                        std::span<const float> weights, size_t most_rows) {
  const size_t classes = scores.size() / labels.size();
  take_root_odds(scores, classes);
  const std::vector<double> chances = row_chances(scores, labels, most_rows);
  Contests contests;
  for (size_t row = 0; row < labels.size(); ++row) {
    if (scatter(row) >= chances[row]) continue;
    contests.rows.push_back(row);
    contests.labels.push_back(labels[row]);
    contests.weights.push_back(weights[row] / chances[row]);
  }
  contests.rivals.resize(contests.rows.size() * rivals_among(classes));
  contests.offsets.assign(contests.size(), 1);
  for (size_t i = 0; i < contests.rows.size(); ++i) {
    draw_rivals(contests, i, std::span(scores).subspan(contests.rows[i] * classes, classes));
  }
  take_logs(contests.offsets);
  return contests;
}

Margins Contests::margins(std::span<const uint32_t> cells, std::span<const float> as_rival,
                          std::span<const float> as_own, size_t classes) const {
  Margins margins{std::vector<float>(size())};
  for (size_t i = 0; i < rows.size(); ++i) {
    const size_t start = cells[rows[i]] * classes;
    const float own = as_own[start + labels[i]];
    for (size_t at = i; at < size(); at += rows.size())
      margins.values[at] = as_rival[start + rivals[at]] - own;
  }
  return margins;
}

double Contests::loss(std::span<float> leads) const {
  const size_t count = rows.size();
  const auto for_each_lead = [&](auto&& visit) {
    for (size_t start = 0; start < leads.size(); start += count) {
      for (size_t i = 0; i < count; ++i) visit(leads[start + i], i);
    }
  };
  // Each row's greatest lead is taken out, so that no exponential overflows.
  std::vector<float> greatest(count);
  for_each_lead([&](float lead, size_t i) { greatest[i] = std::max(greatest[i], lead); });
  for_each_lead([&](float& lead, size_t i) { lead -= greatest[i]; });
  std::vector<float> sums(count);
  add_scaled(sums, -1, greatest);
  take_exps(sums);
  take_exps(leads);
  for_each_lead([&](float odds, size_t i) { sums[i] += odds; });
  for_each_lead([&](float& odds, size_t i) { odds *= weights[i] / sums[i]; });
  take_logs(sums);
  return dot(weights, sums) + dot(weights, greatest);
}

std::vector<float> Contests::curvatures(std::span<const float> slopes) const {
  std::vector<float> result(size());
  for (size_t start = 0; start < size(); start += rows.size()) {
    for (size_t i = 0; i < rows.size(); ++i) {
      result[start + i] = slopes[start + i] * std::max(0.F, 1 - slopes[start + i] / weights[i]);
    }
  }
  return result;
}

}  // namespace nbayes
