#pragma once

#include "nbayes/model/model_network.h"
#include "nbayes/predict/query.h"
#include "nbayes/report/output.h"

namespace nbayes {

/// The graph as trees. A node stands under its deepest parent, with its other parents named beside it.
/// If the target is a parent of all the rest, that is said once instead.
std::string draw_graph(const ModelNetwork& source, const Screen& screen);

/// Some variables' probabilities for every combination of its parents' states.
void report_tables(const Network& network, const std::vector<int>& variables, const Output& output);

void report_answer(const Network& network, const Answer& answer, const Output& output);

}  // namespace nbayes
