// The engine's real number, and scalar operations that give the same bits on every target.
#pragma once

#include <cstdint>
#include <type_traits>

// The solver's kernels are compiled once for each instruction set. A shared function that was not
// inlined would be emitted by each, and the linker could hand the AVX2 copy to baseline code.
#define REPRISE_INLINE [[gnu::always_inline]] inline

namespace reprise {

/// The type of every real number but world positions, which are always double.
/// The build defines it as float or double, and only for the targets that use these headers.
using Real = REPRISE_REAL;

/// An index into a flat array. It never affects a result.
using Index = std::uint32_t;
inline constexpr Index no_index = ~Index{0};

inline constexpr Real pi = Real(3.14159265358979323846);

REPRISE_INLINE float sqrt(float x) { return __builtin_sqrtf(x); }
REPRISE_INLINE double sqrt(double x) { return __builtin_sqrt(x); }
REPRISE_INLINE float abs(float x) { return __builtin_fabsf(x); }
REPRISE_INLINE double abs(double x) { return __builtin_fabs(x); }

template <class T>
REPRISE_INLINE constexpr T select(bool condition, T yes, T no) {
  return condition ? yes : no;
}

// Compare and select, because fmin and fmax treat signed zeros differently between targets.
template <class T>
REPRISE_INLINE constexpr T min(T a, std::type_identity_t<T> b) {
  return select(a < b, a, b);
}
template <class T>
REPRISE_INLINE constexpr T max(T a, std::type_identity_t<T> b) {
  return select(a > b, a, b);
}
template <class T>
REPRISE_INLINE constexpr T clamp(T x, std::type_identity_t<T> low, std::type_identity_t<T> high) {
  return min(max(x, low), high);
}

}  // namespace reprise
