// Keeps the pose histories in step with their bodies.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Returns how many poses a body keeps: one for each past tick, and one for the present tick, in
/// which a command may have moved it already.
inline Index most_kept_poses(const Body& body) {
  return body.pose_history_ticks == 0 ? 0 : body.pose_history_ticks + 1;
}

/// Returns the body as it is now, in the form in which it is kept.
KeptPose present_pose(const WorldState& world, const Body& body);

/// Adds a pose that is newer than the body's others. If the ring is full, the oldest makes way.
void append_kept_pose(WorldState& world, Index slot, const KeptPose& pose);

/// Must precede each change to a body's pose, to whether it is enabled, or to a character's height.
void keep_pose(WorldState& world, Index slot);
/// Does the same for every awake body.
void keep_awake_poses(WorldState& world);
/// Notes that the body, which has just been added, was not there when the tick was reached.
void keep_absence(WorldState& world, Index slot);
/// Must follow each setting of the body's `pose_history_ticks`. The newest poses that fit stay.
void fit_pose_history(WorldState& world, Index slot);
void drop_pose_history(WorldState& world, Index slot);

}  // namespace reprise
