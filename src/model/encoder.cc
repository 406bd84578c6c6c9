#include "nbayes/model/encoder.h"

#include <algorithm>
#include <array>

#include "nbayes/cell/level.h"

namespace nbayes {
namespace {

void fill_missing(const Feature& feature, size_t rows, EncodedColumn& column) {
  if (feature.has_numbers()) {
    column.numbers.assign(rows, kNoNumber);
  } else {
    column.levels.assign(rows, kMissingLevel);
    column.words.clear();
    column.word_ends.assign(feature.type == ColumnType::kText ? rows : 0, 0);
  }
}

}  // namespace

Evidence all_missing(const Model& model, size_t rows) {
  Evidence evidence{rows, std::vector<EncodedColumn>(model.features.size())};
  for (size_t at = 0; at < model.features.size(); ++at)
    fill_missing(model.features[at], rows, evidence.columns[at]);
  return evidence;
}

Encoder::Encoder(const ColumnMatch& match)
    : match_(&match),
      missing_(match.table().options().missing),
      tokenizer_(static_cast<int>(model().options.ngrams)),
      spellings_(model().features.size()),
      evidence_{0, std::vector<EncodedColumn>(model().features.size())},
      omissions_(model().features.size()) {
  size_t room = Spellings::kMostKeptInAll;
  for (size_t at = 0; at < spellings_.size(); ++at) {
    const Feature& feature = model().features[at];
    const size_t wanted = feature.levels.size() * 9 / 8 + 2;  // some cells are missing or misspelt
    if (!feature.has_levels() || std::min(wanted, Spellings::kMostKept) > room) continue;
    // A narrow table has room to spare for values that training did not see.
    spellings_[at] = std::make_unique<Spellings>(std::max(wanted, Spellings::kMostKept / spellings_.size()));
    room -= std::min(wanted, Spellings::kMostKept);
  }
}

void Encoder::use(const ColumnMatch& match) {
  const Model& before = std::exchange(match_, &match)->model();
  for (size_t at = 0; at < spellings_.size() && &before != &model(); ++at) {
    if (!spellings_[at]) continue;
    // Folds usually have the same levels, and to compare a few is quicker than to look them up again.
    const StringIndex& levels = model().features[at].levels;
    if (levels.size() > Spellings::kMostKept || !levels.is_copy_of(before.features[at].levels))
      spellings_[at]->forget_meanings();
  }
}

const Evidence& Encoder::encode(const Block& block, std::span<const Row> rows) {
  fault_.reset();
  encode_columns(block, rows);
  if (fault_) encode_columns(block, {rows.begin(), std::find(rows.begin(), rows.end(), fault_->first)});
  return evidence_;
}

void Encoder::throw_if_faulty() const {
  if (fault_) throw LineError(fault_->second);
}

void Encoder::encode_columns(const Block& block, std::span<const Row> rows) {
  evidence_.rows = rows.size();
  for (size_t at = 0; at < model().features.size(); ++at) {
    if (!match_->is_scored(at)) continue;
    const Feature& feature = model().features[at];
    const std::optional<size_t> column = match_->column_of(at);
    omissions_[at] = {};
    if (!column || rows.empty()) {
      fill_missing(feature, rows.size(), evidence_.columns[at]);
      omissions_[at].missing = rows.size();
    } else if (feature.has_numbers() || feature.level_kind == LevelKind::kThreshold) {
      encode_numbers(block, block.column(*column, rows), at, *column);
    } else if (feature.has_levels()) {
      encode_levels(block.column(*column, rows), at);
    } else {
      encode_words(block.column(*column, rows), at);
    }
  }
}

void Encoder::encode_numbers(const Block& block, const Cells& cells, size_t feature, size_t column) {
  const Feature& known = model().features[feature];
  const TableReader& table = match_->table();
  const NumberRules rules = known.number_rules(table.decimal_mark(column));
  EncodedColumn& encoded = evidence_.columns[feature];
  const NumberFindings found = read_numbers(cells, rules, missing_, encoded.numbers);
  Omissions& omissions = omissions_[feature];
  omissions.strays = found.strays;
  omissions.missing = found.missing;
  omissions.unexpected_percents = known.percent ? 0 : found.percents;
  if (found.strays > 0 && !table.options().lenient && (!fault_ || found.first_stray < fault_->first)) {
    const std::string message =
        stray_message(block.cell(found.first_stray, column), known.name, rules, false);
    fault_.emplace(found.first_stray,
                   LineError(table.file(), block.line_of(found.first_stray), known.name, message));
  }
  if (known.level_kind != LevelKind::kThreshold) return;
  const double threshold = model().options.binarize.value_or(0);
  encoded.levels.resize(cells.size());
  std::transform(encoded.numbers.begin(), encoded.numbers.end(), encoded.levels.begin(),
                 [&](double value) { return std::isnan(value) ? kMissingLevel : value > threshold; });
}

int32_t Encoder::find_level(size_t feature, std::string_view text) const {
  const Feature& known = model().features[feature];
  if (missing_.has(text)) return kMissingLevel;
  if (const int32_t level = known.levels.find(text); level >= 0) return level;
  const std::optional<std::string> level = known.level_of(
      canonical_level(text, match_->table().decimal_mark(match_->column_of(feature).value_or(0))));
  if (!level) return kMissingLevel;
  if (const int32_t found = known.levels.find(*level); found >= 0) return found;
  if (known.level_kind == LevelKind::kFlags && is_all_digits(*level) && level->size() == 1 &&
      level->front() <= '1') {
    return match_->find_folded(feature, *level == "1" ? "true" : "false");
  }
  return match_->find_folded(feature, *level);
}

void Encoder::encode_levels(const Cells& cells, size_t feature) {
  Spellings& spellings = spellings_[feature] ? *spellings_[feature] : fleeting_;
  std::vector<int32_t>& levels = evidence_.columns[feature].levels;
  spellings.read(cells, levels);
  // A word added to the missing ones may be a level, so then none is taken as it is written.
  static const StringIndex kNone;
  spellings.look_up(cells, missing_.has_added() ? kNone : model().features[feature].levels,
                    [&](std::string_view text, size_t /*at*/) { return find_level(feature, text); });
  spellings.translate(levels);

  const int32_t lowest = std::ranges::min(spellings.meanings());
  Omissions& omissions = omissions_[feature];
  if (lowest <= kMissingLevel) omissions.missing = std::ranges::count(levels, kMissingLevel);
  if (lowest <= kUnseenLevel) omissions.unseen = std::ranges::count(levels, kUnseenLevel);
  if (omissions.unseen > 0)
    omissions.first_unseen = cells.text(std::ranges::find(levels, kUnseenLevel) - levels.begin(), scratch_);
}

void Encoder::encode_words(const Cells& cells, size_t feature) {
  const StringIndex& vocabulary = model().features[feature].levels;
  EncodedColumn& encoded = evidence_.columns[feature];
  Omissions& omissions = omissions_[feature];
  fill_missing(model().features[feature], cells.size(), encoded);
  tokens_.clear();
  for (size_t row = 0; row < cells.size(); ++row) {
    const std::string_view text = cells.text(row, scratch_);
    if (missing_.has(text)) {
      ++omissions.missing;
    } else {
      encoded.levels[row] = 0;
      tokenizer_.append_keys(text, tokens_);
    }
    encoded.word_ends[row] = tokens_.keys.size();
  }

  std::vector<int32_t>& words = encoded.words;
  words.resize(tokens_.keys.size());
  vocabulary.find_short(tokens_.keys, words.data());
  auto long_token = tokens_.long_tokens.begin();
  size_t at = 0;
  size_t known = 0;
  for (uint32_t& end : encoded.word_ends) {
    for (; at < end; ++at) {
      const TextKey& key = tokens_.keys[at];
      words[known] = key.is_long() ? vocabulary.find(key, *long_token++) : words[at];
      if (words[known] >= 0) {
        ++known;
      } else if (omissions.unseen++ == 0) {
        omissions.first_unseen = key.is_long() ? long_token[-1] : key.text();
      }
    }
    end = known;
  }
  words.resize(known);
}

}  // namespace nbayes
