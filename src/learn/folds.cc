#include "nbayes/learn/folds.h"

#include <numeric>

namespace nbayes {

uint32_t FoldDealer::deal(uint64_t row, size_t label) {
  if (plan_.interleaved) return row % plan_.folds;
  if (label >= decks_.size()) decks_.resize(label + 1);
  Deck& deck = decks_[label];
  if (deck.left == 0) {
    deck.first_round = deck.folds.empty();
    deck.folds.resize(deck.left = plan_.folds);
    std::iota(deck.folds.begin(), deck.folds.end(), 0);
  }
  // The standard distributions differ between libraries; this is the same everywhere.
  size_t drawn = (random_() >> 32) * deck.left >> 32;
  // Small classes go to the emptiest folds, so that no fold is left without rows.
  for (size_t other = 0; deck.first_round && other < deck.left; ++other) {
    if (sizes_[deck.folds[other]] < sizes_[deck.folds[drawn]]) drawn = other;
  }
  std::swap(deck.folds[drawn], deck.folds[--deck.left]);
  ++sizes_[deck.folds[deck.left]];
  return deck.folds[deck.left];
}

}  // namespace nbayes
