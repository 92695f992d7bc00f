// The narrow phase for a compound and a convex shape.
#pragma once

#include "collision/manifold.hpp"

namespace reprise {

/// As `collide`, with the compound as a. Each child gives its own manifold, in the order of the
/// children, unless another covers it. If those are too many, they are merged as the triangles of a
/// mesh are.
void collide_compound(const Compound& compound, const Collider& convex,
                      const Transform& convex_in_compound, Manifolds& result);

}  // namespace reprise
