// Adding and removing joints, and the upkeep of their lists.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// A filter does not: its bodies are in no one island.
inline bool links_bodies(const Joint& joint) { return joint.type != JointType::Filter; }

/// Both bodies must exist. Wakes nothing.
void add_joint(WorldState& world, JointSlot joint);
/// `edited` has the same id and bodies. Its slot may change. Wakes nothing.
void change_joint(WorldState& world, Index slot, const JointSlot& edited);
/// Wakes nothing.
void remove_joint(WorldState& world, Index slot);
/// Gives a hinge with limits the count of turns which puts it nearest to them.
void count_from_limits(const WorldState& world, JointSlot& slot);
/// For a body that a command has moved: recounts the hinges whose limits allow only one count.
void recount_hinges(WorldState& world, Index body);
/// Does nothing unless the joint links its bodies and one of them is dynamic and awake.
void activate_joint(WorldState& world, Index slot);
/// Drops the joints that are destroyed or asleep from the active list.
void prune_joints(WorldState& world);
/// Puts the active list in id order.
void sort_active_joints(WorldState& world);

}  // namespace reprise
