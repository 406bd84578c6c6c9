#pragma once

#include <vector>

namespace nbayes {

/// The vector kernels are built once for each of these, and all give the same bits.
enum class InstructionSet { kBaseline, kSse4, kAvx2, kAvx512 };

/// Those that this processor has, the best last.
std::vector<InstructionSet> supported_instruction_sets();

/// The one in use: the best, unless NBAYES_SIMD (baseline, sse4, avx2) or `use_instruction_set` lowers it.
InstructionSet instruction_set();
void use_instruction_set(InstructionSet set);

}  // namespace nbayes
