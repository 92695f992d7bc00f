#include "dynamics/kernel_builds.hpp"

namespace reprise {

const Kernels* avx2_kernels() {
#if defined(REPRISE_HAS_AVX2_KERNELS)
  if (__builtin_cpu_supports("avx2")) return &avx2::kernels;
#endif
  return nullptr;
}

const Kernels* avx512_kernels() {
#if defined(REPRISE_EMULATES_AVX512)
  if (__builtin_cpu_supports("avx2")) return &avx512::kernels;
#elif defined(REPRISE_HAS_AVX512_KERNELS)
  // The test includes the operating system's support for the registers.
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
    return &avx512::kernels;
#endif
  return nullptr;
}

const Kernels* large_group_kernels() {
#if defined(REPRISE_HAS_AVX512_KERNELS)
  // The CPUs from before this extension lower their clock for 512-bit arithmetic, which the rest of
  // the tick would pay for.
  if (!__builtin_cpu_supports("avx512vbmi2")) return nullptr;
#endif
  return avx512_kernels();
}

}  // namespace reprise
