#include "world/snapshots/digest.hpp"

#include "world/snapshots/digester.hpp"

namespace reprise {
namespace {

using DigestWalker = RecordWalker<Digester>;

std::uint64_t digest_of_geometry(const WorldState& world, const GeometryEntry& entry) {
  Digester digester;
  DigestWalker(world, digester).geometry(entry);
  return digester.take_sum();
}

std::uint64_t digest_of_overlap(const WorldState& world, const ContactKey& overlap) {
  Digester digester;
  DigestWalker(world, digester).overlap(overlap);
  return digester.take_sum();
}

std::uint64_t digest_of_kept_pose(Id body, const KeptPose& pose) {
  Digester digester;
  walk_kept_pose(digester, body, pose);
  return digester.take_sum();
}

std::uint64_t digest_of_header(const WorldState& world) {
  const std::uint64_t header[] = {world.tick, world.revision().number};
  const std::size_t size = world.revision().number_in_digest ? sizeof header : sizeof header[0];
  return XXH3_64bits_withSeed(header, size, std::uint64_t(Section::Tick));
}

std::uint64_t digest_of_memory(std::span<const std::uint8_t> memory) {
  return XXH3_64bits_withSeed(memory.data(), memory.size(), std::uint64_t(Section::Memory));
}

std::uint64_t digest_of_game(const WorldState& world) {
  return world.game ? world.game->digest : 0;
}

/// A step changes a shape's record only through the write barrier, so every shape counts as
/// resting.
void walk_if_resting(const WorldState& world, DigestWalker& walker, SlotKind kind, Index slot) {
  switch (kind) {
    case SlotKind::Body:
      if (world.bodies[slot].id != 0 && !world.bodies[slot].awake) walker.body(slot);
      break;
    case SlotKind::Shape:
      if (world.shapes.in_use(slot)) walker.shape(slot);
      break;
    case SlotKind::Joint:
      if (world.joints[slot].joint.id != 0 && !world.joints[slot].active) walker.joint(slot);
      break;
    case SlotKind::Pair:
      if (world.pairs[slot].touching && !world.pairs[slot].active) walker.contact(slot);
      break;
  }
}

void start_incremental_digest(WorldState& world) {
  WriteTracker& tracker = world.tracker;
  std::uint64_t sum = 0;
  for (const auto& [id, entry] : world.geometry.entries()) sum += digest_of_geometry(world, entry);
  for (const auto& [key, seen] : world.overlaps) sum += digest_of_overlap(world, key);
  for (const PoseHistory& history : world.pose_histories.all()) {
    for (const KeptPose& pose : history.poses) sum += digest_of_kept_pose(history.body, pose);
  }
  tracker.resting_digest = sum;
  tracker.digest_of_geometry = digest_of_geometry;
  tracker.digest_of_overlap = digest_of_overlap;
  tracker.digest_of_kept_pose = digest_of_kept_pose;
  const auto mark_all = [&](SlotKind kind, std::size_t count) {
    SlotMarks& own = tracker.of(kind);
    own.marks.resize(std::max(count, own.marks.size()));
    for (Index slot = 0; slot < count; ++slot) own.stale.push_back(slot);
  };
  mark_all(SlotKind::Body, world.bodies.slots().size());
  mark_all(SlotKind::Shape, world.shapes.slots().size());
  mark_all(SlotKind::Joint, world.joints.slots().size());
  mark_all(SlotKind::Pair, world.pairs.slot_count());
}

}  // namespace

std::uint64_t digest(WorldState& world) {
  WriteTracker& tracker = world.tracker;
  if (!tracker.resting_digest) start_incremental_digest(world);
  if (!tracker.memory_digest) tracker.memory_digest = digest_of_memory(world.memory);
  Digester digester;
  DigestWalker walker(world, digester);
  for (const SlotKind kind : {SlotKind::Body, SlotKind::Shape, SlotKind::Joint, SlotKind::Pair}) {
    SlotMarks& own = tracker.of(kind);
    for (const Index slot : own.stale) {
      walk_if_resting(world, walker, kind, slot);
      SlotMarks::Mark& mark = own.marks[slot];
      *tracker.resting_digest -= std::exchange(mark.digest, digester.take_sum());
      *tracker.resting_digest += mark.digest;
      mark.stale = false;
    }
    tracker.work += own.stale.size();
    own.stale.clear();
  }

  walker.settings();
  walker.players();
  walker.events();
  for (const Index slot : world.awake) walker.body(slot);
  for (const ActiveJoint& entry : world.active_joints.entries) {
    if (world.joints[entry.slot].joint.id != 0) walker.joint(entry.slot);
  }
  for_each_active_contact(world, [&](Index slot) { walker.contact(slot); });
  tracker.work +=
      world.awake.size() + world.active_joints.entries.size() + world.active_pairs.entries.size();
  return digest_of_header(world) + digest_of_game(world) + *tracker.memory_digest +
         *tracker.resting_digest + digester.take_sum();
}

std::uint64_t digest_afresh(const WorldState& world) {
  Digester digester;
  walk_state(world, digester);
  return digest_of_header(world) + digest_of_game(world) + digest_of_memory(world.memory) +
         digester.take_sum();
}

}  // namespace reprise
