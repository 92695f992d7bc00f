// The narrow phase for a mesh and a convex shape.
#pragma once

#include "collision/contact_isa.hpp"
#include "collision/manifold.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {

/// As `collide`, with the mesh as a.
void collide_mesh(const Mesh& mesh, const Collider& convex, const Transform& convex_in_mesh,
                  Manifolds& result, const MeshRules& rules = {});

}  // namespace reprise::inline REPRISE_CONTACT_ISA
