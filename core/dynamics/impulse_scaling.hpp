#pragma once

#include "math/vec3.hpp"

namespace reprise {

/// A stored impulse, for a substep that is so many times as long. One that overflows is dropped, as
/// the kernels drop it.
inline Real scaled_impulse(Real impulse, Real factor) {
  const Real scaled = factor * impulse;
  return abs(scaled) < Real(1e30) ? scaled + 0 : 0;
}
inline Vec3 scaled_impulse(Vec3 impulse, Real factor) {
  return {scaled_impulse(impulse.x, factor), scaled_impulse(impulse.y, factor),
          scaled_impulse(impulse.z, factor)};
}

}  // namespace reprise
