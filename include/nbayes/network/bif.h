#pragma once

#include <string>
#include <string_view>

#include "nbayes/network/network.h"

namespace nbayes {

/// Starts a comment that other programs pass over and that we read: a variable's name and its states' names.
constexpr std::string_view kBifNamesComment = "// nbayes names:";

/// Reads the Bayesian Interchange Format. Rows are rescaled to sum to exactly 1.
/// Throws an Error that names `source` and the line.
Network read_bif(std::string_view text, const std::string& source);

/// The network as BIF. Other programs take only plain ASCII words as names, so any other name is respelled,
/// and kept in a comment from which read_bif restores it.
std::string write_bif(const Network& network);

}  // namespace nbayes
