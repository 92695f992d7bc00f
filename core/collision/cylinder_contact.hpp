// The narrow phase for a round cylinder and any other shape. Each pair finds the axis that
// separates it most, and then the points along that axis.
#pragma once

#include "collision/placed_cylinder.hpp"
#include "collision/triangle_patches.hpp"

namespace reprise {

// These three work in the frame of the other shape, as those of convex_pairs.hpp do.

/// `round` is a sphere or a capsule.
Real collide_capsule_cylinder(const Collider& round, const PlacedCylinder& cylinder,
                              Manifold& manifold);
Real collide_polytope_cylinder(const Polytope& shape, const PlacedCylinder& cylinder,
                               Manifold& manifold);
Real collide_cylinders(const Collider& other, const PlacedCylinder& cylinder, Manifold& manifold);

/// As `collide_triangle` for a polytope. The cylinder is in the frame of MeshTriangle.
Real collide_triangle(const MeshView& view, const MeshTriangle& triangle,
                      const PlacedCylinder& cylinder, bool creased, TrianglePatches& patches);

}  // namespace reprise
