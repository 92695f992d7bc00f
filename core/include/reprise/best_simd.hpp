#pragma once

#include "reprise/world_options.hpp"

namespace reprise {

/// Returns the widest instruction set that `Simd::Best` uses on this CPU. With AVX-512, it still
/// solves small islands with AVX2.
Simd best_simd();

}  // namespace reprise
