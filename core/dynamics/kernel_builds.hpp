// The solver's kernels are compiled once for each instruction set.
#pragma once

namespace reprise {

struct Kernels;

namespace scalar {
extern const Kernels kernels;
}
namespace baseline {
extern const Kernels kernels;
}
namespace avx2 {
extern const Kernels kernels;
}
namespace avx512 {
extern const Kernels kernels;
}

/// Each is null where the build or the CPU lacks its instructions.
const Kernels* avx2_kernels();
const Kernels* avx512_kernels();
/// The kernels for groups that have enough constraints to fill more lanes than AVX2 has. It is null
/// where the CPU has none, or is of a kind that slows down to run them.
const Kernels* large_group_kernels();

}  // namespace reprise
