#include "world/snapshots/past_pose_records.hpp"

#include "world/operations/pose_keeping.hpp"
#include "world/snapshots/field_values.hpp"

namespace reprise {

void load_past_poses(WorldState& world, const protocol::Snapshot& snapshot) {
  const FieldReader reader;
  std::pair<Id, std::uint64_t> last;
  read_records("past_poses", snapshot.past_poses(), [&](protocol::PastPoseRecordT& record, Index) {
    Id id = 0;
    KeptPose pose;
    kept_pose_fields(reader, id, pose, record);
    check_ascending(last, {id, pose.tick});
    const Index slot = world.order.find(id);
    if (slot == no_index) refuse("body", "is not there");
    const Body& body = world.bodies[slot];
    const PoseHistory* history = world.pose_histories.find(slot);
    if ((history != nullptr ? history->poses.size() : 0) == most_kept_poses(body))
      refuse("", "is one more than the body's pose_history_ticks allows");
    if (pose.tick > world.tick) refuse("tick", "is after the snapshot's tick");
    if (pose.half_height != 0 && !body.character) refuse("half_height", "is only for a character");
    if (!pose.existed && (pose.enabled || history != nullptr))
      refuse("existed", "is false, but the body was enabled or has an earlier pose");
    append_kept_pose(world, slot, pose);
  });
}

void validate_pose_histories(const WorldState& world) {
  for (const PoseHistory& history : world.pose_histories.all()) {
    const Body& body = world.bodies[history.slot];
    const std::size_t count = history.poses.size();
    bool holds = body.id == history.body && world.pose_histories.find(history.slot) == &history &&
                 count <= most_kept_poses(body) && history.last_tick == history[count - 1].tick &&
                 history.last_tick <= world.tick;
    for (std::size_t i = 1; i < count; ++i) holds = holds && history[i - 1].tick < history[i].tick;
    if (holds) continue;
    refuse("", "body " + std::to_string(history.body) + " has past poses that do not suit it",
           ErrorCode::Damaged);
  }
}

}  // namespace reprise
