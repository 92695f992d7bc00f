// How the programs let a user choose the solver's kernels.
#pragma once

#include <string_view>

#include "reprise/world.hpp"

namespace reprise {

/// Parses `best`, `baseline`, `avx2` or `scalar`. Throws Error for another word, or for an
/// instruction set that this CPU lacks. The Error's field is `option`.
Simd parse_simd(const std::string& option, std::string_view name);

/// Returns what the environment variable REPRISE_SIMD names, or Best if it is unset or empty.
Simd simd_from_environment();

}  // namespace reprise
