#include "world/state/write_barrier.hpp"

#include "world/state/journal.hpp"

namespace reprise {
namespace {

bool slot_in_use(const WorldState& world, SlotKind kind, Index slot) {
  switch (kind) {
    case SlotKind::Body:
      return world.bodies.in_use(slot);
    case SlotKind::Shape:
      return world.shapes.in_use(slot);
    case SlotKind::Joint:
      return world.joints.in_use(slot);
    case SlotKind::Pair:
      break;
  }
  return world.pairs.in_use(slot);
}

void journal_memory(WorldState& world, std::size_t offset, std::size_t count) {
  Journal* journal = world.tracker.journal;
  if (journal == nullptr) return;
  auto& bytes = journal->memory_bytes;
  journal->memory.push_back({world.memory.size(), offset, bytes.size(), count});
  const auto first = world.memory.begin() + std::ptrdiff_t(offset);
  bytes.insert(bytes.end(), first, first + std::ptrdiff_t(count));
}

}  // namespace

void note_write(WorldState& world, SlotKind kind, Index slot) {
  WriteTracker& tracker = world.tracker;
  if (!tracker.mark(kind, slot) || tracker.journal == nullptr) return;
  ++tracker.work;
  tracker.journal->take_image(world, kind, slot, slot_in_use(world, kind, slot));
}

void after_slot_added(WorldState& world, SlotKind kind, Index slot) {
  WriteTracker& tracker = world.tracker;
  if (tracker.is_on() && tracker.mark(kind, slot) && tracker.journal != nullptr)
    tracker.journal->take_image(world, kind, slot, false);
}

void put_geometry(WorldState& world, const GeometryEntry& entry) {
  WriteTracker& tracker = world.tracker;
  const GeometryEntry* old = world.geometry.find(entry.id);
  if (tracker.journal != nullptr)
    tracker.journal->geometry.push_back(old != nullptr ? *old : GeometryEntry{.id = entry.id});
  if (old != nullptr) {
    if (tracker.resting_digest) *tracker.resting_digest -= tracker.digest_of_geometry(world, *old);
    world.geometry.remove(entry.id);
  }
  if (entry.geometry == nullptr) return;
  if (tracker.resting_digest) *tracker.resting_digest += tracker.digest_of_geometry(world, entry);
  world.geometry.add(entry);
}

void put_overlap(WorldState& world, const ContactKey& key, bool present) {
  WriteTracker& tracker = world.tracker;
  if (tracker.journal != nullptr) tracker.journal->overlaps.push_back({key, !present});
  if (tracker.resting_digest) {
    const std::uint64_t digest = tracker.digest_of_overlap(world, key);
    *tracker.resting_digest += present ? digest : 0 - digest;
  }
  if (present) {
    world.overlaps.emplace(key, 0);
    world.reversed_overlaps.insert(reversed(key));
  } else {
    world.overlaps.erase(key);
    world.reversed_overlaps.erase(reversed(key));
  }
}

void write_kept_pose(WorldState& world, const PoseWrite& change) {
  WriteTracker& tracker = world.tracker;
  const PoseWrite undo = world.pose_histories.write(change);
  ++tracker.work;
  if (tracker.journal != nullptr) tracker.journal->poses.push_back(undo);
  if (!tracker.resting_digest) return;
  const auto share_of = [&](const PoseWrite& one) {
    return one.place < one.count ? tracker.digest_of_kept_pose(one.body, one.pose) : 0;
  };
  *tracker.resting_digest += share_of(change) - share_of(undo);
}

void write_memory(WorldState& world, std::size_t size, std::size_t offset,
                  std::span<const std::uint8_t> bytes) {
  world.tracker.memory_digest.reset();
  if (size != world.memory.size()) {
    const std::size_t kept = std::min(size, world.memory.size());
    journal_memory(world, kept, world.memory.size() - kept);
    world.memory.resize(size);
  }
  if (bytes.empty()) return;
  journal_memory(world, offset, bytes.size());
  std::ranges::copy(bytes, world.memory.begin() + std::ptrdiff_t(offset));
}

}  // namespace reprise
