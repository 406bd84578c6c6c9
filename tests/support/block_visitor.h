#pragma once

#include "nbayes/csv/table_reader.h"

namespace nbayes {

/// Shows each block to a function, in file order.
class BlockVisitor : public BlockJob {
 public:
  explicit BlockVisitor(std::function<void(const Block&)> visit) : visit_(std::move(visit)) {}
  void work(const Block& /*block*/) override {}
  void finish(const Block& block) override { visit_(block); }

 private:
  std::function<void(const Block&)> visit_;
};

}  // namespace nbayes
