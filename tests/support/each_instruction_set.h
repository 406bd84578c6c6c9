#pragma once

#include <gtest/gtest.h>

#include "nbayes/io/instruction_set.h"

namespace nbayes {

/// A test that is run with each instruction set that this processor has.
class EachInstructionSet : public testing::TestWithParam<InstructionSet> {
  void SetUp() override { use_instruction_set(GetParam()); }
  void TearDown() override { use_instruction_set(supported_instruction_sets().back()); }
};

#define NBAYES_FOR_EACH_INSTRUCTION_SET(SUITE) \
  INSTANTIATE_TEST_SUITE_P(Each, SUITE, testing::ValuesIn(supported_instruction_sets()))

}  // namespace nbayes
