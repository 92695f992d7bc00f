// Waking bodies and putting them to sleep. No contact or joint ever links an awake body to a
// sleeping dynamic one.
#pragma once

#include "world/operations/joints.hpp"
#include "world/operations/vehicles.hpp"
#include "world/state/world_state.hpp"

namespace reprise {

/// Calls visit(slot) for each body that this one pushes on, through a contact, a joint or a wheel.
template <class Visit>
void for_each_linked(const WorldState& world, const Body& body, Visit visit) {
  PairLists::for_each(body, world.pairs, [&](Index pair, Index other) {
    if (world.pairs[pair].touching) visit(other);
  });
  JointLists::for_each(body, world.joints, [&](Index joint, Index other) {
    if (links_bodies(world.joints[joint].joint) && body.enabled && world.bodies[other].enabled)
      visit(other);
  });
  if (!world.vehicles.by_body.empty()) for_each_wheel_link(world, body, visit);
}

/// Lists or unlists one body. Its pairs, joints and proxies are the caller's to follow up.
void set_awake(WorldState& world, Index body, bool awake);
/// Restarts the body's sleep timer, and wakes it and every dynamic body that contacts and joints
/// lead to. Does nothing to a static or disabled body.
void wake(WorldState& world, Index body);
/// The same, but only for a dynamic body.
void wake_dynamic(WorldState& world, Index body);
/// Wakes the dynamic bodies that this one touches or is jointed to.
void wake_linked(WorldState& world, Index body);
/// Wakes the dynamic sleepers that a resting body may touch where it now stands, with one of its
/// shapes or with any.
void wake_overlapping(WorldState& world, Index body, Index shape = no_index);
/// Makes a body awake that was static or disabled, or has changed its type, with no event.
void start_moving(WorldState& world, Index body);
/// Puts a dynamic body's island to sleep, if all of it may.
void put_to_sleep(WorldState& world, Index body);
/// Takes the pairs and joints of resting bodies off the active lists.
void prune_active_lists(WorldState& world);
/// Puts one body to sleep, with an event. The caller does so for its whole island.
void fall_asleep(WorldState& world, Index body);

}  // namespace reprise
