// The narrow phase for a mesh and a convex shape.
#pragma once

#include "collision/manifold.hpp"

namespace reprise {

/// As `collide`, with the mesh as a.
void collide_mesh(const Mesh& mesh, const Collider& convex, const Transform& convex_in_mesh,
                  Manifolds& result, const MeshRules& rules = {});

}  // namespace reprise
