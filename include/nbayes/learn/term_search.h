#pragma once

#include <span>
#include <vector>

#include "nbayes/learn/term_fit.h"
#include "nbayes/model/weighted_term.h"

namespace nbayes {

/// How many bins a number column gets, given this many rows.
size_t bins_for(double rows);

/// Chooses terms for the columns of `sample`, counted on the sample and with rough weights.
///
/// It starts with a term for each column. Each round then tries the terms that have one more column than a
/// present one, adds those that would most lower the loss, and fits all the weights
/// again. `threads` is 0 for all.
WeightedSum choose_terms(std::vector<Coding> codings, const CodedRows& sample,
                         std::span<const double> class_rows, size_t threads = 0);

/// The final fit, once the terms hold the counts of every row, those of `sample` among them.
void settle_weights(WeightedSum& model, const CodedRows& sample, std::span<const double> class_rows);

}  // namespace nbayes
