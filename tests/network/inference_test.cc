#include "nbayes/network/inference.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cmath>
#include <numeric>

#include "nbayes/io/error.h"
#include "nbayes/network/sampler.h"

namespace nbayes {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<int> all_of(const Network& network) {
  std::vector<int> all(network.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// Fills the tables with random rows, in which about one cell in six is 0.
void fill_tables(Network& network, std::mt19937_64& random) {
  for (const int v : all_of(network)) {
    std::vector<double>& table = network.variables[v].table;
    while (table.size() < network.table_cells(v)) {
      std::vector<double> row(network.states_of(v));
      for (double& cell : row) cell = random() % 6;
      row[random() % row.size()] += 1;
      for (const double cell : row) table.push_back(cell / std::accumulate(row.begin(), row.end(), 0.0));
    }
  }
}

Network random_network(size_t size, std::mt19937_64& random) {
  Network network{std::vector<Variable>(size)};
  std::vector<int> order = all_of(network);
  std::shuffle(order.begin(), order.end(), random);
  for (size_t i = 0; i < size; ++i) {
    Variable& variable = network.variables[order[i]];
    variable.states.resize(random() % 8 == 0 ? 1 : 2 + random() % 2);
    for (size_t j = 0; j < i; ++j) {
      if (random() % 5 < 2) variable.parents.push_back(order[j]);
    }
  }
  fill_tables(network, random);
  return network;
}

// P(variable = state, evidence), by visiting every combination of states.
std::vector<std::vector<double>> enumerate(const Network& network, const std::vector<int>& evidence) {
  std::vector<std::vector<double>> joint;
  for (const Variable& variable : network.variables) joint.emplace_back(variable.states.size());
  std::vector<int> states(network.size());
  for (size_t carry = 0; carry < states.size();) {
    double p = 1;
    for (size_t v = 0; v < states.size(); ++v) {
      p *= network.variables[v].table[network.row_start(v, states) + states[v]];
      if (evidence[v] != kUnobserved && evidence[v] != states[v]) p = 0;
    }
    for (size_t v = 0; v < states.size(); ++v) joint[v][states[v]] += p;
    for (carry = 0; carry < states.size() && ++states[carry] == std::ssize(joint[carry]);)
      states[carry++] = 0;
  }
  return joint;
}

TEST(Infer, EqualsEnumerationOnRandomNetworks) {
  EXPECT_TRUE(rc::check([](uint64_t seed) {
    std::mt19937_64 random(seed);
    const Network network = random_network(1 + random() % 9, random);
    std::vector<int> evidence;
    std::vector<int> wanted;
    for (const int v : all_of(network)) {
      evidence.push_back(random() % 3 == 0 ? static_cast<int>(random() % network.states_of(v)) : kUnobserved);
      if (random() % 3 != 0) wanted.push_back(v);
    }
    const auto joint = enumerate(network, evidence);
    const double total = std::accumulate(joint[0].begin(), joint[0].end(), 0.0);
    const Posteriors posteriors = infer(network, evidence, wanted);
    RC_ASSERT(std::abs(std::exp(posteriors.log_evidence) - total) <= 1e-12 * total);
    RC_ASSERT(posteriors.marginals.size() == (total > 0 ? wanted.size() : 0));
    for (size_t i = 0; i < posteriors.marginals.size(); ++i) {
      for (size_t state = 0; state < network.states_of(wanted[i]); ++state) {
        RC_ASSERT(std::abs(posteriors.marginals[i].at(state) - joint[wanted[i]][state] / total) < 1e-12);
      }
    }
  }));
}

TEST(Infer, SurvivesEvidenceTooUnlikelyForADouble) {
  // 500 witnesses favour each state by 99 to 1, so only the one left over counts.
  Network network{{{"cause", {"a", "b"}, {}, {0.5, 0.5}}}};
  std::vector<int> evidence = {kUnobserved};
  for (int i = 0; i < 1001; ++i) {
    network.variables.push_back({"witness", {"a", "b"}, {0}, {0.99, 0.01, 0.01, 0.99}});
    evidence.push_back(i > 500);
  }
  const Posteriors posteriors = infer(network, evidence, std::vector{0});
  EXPECT_THAT(posteriors.marginals[0], ElementsAre(DoubleNear(0.99, 1e-9), DoubleNear(0.01, 1e-9)));
  EXPECT_NEAR(posteriors.log_evidence, 500 * std::log(0.99 * 0.01) + std::log(0.5), 1e-8);
}

// Forty fair coins, and for each pair of them a variable that tells whether they agree.
Network coins_and_pairs() {
  Network network{std::vector<Variable>(40, {"coin", {"heads", "tails"}, {}, {0.5, 0.5}})};
  for (int a = 0; a < 40; ++a) {
    for (int b = 0; b < a; ++b) {
      network.variables.push_back({"agree", {"yes", "no"}, {a, b}, {1, 0, 0, 1, 0, 1, 1, 0}});
    }
  }
  return network;
}

TEST(Infer, AnswersInPartsWhenOneTreeWouldBeTooDense) {
  const Network network = coins_and_pairs();
  std::vector<int> evidence(network.size(), kUnobserved);
  evidence[0] = 0;
  evidence[40] = 1;  // coins 0 and 1 differ
  const Posteriors posteriors = infer(network, evidence, all_of(network));
  EXPECT_DOUBLE_EQ(posteriors.log_evidence, std::log(0.25));
  EXPECT_THAT(posteriors.marginals[1], ElementsAre(0, 1));
  EXPECT_THAT(posteriors.marginals.back(), ElementsAre(0.5, 0.5));
}

TEST(Infer, RefusesWhatIsTooDense) {
  const Network network = coins_and_pairs();
  std::vector<int> evidence(network.size(), 0);
  std::fill_n(evidence.begin(), 40, kUnobserved);
  EXPECT_THAT([&] { infer(network, evidence, std::vector{0}); },
              ThrowsMessage<Error>(HasSubstr("too dense for exact inference: summing over 40 unobserved")));
}

TEST(Sampler, DrawsStatesAsOftenAsTheyAreProbable) {
  std::mt19937_64 random(5);
  const Network network = random_network(7, random);
  auto excess = enumerate(network, std::vector(7, kUnobserved));
  const Sampler sampler(network);
  std::vector<int> states(7);
  for (int row = 0; row < 20000; ++row) {
    sampler.draw(random, states);
    for (int v = 0; v < 7; ++v) {
      ASSERT_GT(network.variables[v].table[network.row_start(v, states) + states[v]], 0);
      excess[v][states[v]] -= 1.0 / 20000;
    }
  }
  EXPECT_THAT(excess, testing::Each(testing::Each(DoubleNear(0, 0.015))));  // four standard errors
}

}  // namespace
}  // namespace nbayes
