#pragma once

// What `explain` and `show` share: both print a readable form unless asked for another.

#include "common.h"

namespace nbayes::cli {

inline Options readable_output_options() {
  Options options = output_options();
  for (Option& option : options) {
    if (option.name == "--precision") option.help = "Decimals. Default: 3 in the readable form, 6 in CSV.";
  }
  return options;
}

inline Output make_readable_output(const Arguments& arguments) {
  Output output = make_output(arguments, Format::kTable);
  if (output.format != Format::kTable) {
    arguments.refuse({"--all"}, "to CSV or JSON, which leave nothing out");
  } else if (!arguments.has("--precision")) {
    output.precision = 3;
  }
  return output;
}

}  // namespace nbayes::cli
