// Adding and removing joints, and the upkeep of their lists.
#pragma once

#include "world/state.hpp"

namespace reprise {

/// Both bodies must exist. Wakes nothing.
void add_joint(WorldState& world, JointSlot joint);
/// Wakes nothing.
void remove_joint(WorldState& world, Index slot);
/// Does nothing unless one of the joint's bodies is dynamic and awake.
void activate_joint(WorldState& world, Index slot);
/// Drops the joints that are destroyed or asleep from the active list.
void prune_joints(WorldState& world);
/// Puts the active list in id order.
void settle_joints(WorldState& world);

}  // namespace reprise
