#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "model/naive_terms.h"

namespace nbayes {
namespace {

// A text adds a weight for each of its words. Under the multinomial and complement models every
// occurrence counts. Under the Bernoulli model a text starts from the score of having no word at all,
// the sum of log(1 - p), and each distinct word adds log p - log(1 - p); so absent words cost no time.
class TextTerm : public FeatureTerm {
 public:
  TextTerm(const Model& model, size_t position)
      : FeatureTerm(model, position),
        bernoulli_(options_.text_model == TextModel::kBernoulli),
        multinomial_(feature_.counts, options_),
        weights_(feature_.levels.size() * classes_ + kLanes),
        without_words_(classes_),
        required_(classes_) {
    for (size_t word = 0; word < feature_.levels.size(); ++word) {
      for (size_t label = 0; label < classes_; ++label) {
        double& weight = weights_[word * classes_ + label];
        if (!bernoulli_) {
          weight = multinomial_.log_weight(label, word);
        } else if (const double p = presence(label, word); p < 1) {
          without_words_[label] += std::log1p(-p);
          weight = std::log(p) - std::log1p(-p);
        } else {
          required_[label].push_back(word);
        }
      }
    }
  }

  void add_scores(const Evidence& evidence, Scores& scores) const override {
    const EncodedColumn& column = evidence.columns[position_];
    std::vector<double> sums(classes_);
    std::vector<int32_t> scratch;
    for (size_t row = 0; row < evidence.rows; ++row) {
      if (column.levels[row] == kMissingLevel) continue;
      add_up(bernoulli_ ? sorted(column.words_of(row), true, scratch) : column.words_of(row), sums);
      for (size_t label = 0; label < classes_; ++label) scores.row(row)[label] += sums[label];
    }
  }

  void itemize(const Evidence& evidence, size_t row, bool with_working,
               std::vector<Contribution>& out) const override {
    const EncodedColumn& column = evidence.columns[position_];
    Contribution& contribution = add_contribution(out);
    if (column.levels[row] == kMissingLevel) {
      contribution.status = Contribution::Status::kMissing;
      return;
    }
    std::vector<int32_t> scratch;
    const std::span<const int32_t> words = sorted(column.words_of(row), bernoulli_, scratch);
    if (words.empty() && !bernoulli_) contribution.status = Contribution::Status::kUnseen;
    add_up(bernoulli_ ? words : column.words_of(row), contribution.log_likelihood);
    for (auto first = words.begin(); first != words.end();) {
      const auto last = std::upper_bound(first, words.end(), *first);
      contribution.words.push_back(share_of(*first, static_cast<double>(last - first), with_working));
      first = last;
    }
  }

  void describe(std::vector<Summary>& out) const override {
    Summary& summary = add_summary(out, Summary::Kind::kWords, feature_.levels.texts());
    summary.counts = feature_.counts;
    ModelOptions own_class = options_;
    own_class.text_model = TextModel::kMultinomial;
    const MultinomialWeights shares(feature_.counts, own_class);
    for (size_t label = 0; label < classes_; ++label) {
      for (size_t word = 0; word < feature_.levels.size(); ++word) {
        summary.values[label].push_back(bernoulli_ ? presence(label, word) : shares.probability(label, word));
      }
    }
  }

 private:
  static constexpr size_t kLanes = 4;

  // P(a text of the class holds the word).
  double presence(size_t label, size_t word) const {
    return smoothed(feature_.counts[label][word], feature_.documents[label], options_.alpha, 2, 0.5);
  }

  static std::span<const int32_t> sorted(std::span<const int32_t> words, bool distinct,
                                         std::vector<int32_t>& scratch) {
    scratch.assign(words.begin(), words.end());
    std::sort(scratch.begin(), scratch.end());
    if (distinct) scratch.erase(std::unique(scratch.begin(), scratch.end()), scratch.end());
    return scratch;
  }

  void add_up(std::span<const int32_t> words, std::vector<double>& sums) const {
    // Four classes at a time: their weights lie together, and the additions do not wait for each other.
    for (size_t first = 0; first < classes_; first += kLanes) {
      std::array<double, kLanes> lanes{};
      for (const int32_t word : words) {
        const double* weights = &weights_[word * classes_ + first];
        for (size_t lane = 0; lane < kLanes; ++lane) lanes[lane] += weights[lane];
      }
      std::copy_n(lanes.begin(), std::min(kLanes, classes_ - first), &sums[first]);
    }
    for (size_t label = 0; label < classes_; ++label) {
      const bool complete =
          std::includes(words.begin(), words.end(), required_[label].begin(), required_[label].end());
      sums[label] = complete ? sums[label] + without_words_[label] : -HUGE_VAL;
    }
  }

  Contribution::Word share_of(int32_t word, double count, bool with_working) const {
    Contribution::Word share{std::string(feature_.levels[word]), count, {}, {}};
    for (size_t label = 0; label < classes_; ++label) {
      share.log_likelihood.push_back(bernoulli_ ? std::log(presence(label, word))
                                                : count * weights_[word * classes_ + label]);
      if (!with_working) continue;
      share.working.push_back(bernoulli_ ? smoothed_working(feature_.counts[label][word],
                                                            feature_.documents[label], options_.alpha, 2)
                                         : multinomial_.working(label, word, count));
    }
    return share;
  }

  bool bernoulli_;
  MultinomialWeights multinomial_;
  std::vector<double> weights_;  // [word][class]
  std::vector<double> without_words_;
  std::vector<std::vector<int32_t>> required_;  // with alpha 0, the words that every text of a class has had
};

}  // namespace

std::unique_ptr<Term> make_text_term(const Model& model, size_t position) {
  return std::make_unique<TextTerm>(model, position);
}

}  // namespace nbayes
