// Finds the shapes of bodies where their pose histories say that they were.
#pragma once

#include "collision/proximity.hpp"
#include "world/state/world_state.hpp"

namespace reprise {

/// Returns the pose that a body had at a tick, which is clamped to the body's history. It is null
/// if the body is to be met as it is now.
const KeptPose* find_past_pose(const WorldState& world, Index slot, std::uint64_t tick);

/// Visits at least each shape that a moving region would have passed over at a past tick, among
/// those whose body has a past pose for it and whose category meets the mask. Of what `visit` is
/// shown, the body's pose and a character's capsule are that tick's, but no bounds are.
void for_each_past_shape(const WorldState& world, std::uint64_t tick, std::uint64_t mask,
                         const Region& region, Position translation,
                         FunctionRef<void(const Body&, const Shape&)> visit, WorkMeter meter);

}  // namespace reprise
