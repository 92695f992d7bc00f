#pragma once

#include "collision/contact_isa.hpp"
#include "collision/manifold.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {

/// This instruction set's `collide`. All give the same bits.
void find_manifolds(const Collider& a, const Collider& b, const Transform& b_in_a,
                    CollisionCache& cache, Manifolds& result, const MeshRules& rules);

}  // namespace reprise::inline REPRISE_CONTACT_ISA
