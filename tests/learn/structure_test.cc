#include "nbayes/learn/structure.h"

#include <gmock/gmock.h>

#include <cmath>

#include "nbayes/network/sampler.h"

namespace nbayes {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Rows of `network`, with about one cell in `missing_one_in` left out.
CodeTable draw_table(const Network& network, size_t missing_one_in = SIZE_MAX) {
  CodeTable table{{}, Graph(network.size()), std::vector<double>(4000, 1)};
  for (const Variable& variable : network.variables) table.states.push_back(variable.states.size());
  const Sampler sampler(network);
  std::mt19937_64 random(1);
  std::vector<int> states(network.size());
  for (size_t row = 0; row < table.weights.size(); ++row) {
    sampler.draw(random, states);
    for (size_t v = 0; v < states.size(); ++v) {
      table.columns[v].push_back(random() % missing_one_in == 0 ? kUnobserved : states[v]);
    }
  }
  return table;
}

Variable binary(std::vector<int> parents, const std::vector<double>& chances) {
  Variable variable{"", {"no", "yes"}, std::move(parents), {}};
  for (const double chance : chances) variable.table.insert(variable.table.end(), {1 - chance, chance});
  return variable;
}

// No other graph has the same independences: 1 -> 0 <- 2, 0 -> 3, and 4 alone.
const Network kCollider{{binary({1, 2}, {0.05, 0.6, 0.7, 0.95}), binary({}, {0.4}), binary({}, {0.5}),
                         binary({0}, {0.1, 0.8}), binary({}, {0.3})}};

TEST(JointCounter, WeighsRowsAndLeavesOutThoseWithAMissingValue) {
  const CodeTable table{
      {2, 2, 3}, {{0, 1, 1, -1, 0, 1}, {1, 0, 0, 0, 1, 1}, {2, 2, 0, 2, -1, 2}}, {1, 2, 4, 8, 16, 32}};
  JointCounter counter(table);
  const auto as_vector = [](std::span<const double> counts) {
    return std::vector(counts.begin(), counts.end());
  };
  EXPECT_THAT(as_vector(counter.set_base(std::vector{0, 1})), ElementsAre(0, 17, 6, 32));
  EXPECT_THAT(as_vector(counter.count_with(2)), ElementsAre(0, 0, 4, 0, 0, 0, 0, 0, 0, 1, 2, 32));
}

TEST(Information, IsZeroForIndependenceAndTheEntropyForACopy) {
  EXPECT_NEAR(information(std::vector<double>{1, 2, 3, 2, 4, 6}, 3), 0, 1e-12);
  EXPECT_NEAR(information(std::vector<double>{5, 0, 0, 5}, 2), 10 * std::log(2), 1e-12);
}

TEST(SearchStructure, RecoversAGraphWithItsDirections) {
  EXPECT_EQ(search_structure(draw_table(kCollider), 4), kCollider.graph());
  EXPECT_EQ(search_structure(draw_table(kCollider, 5), 4), kCollider.graph());
}

TEST(SearchStructure, KeepsToTheMostParents) {
  EXPECT_THAT(search_structure(draw_table(kCollider), 1), testing::Each(testing::SizeIs(testing::Le(1))));
  EXPECT_THAT(search_structure(draw_table(kCollider), 0), testing::Each(IsEmpty()));
}

TEST(SearchStructure, CountsWeightsAsRows) {
  // Ten rows that agree 7 to 3 gain 0.82 nats, short of the 1.15 that an edge costs; a hundred gain 8.2
  // for 2.3.
  CodeTable table{{2, 2}, {{0, 0, 1, 1}, {0, 1, 0, 1}}, {3.5, 1.5, 1.5, 3.5}};
  EXPECT_THAT(search_structure(table, 4), ElementsAre(IsEmpty(), IsEmpty()));
  table.weights = {35, 15, 15, 35};
  EXPECT_THAT(search_structure(table, 4), testing::Contains(testing::SizeIs(1)));
}

TEST(AugmentingTree, LinksWhatDependsGivenTheClass) {
  // Columns 0 and 2 follow the class (3) closely, so they agree more than any pair, but only through it.
  const Network network{{binary({3}, {0.05, 0.95}), binary({0, 3}, {0.2, 0.2, 0.8, 0.8}),
                         binary({1, 3}, {0.02, 0.8, 0.2, 0.98}), binary({}, {0.5})}};
  CodeTable table = draw_table(network);
  EXPECT_EQ(augmenting_tree(table, 3), network.graph());

  // A column that nearly names each row takes no part.
  table.states.push_back(2000);
  std::vector<int>& tickets = table.columns.emplace_back();
  for (int row = 0; row < 4000; ++row) tickets.push_back(row / 2);
  EXPECT_THAT(augmenting_tree(table, 3),
              ElementsAre(ElementsAre(3), ElementsAre(0, 3), ElementsAre(1, 3), IsEmpty(), ElementsAre(3)));
}

}  // namespace
}  // namespace nbayes
