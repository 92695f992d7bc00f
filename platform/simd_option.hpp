// How the programs let a user choose the solver's kernels.
#pragma once

#include <string_view>

#include "reprise/world.hpp"

namespace reprise {

/// Takes `best`, `baseline`, `avx2` or `scalar`. Throws Error for another word, or one that this
/// CPU lacks.
Simd parse_simd(std::string_view name);

/// What the environment variable REPRISE_SIMD names, or Best if it is unset or empty.
Simd simd_from_environment();

}  // namespace reprise
