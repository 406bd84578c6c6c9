#include "nbayes/io/instruction_set.h"

#include <array>
#include <cstdlib>
#include <string_view>

namespace nbayes {
namespace {

InstructionSet best_allowed() {
  constexpr std::array<std::string_view, 4> kNames = {"baseline", "sse4", "avx2", "avx512"};
  const char* limit = std::getenv("NBAYES_SIMD");
  const std::vector<InstructionSet> supported = supported_instruction_sets();
  for (const InstructionSet set : supported) {
    if (limit != nullptr && kNames.at(static_cast<size_t>(set)) == limit) return set;
  }
  return supported.back();
}

InstructionSet& current() {
  static InstructionSet set = best_allowed();
  return set;
}

}  // namespace

std::vector<InstructionSet> supported_instruction_sets() {
  std::vector<InstructionSet> sets = {InstructionSet::kBaseline};
#if defined(__x86_64__)
  if (!(__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul"))) return sets;
  sets.push_back(InstructionSet::kSse4);
  if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma"))) {
    return sets;
  }
  sets.push_back(InstructionSet::kAvx2);
  // That of Ice Lake, Zen 4 and later. Earlier processors cannot pack bytes, and do about as well with AVX2.
  if (__builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bitalg") &&
      __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("vpclmulqdq")) {
    sets.push_back(InstructionSet::kAvx512);
  }
#endif
  return sets;
}

InstructionSet instruction_set() { return current(); }

void use_instruction_set(InstructionSet set) { current() = set; }

}  // namespace nbayes
