#pragma once

// The part of `show` that is about graphs and their tables.

#include "command.h"
#include "nbayes/model/model_network.h"

namespace nbayes::cli {

/// `options` with --tables, and with dot and bif among the formats.
Options with_network_options(Options options);

/// Whether --tables or the format asks for a model as a network.
bool asks_for_network(const Arguments& arguments);

void show_network(const Arguments& arguments, const ModelNetwork& source);

/// Draws the graph of a TAN or network model, to stand above its readable report.
void show_graph_above_report(const Arguments& arguments, const Model& model);

}  // namespace nbayes::cli
