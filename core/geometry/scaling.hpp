// Scaled copies of geometry. A negative factor mirrors; indices stay, and faces still point out.
// Each throws Error, with no field, if the copy would be degenerate or beyond the limits of size.
#pragma once

#include "geometry/compound.hpp"
#include "geometry/hull.hpp"
#include "geometry/mesh.hpp"

namespace reprise {

Hull scaled_copy(const Hull& hull, Vec3 scale);
Mesh scaled_copy(const Mesh& mesh, Vec3 scale);
/// Also throws if a sphere or a capsule would be stretched, or a box sheared.
Compound scaled_copy(const Compound& compound, Vec3 scale);

}  // namespace reprise
