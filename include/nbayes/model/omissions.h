#pragma once

#include "nbayes/io/error.h"
#include "nbayes/model/model.h"

namespace nbayes {

/// The cells of one feature that gave no evidence.
struct Omissions {
  uint64_t missing = 0;
  uint64_t unseen = 0;  // levels or words
  uint64_t strays = 0;  // read as missing under --lenient
  uint64_t unexpected_percents = 0;
  std::string first_unseen;

  void add(const Omissions& later);
};

/// Tells of the missing cells, unseen values and strays in `omissions`, which has an entry for each feature.
void report_omissions(const Model& model, const std::vector<Omissions>& omissions, const Notify& notify);

}  // namespace nbayes
