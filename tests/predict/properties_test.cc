// Properties of training and scoring together.

#include "nbayes/model/scorer.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <random>

#include "nbayes/io/instruction_set.h"
#include "nbayes/model/model_file.h"
#include "nbayes/predict/predict.h"

namespace nbayes {
namespace {

struct Sample {
  double size;
  int colour;
  int visits;
  std::string note;
  int label;
};

std::vector<Sample> random_samples(uint32_t seed, size_t count) {
  std::mt19937 random(seed);
  std::vector<Sample> samples;
  for (size_t row = 0; row < count; ++row) {
    const int label = static_cast<int>(row % 3);
    const double size = random() % 10 == 0 ? kNoNumber : label + static_cast<double>(random() % 4000) / 1000;
    const std::string note =
        fmt::format("w{} w{} 好{}", random() % 9, random() % (3 + label), random() % 2 ? "吃" : "");
    samples.push_back(
        {size, static_cast<int>(random() % (2 + label)), static_cast<int>(random() % 5), note, label});
  }
  return samples;
}

Dataset dataset_of(const std::vector<Sample>& samples, bool reversed = false, double unit = 1,
                   double offset = 0) {
  std::string text = reversed ? "label,note,visits,colour,size\n" : "size,colour,visits,note,label\n";
  for (const Sample& sample : samples) {
    text += fmt::format(fmt::runtime(reversed ? "k{4},{3},{2},c{1},{0}\n" : "{0},c{1},{2},{3},k{4}\n"),
                        sample.size * unit + offset, sample.colour, sample.visits, sample.note, sample.label);
  }
  return {{Input::from_text("samples", text)}, {}};
}

TrainOptions fixed_types(TextModel text_model = TextModel::kMultinomial) {
  TrainOptions options;
  options.target = "label";
  options.model.text_model = text_model;
  options.types = {{"size", ColumnType::kGaussian},
                   {"colour", ColumnType::kCategorical},
                   {"visits", ColumnType::kPoisson},
                   {"note", ColumnType::kText}};
  return options;
}

// Collects each row's posterior, and how far its contributions are from summing to its scores.
class Collector : public RowFormatter {
 public:
  Collector(const Model& model, const Dataset& data) : scorer_(model) { predict(scorer_, data, {}, *this); }

  void format(const ScoredRows& rows, std::string& /*out*/) const override {
    for (size_t at = 0; at < rows.rows.size(); ++at) {
      std::vector<double> values = scorer_.log_prior();
      for (const Contribution& part : scorer_.itemize(rows.evidence, at)) {
        std::transform(values.begin(), values.end(), part.log_likelihood.begin(), values.begin(),
                       std::plus());
      }
      for (size_t label = 0; label < values.size(); ++label)
        worst_gap = std::max(worst_gap, std::abs(values[label] - rows.scores.row(at)[label]));
      std::ranges::copy(rows.probabilities.row(at), values.begin());
      posteriors.insert(posteriors.end(), values.begin(), values.end());
    }
  }
  void write(std::string_view /*text*/) override {}
  size_t bytes_per_row() const override { return 0; }

  mutable std::vector<double> posteriors;
  mutable double worst_gap = 0;

 private:
  Scorer scorer_;
};

TEST(Scorer, RowOrderColumnOrderAndUnitsChangeNoPrediction) {
  EXPECT_TRUE(rc::check([](uint32_t seed) {
    const std::vector<Sample> samples = random_samples(seed, *rc::gen::inRange(4, 60));
    std::vector<Sample> shuffled = samples;
    std::shuffle(shuffled.begin(), shuffled.end(), std::mt19937(seed));
    const double unit = *rc::gen::element(1e-9, -2.54, 1e12);
    const double offset = unit * *rc::gen::element(0.0, 1e5);
    const auto expected =
        Collector(train(dataset_of(samples), fixed_types()), dataset_of(samples)).posteriors;
    const auto changed = Collector(train(dataset_of(shuffled, true, unit, offset), fixed_types()),
                                   dataset_of(samples, false, unit, offset))
                             .posteriors;
    RC_ASSERT(changed.size() == 3 * samples.size());
    for (size_t at = 0; at < expected.size(); ++at) RC_ASSERT(std::abs(changed[at] - expected[at]) < 1e-6);
  }));
}

TEST(Scorer, ContributionsSumToTheScoreAndSavingChangesNothing) {
  EXPECT_TRUE(rc::check([](uint32_t seed) {
    const auto text_model =
        *rc::gen::element(TextModel::kMultinomial, TextModel::kBernoulli, TextModel::kComplement);
    const Model model =
        train(dataset_of(random_samples(seed, *rc::gen::inRange(4, 60))), fixed_types(text_model));
    const Dataset other = dataset_of(random_samples(seed + 1, 20));
    const Collector direct(model, other);
    RC_ASSERT(direct.worst_gap < 1e-12);
    const Model loaded = model_from_json(model_to_json(model), "model");
    RC_ASSERT(model_to_json(loaded) == model_to_json(model));
    RC_ASSERT(Collector(loaded, other).posteriors == direct.posteriors);
  }));
}

TEST(Scorer, ThreadsAndInstructionSetsChangeNoByteOfTheModel) {
  Dataset data = dataset_of(random_samples(1, 5000));
  data.options.block_bytes = 300;  // so that columns change mode with blocks in flight
  data.options.threads = 1;
  const std::string expected = model_to_json(train(data, {}));
  for (const InstructionSet set : supported_instruction_sets()) {
    use_instruction_set(set);
    for (const size_t threads : {2, 7}) {
      data.options.threads = threads;
      EXPECT_EQ(model_to_json(train(data, {})), expected);
    }
  }
}

}  // namespace
}  // namespace nbayes
