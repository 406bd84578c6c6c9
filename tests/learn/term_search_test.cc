#include "nbayes/learn/term_search.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace nbayes {
namespace {

// Rows of fair coins, labelled by `rule`, which may also change them.
template <class Rule>
WeightedSum learn_coins(size_t rows, size_t columns, Rule rule) {
  std::mt19937 random(1);
  CodedRows sample{std::vector<CodeColumn>(columns), {}, std::vector<float>(rows, 1)};
  std::vector<double> class_rows(2);
  for (size_t row = 0; row < rows; ++row) {
    std::vector<uint32_t> coins(columns);
    for (uint32_t& coin : coins) coin = random() % 2;
    ++class_rows[sample.labels.emplace_back(rule(coins, random))];
    for (size_t column = 0; column < columns; ++column) sample.columns[column].codes.push_back(coins[column]);
  }
  Coding coin;
  coin.steps = 2;
  WeightedSum model = choose_terms(std::vector(columns, coin), sample, class_rows);
  settle_weights(model, sample, class_rows);
  return model;
}

TEST(WeightFit, FindsTheLogOddsOfALogisticRegression) {
  // In each class the term is right by 1 in 30 rows and wrong by 1 in 10, so P(right) = 3/4 at weight log 3.
  const Contests contests = Contests::draw(std::vector<float>(8), std::vector<uint32_t>{0, 0, 1, 1},
                                           std::vector<float>{30, 10, 30, 10}, 4);
  double weight = 0;
  std::vector<double> biases(2);
  const Fit fit = fit_weights(contests, std::vector<double>(2),
                              std::vector<Weight>{{{{-1, 1, -1, 1}}, &weight}}, biases, 1e-9);
  EXPECT_NEAR(weight, std::log(3), 1e-3);
  EXPECT_NEAR(biases[0], biases[1], 1e-3);
  EXPECT_NEAR(fit.loss, -60 * std::log(0.75) - 20 * std::log(0.25), 1e-3);
}

TEST(WeightFit, ADrawOfRowsAndRivalsFindsTheTrueWeight) {
  constexpr size_t kRows = 6000;
  constexpr size_t kClasses = 100;
  std::mt19937 random(1);
  std::vector<float> scores(kRows * kClasses);
  std::vector<uint32_t> labels;
  for (size_t row = 0; row < kRows; ++row) {  // each label is drawn from the scores at weight 1
    std::vector<double> odds(kClasses);
    for (size_t label = 0; label < kClasses; ++label) {
      odds[label] = std::exp(scores[row * kClasses + label] = random() % 400 / 100.F);
    }
    labels.push_back(std::discrete_distribution<uint32_t>(odds.begin(), odds.end())(random));
  }
  const Contests contests = Contests::draw(scores, labels, std::vector<float>(kRows, 1), 3000);
  EXPECT_NEAR(contests.rows.size(), 3000, 100);
  std::vector<uint32_t> cells(kRows);
  std::iota(cells.begin(), cells.end(), 0);
  double weight = 0;
  std::vector<double> biases(kClasses);
  const std::vector<Weight> weights{{contests.margins(cells, scores, scores, kClasses), &weight}};
  fit_weights(contests, std::vector<double>(kClasses), weights, biases, 1e-6);
  EXPECT_NEAR(weight, 1, 0.06);
}

TEST(TermSearch, FindsAPairThatSaysNothingSingly) {
  const WeightedSum model = learn_coins(400, 6, [](auto& coins, auto&) { return coins[1] ^ coins[4]; });
  const WeightedTerm& strongest = *std::ranges::max_element(model.terms, {}, &WeightedTerm::weight);
  ASSERT_EQ(strongest.grid.axes().size(), 2);
  EXPECT_EQ(strongest.grid.axes()[0].column, 1);
  EXPECT_EQ(strongest.grid.axes()[1].column, 4);
}

TEST(TermSearch, CountsCopiesOfAColumnOnce) {
  const WeightedSum model = learn_coins(4000, 4, [](auto& coins, auto& random) {
    std::ranges::fill(coins, coins[0]);
    return coins[0] ^ (random() % 5 == 0 ? 1 : 0);
  });
  // The coin is right 4 times in 5. Naive Bayes would make the log odds four times log 4.
  double log_odds = model.biases[0] - model.biases[1];
  for (const WeightedTerm& term : model.terms) {
    const std::vector<float> values = term_ratio(term.grid, term.counts, 2).logs();
    log_odds += term.weight * (values[0] - values[1]);
  }
  EXPECT_NEAR(log_odds, std::log(4), 0.15);
}

}  // namespace
}  // namespace nbayes
