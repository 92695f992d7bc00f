#include "world/operations/pose_keeping.hpp"

#include "world/operations/characters.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {

KeptPose present_pose(const WorldState& world, const Body& body) {
  return {.tick = world.tick,
          .position = body.position,
          .rotation = body.rotation,
          .half_height = body.character ? capsule_of(world, body).half_extents.y : 0,
          .existed = true,
          .enabled = body.enabled};
}

void append_kept_pose(WorldState& world, Index slot, const KeptPose& pose) {
  const Body& body = world.bodies[slot];
  const PoseHistory* history = world.pose_histories.find(slot);
  const Index count = history != nullptr ? Index(history->poses.size()) : 0;
  if (history == nullptr || count < most_kept_poses(body)) {
    write_kept_pose(world, {body.id, slot, count + 1, 0, count, pose});
  } else {
    const Index place = history->oldest;
    write_kept_pose(world, {body.id, slot, count, place + 1 < count ? place + 1 : 0, place, pose});
  }
}

void keep_pose(WorldState& world, Index slot) {
  const Body& body = world.bodies[slot];
  if (body.pose_history_ticks == 0) return;
  const PoseHistory* history = world.pose_histories.find(slot);
  if (history == nullptr || history->last_tick < world.tick)
    append_kept_pose(world, slot, present_pose(world, body));
}

void keep_awake_poses(WorldState& world) {
  if (!world.pose_histories.is_used) return;
  for (const Index slot : world.awake) keep_pose(world, slot);
}

void keep_absence(WorldState& world, Index slot) {
  if (world.bodies[slot].pose_history_ticks != 0)
    append_kept_pose(world, slot, {.tick = world.tick});
}

void fit_pose_history(WorldState& world, Index slot) {
  const std::size_t most = most_kept_poses(world.bodies[slot]);
  if (most != 0) world.pose_histories.is_used = true;
  const PoseHistory* history = world.pose_histories.find(slot);
  if (history == nullptr) return;
  const std::size_t count = history->poses.size();
  // A ring grows only at its end, so one that is to grow must start at its first place.
  if (count == most || (count < most && history->oldest == 0)) return;
  const PoseHistory old = *history;
  drop_pose_history(world, slot);
  for (std::size_t i = count - min(count, most); i < count; ++i)
    append_kept_pose(world, slot, old[i]);
}

void drop_pose_history(WorldState& world, Index slot) {
  while (const PoseHistory* history = world.pose_histories.find(slot)) {
    const auto last = Index(history->poses.size() - 1);
    write_kept_pose(world, {history->body, slot, last, 0, last});
  }
}

}  // namespace reprise
