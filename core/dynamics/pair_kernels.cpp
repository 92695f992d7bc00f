#include "dynamics/pair_kernels.hpp"

namespace reprise {

namespace avx2_contacts {
extern const PairKernels own_pair_kernels;
}

const PairKernels& pair_kernels_for([[maybe_unused]] Index solver_width) {
#if defined(REPRISE_HAS_AVX2_KERNELS)
  if (solver_width * sizeof(Real) >= 32) return avx2_contacts::own_pair_kernels;
#endif
  return own_pair_kernels;
}

}  // namespace reprise
