// Which contacts a one-way shape takes part in.
//
// A pair that passes through is simply no contact, so it needs no memory. A contact begins only
// where the other shape has just come from the solid side, and lasts while it pushes that way.
#pragma once

#include "collision/manifold.hpp"
#include "collision/proximity.hpp"
#include "world/state/world_state.hpp"

namespace reprise {

inline bool is_one_way(const Shape& shape) { return shape.one_way != Vec3{}; }

/// Whether a shape stops what meets it where its outward unit normal, in the world's axes, is
/// `normal`. That is always so unless the shape is one-way. It suits the hit of a ray or a shape
/// cast that starts outside the shape.
bool blocks(const WorldState& world, const Shape& shape, Vec3 normal);

/// Whether the convex part of a shape with that index is solid to a character throughout this tick.
/// That follows from where both were when the tick began, so the pose of `part` is not read.
bool blocks_character(const WorldState& world, const Body& character, const Shape& shape,
                      const PlacedCore& part, std::uint32_t index);

/// For a body that a command has moved. Its one-way contacts last only if it is still on top.
void reconsider_one_way_contacts(WorldState& world, Index body);

/// Removes what a pair's one-way shapes let through from the manifolds that the narrow phase has
/// just found. The pair still holds the last tick's contact. `frame_a` takes the manifolds to the
/// frame of side 0's centre of mass.
void drop_passing_manifolds(const WorldState& world, Index pair, const Transform& frame_a,
                            Manifolds& found);

}  // namespace reprise
