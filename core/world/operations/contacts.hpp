// What a contact derives from its shapes and their materials.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// What the shapes and the world's revision ask of `a`, if it is a mesh.
MeshRules mesh_rules(const WorldState& world, const Shape& a, const Shape& b);

/// As `collide`, with what the shapes and the world's revision ask of a mesh, which must be `a`.
void collide_shapes(const WorldState& world, const Shape& a, const Shape& b,
                    const Transform& b_in_a, CollisionCache& cache, Manifolds& result);

/// Fills in what a contact derives from its shapes, once its patches are set.
void derive_contact(WorldState& world, Index slot);
/// The same after a change of material, which also drops impulses that the new one has no use for.
void refresh_contact(WorldState& world, Index slot);

}  // namespace reprise
