#include "learn/column_digest.h"

namespace nbayes {

// A counting sort, which keeps file order within a group.
void GroupedRows::sort(const LabelledRows& labelled, size_t classes, size_t folds) {
  const size_t count = labelled.rows.size();
  const auto group_of = [&](size_t at) {
    return folds == 1 ? labelled.labels[at] : labelled.labels[at] * folds + labelled.folds[at];
  };
  groups = classes * folds;
  weighted = !labelled.weights.empty();
  next_.assign(groups, 0);
  for (size_t at = 0; at < count; ++at) ++next_[group_of(at)];
  runs.clear();
  for (uint32_t group = 0, begin = 0; group < groups; ++group) {
    const uint32_t size = std::exchange(next_[group], begin);
    if (size > 0) runs.push_back({group, begin, begin + size});
    begin += size;
  }
  rows.resize(count);
  weights.resize(count + Moments::kOverread, 1);
  for (size_t at = 0; at < count; ++at) {
    const uint32_t place = next_[group_of(at)]++;
    rows[place] = labelled.rows[at];
    if (weighted) weights[place] = labelled.weights[at];
  }
}

void ColumnDigest::count_levels(const Cells& cells, const GroupedRows& grouped, DigestTools& tools) {
  if (!spellings) spellings = std::make_unique<Spellings>(most_kept);
  spellings->read(cells, tools.ids);
  const int32_t* numbers = tools.ids.data();
  tallies.clear();
  for (const GroupedRows::Run& run : grouped.runs) {
    if (grouped.weighted || spellings->size() > run.end - run.begin) {
      for (size_t at = run.begin; at < run.end; ++at)
        tallies.push_back({static_cast<uint32_t>(numbers[at]), run.group, grouped.weights[at]});
      continue;
    }
    tools.counts.assign(spellings->size(), 0);
    uint32_t* counts = tools.counts.data();
    for (const int32_t spelling : std::span(numbers + run.begin, numbers + run.end)) ++counts[spelling];
    for (uint32_t spelling = 0; spelling < spellings->size(); ++spelling) {
      if (counts[spelling] > 0)
        tallies.push_back({spelling, run.group, static_cast<double>(counts[spelling])});
    }
  }
}

void ColumnDigest::measure_numbers(const Cells& cells, const GroupedRows& grouped, const NumberRules& rules,
                                   DigestTools& tools) {
  found = read_numbers(cells, rules, tools.missing, tools.values);
  tools.values.resize(cells.size() + Moments::kOverread);
  moments.clear();
  for (const GroupedRows::Run& run : grouped.runs) {
    moments.push_back(Moments::of({&tools.values[run.begin], run.end - run.begin},
                                  grouped.weighted ? &grouped.weights[run.begin] : nullptr));
  }
}

void ColumnDigest::count_above(const Cells& cells, const GroupedRows& grouped, const NumberRules& rules,
                               double threshold, DigestTools& tools) {
  found = read_numbers(cells, rules, tools.missing, tools.values);
  tallies.clear();
  for (const GroupedRows::Run& run : grouped.runs) {
    double up_to = 0;
    double above = 0;
    for (size_t at = run.begin; at < run.end; ++at) {
      up_to += grouped.weights[at] * (tools.values[at] <= threshold);
      above += grouped.weights[at] * (tools.values[at] > threshold);
    }
    tallies.push_back({0, run.group, up_to});
    tallies.push_back({1, run.group, above});
  }
}

void ColumnDigest::split_words(const Cells& cells, const GroupedRows& grouped, DigestTools& tools) {
  words.texts.clear();
  words.tokens.clear();
  for (const GroupedRows::Run& run : grouped.runs) {
    for (size_t at = run.begin; at < run.end; ++at) {
      const std::string_view text = cells.text(at, tools.scratch);
      if (!tools.missing.has(text)) words.add(text, run.group, grouped.weights[at], tools.tokenizer);
    }
  }
}

}  // namespace nbayes
