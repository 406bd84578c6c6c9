#pragma once

// The part of training that runs in parallel: one column of one block, boiled down.

#include <vector>

#include "nbayes/cell/tokenizer.h"
#include "nbayes/csv/spellings.h"
#include "nbayes/learn/labeller.h"

namespace nbayes {

/// A block's rows sorted by group, so that each group's cells lie together. A group is a class, or in
/// cross-validation a class within a fold.
struct GroupedRows {
  struct Run {
    uint32_t group;
    uint32_t begin;
    uint32_t end;
  };

  void sort(const LabelledRows& labelled, size_t classes, size_t folds);

  std::vector<Row> rows;
  std::vector<double> weights;
  std::vector<Run> runs;
  size_t groups = 0;
  bool weighted = false;

 private:
  std::vector<uint32_t> next_;
};

/// What a digest is made with. One serves all the columns of a block.
struct DigestTools {
  explicit DigestTools(const ModelOptions& options)
      : missing(options.missing), tokenizer(static_cast<int>(options.ngrams)) {}

  MissingWords missing;
  Tokenizer tokenizer;
  std::vector<double> values;
  std::vector<uint32_t> counts;
  std::vector<int32_t> ids;
  std::string scratch;
};

/// Some texts as tokens, with the group and weight of each.
struct WeightedTexts {
  struct Text {
    uint32_t group;
    uint32_t end;  // among the tokens
    double weight;
  };

  void add(std::string_view text, uint32_t group, double weight, Tokenizer& tokenizer) {
    tokenizer.append_keys(text, tokens);
    texts.push_back({group, static_cast<uint32_t>(tokens.keys.size()), weight});
  }

  std::vector<Text> texts;
  TokenKeys tokens;
};

struct ColumnDigest {
  /// How often a group has a spelling.
  struct Tally {
    uint32_t spelling;
    uint32_t group;
    double count;
  };

  explicit ColumnDigest(size_t its_most_kept) : most_kept(its_most_kept) {}

  void count_levels(const Cells& cells, const GroupedRows& grouped, DigestTools& tools);
  void measure_numbers(const Cells& cells, const GroupedRows& grouped, const NumberRules& rules,
                       DigestTools& tools);
  /// The spellings are 0 for a number up to `threshold` and 1 for one above it.
  void count_above(const Cells& cells, const GroupedRows& grouped, const NumberRules& rules, double threshold,
                   DigestTools& tools);
  void split_words(const Cells& cells, const GroupedRows& grouped, DigestTools& tools);

  size_t most_kept;  // of the spellings
  std::unique_ptr<Spellings> spellings;
  std::vector<Tally> tallies;
  std::vector<Moments> moments;  // for each run
  NumberFindings found;
  WeightedTexts words;
};

}  // namespace nbayes
