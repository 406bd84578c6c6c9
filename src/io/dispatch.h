#pragma once

// For a file of vector kernels; include it before Highway. Highway compiles the file once for each
// instruction set and NBAYES_DISPATCH picks one. Highway's own dispatch needs its library, whose
// start-up takes longer than a small training.

#include "nbayes/io/instruction_set.h"

#define HWY_WANT_AVX3_DL
#define HWY_DISABLED_TARGETS (~(HWY_AVX3_DL | HWY_AVX2 | HWY_SSE4 | HWY_BASELINE_TARGETS))

namespace nbayes {

template <class Kernel>
Kernel choose_kernel(Kernel baseline, std::type_identity_t<Kernel> sse4, std::type_identity_t<Kernel> avx2,
                     std::type_identity_t<Kernel> avx512) {
  const Kernel kernels[] = {baseline, sse4, avx2, avx512};
  const Kernel chosen = kernels[static_cast<int>(instruction_set())];
  return chosen != nullptr ? chosen : baseline;
}

}  // namespace nbayes

#define NBAYES_DISPATCH(KERNEL)                                                                 \
  choose_kernel(&HWY_STATIC_DISPATCH(KERNEL), HWY_CHOOSE_SSE4(KERNEL), HWY_CHOOSE_AVX2(KERNEL), \
                HWY_CHOOSE_AVX3_DL(KERNEL))
