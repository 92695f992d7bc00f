#include "world/history/touch.hpp"

#include "world/history/journal.hpp"
#include "world/snapshots/digest.hpp"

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
  Journal* journal = world.tracking.journal;
  if (journal == nullptr) return;
  auto& bytes = journal->memory_bytes;
  journal->memory.push_back({world.memory.size(), offset, bytes.size(), count});
  const auto first = world.memory.begin() + std::ptrdiff_t(offset);
  bytes.insert(bytes.end(), first, first + std::ptrdiff_t(count));
}

}  // namespace

void note_write(WorldState& world, SlotKind kind, Index slot) {
  Tracking& tracking = world.tracking;
  if (!tracking.mark(kind, slot) || tracking.journal == nullptr) return;
  ++tracking.work;
  tracking.journal->take_image(world, kind, slot, slot_in_use(world, kind, slot));
}

void touch_new(WorldState& world, SlotKind kind, Index slot) {
  Tracking& tracking = world.tracking;
  if (tracking.is_on() && tracking.mark(kind, slot) && tracking.journal != nullptr)
    tracking.journal->take_image(world, kind, slot, false);
}

void put_geometry(WorldState& world, const GeometryEntry& entry) {
  Tracking& tracking = world.tracking;
  const GeometryEntry* old = world.geometry.find(entry.id);
  if (tracking.journal != nullptr)
    tracking.journal->geometry.push_back(old != nullptr ? *old : GeometryEntry{.id = entry.id});
  if (old != nullptr) {
    if (tracking.resting_digest) *tracking.resting_digest -= digest_share(world, *old);
    world.geometry.remove(entry.id);
  }
  if (entry.geometry == nullptr) return;
  if (tracking.resting_digest) *tracking.resting_digest += digest_share(world, entry);
  world.geometry.add(entry);
}

void put_overlap(WorldState& world, const ContactKey& key, bool present) {
  Tracking& tracking = world.tracking;
  if (tracking.journal != nullptr) tracking.journal->overlaps.push_back({key, !present});
  if (tracking.resting_digest) {
    const std::uint64_t share = digest_share(world, key);
    *tracking.resting_digest += present ? share : 0 - share;
  }
  if (present) {
    world.overlaps.emplace(key, 0);
    world.reversed_overlaps.insert(reversed(key));
  } else {
    world.overlaps.erase(key);
    world.reversed_overlaps.erase(reversed(key));
  }
}

void write_memory(WorldState& world, std::size_t size, std::size_t offset,
                  std::span<const std::uint8_t> bytes) {
  world.tracking.memory_digest.reset();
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
