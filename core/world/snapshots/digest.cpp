#include "world/snapshots/digest.hpp"

#include <xxhash.h>

#include <cassert>
#include <cstring>

#include "world/snapshots/state_walk.hpp"

namespace reprise {
namespace {

/// Hashes each field as a snapshot's record would hold it, and keeps no record.
class Digester {
 public:
  /// The records' structs hold only doubles, so there is no padding.
  template <class Value, class Field>
  void operator()(std::string_view, const Value& value, Field& field, Bounds = any_value) {
    if constexpr (std::is_trivially_copyable_v<Field>) {
      copy_value(value, field);
      append(&field, sizeof field);
    } else {
      append_length(value.size());
      if (!value.empty()) append(value.data(), value.size());
    }
  }

  template <class Item, class Each>
  void table(std::string_view, std::unique_ptr<Item>&, Each each) {
    Item item;
    each(item);
  }

  template <class Count, class Item, class Each>
  void list(std::string_view, const Count& count, std::vector<std::unique_ptr<Item>>&, Bounds,
            Each each) {
    append_length(length_of(count));
    Item item;
    for (std::size_t i = 0; i < length_of(count); ++i) each(i, item);
  }

  void finish(Section section, const auto&...) {
    sum_ += XXH3_64bits_withSeed(bytes_, std::exchange(size_, 0), std::uint64_t(section));
  }

  std::uint64_t take_sum() { return std::exchange(sum_, 0); }

 private:
  /// The largest record is a shape with every material, of 50 bytes each, and the longest name.
  static constexpr std::size_t most_record_bytes = 64 * limits::max_materials_per_shape + 1024;

  void append_length(std::uint64_t length) { append(&length, sizeof length); }
  void append(const void* data, std::size_t count) {
    assert(size_ + count <= most_record_bytes);
    std::memcpy(bytes_ + size_, data, count);
    size_ += count;
  }

  std::size_t size_ = 0;
  std::uint64_t sum_ = 0;
  unsigned char bytes_[most_record_bytes];
};

using DigestWalker = RecordWalker<Digester>;

std::uint64_t tick_share(std::uint64_t tick) {
  return XXH3_64bits_withSeed(&tick, sizeof tick, std::uint64_t(Section::Tick));
}

std::uint64_t memory_share(std::span<const std::uint8_t> memory) {
  return XXH3_64bits_withSeed(memory.data(), memory.size(), std::uint64_t(Section::Memory));
}

/// Nothing that a step writes is in a shape's record, so every shape counts as resting.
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

void start_tracking(WorldState& world) {
  Tracking& tracking = world.tracking;
  std::uint64_t sum = 0;
  for (const auto& [id, entry] : world.geometry.entries()) sum += digest_share(world, entry);
  for (const auto& [key, seen] : world.overlaps) sum += digest_share(world, key);
  tracking.resting_digest = sum;
  const auto mark_all = [&](SlotKind kind, std::size_t count) {
    SlotMarks& own = tracking.of(kind);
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
  Tracking& tracking = world.tracking;
  if (!tracking.resting_digest) start_tracking(world);
  if (!tracking.memory_digest) tracking.memory_digest = memory_share(world.memory);
  Digester digester;
  DigestWalker walker(world, digester);
  for (const SlotKind kind : {SlotKind::Body, SlotKind::Shape, SlotKind::Joint, SlotKind::Pair}) {
    SlotMarks& own = tracking.of(kind);
    for (const Index slot : own.stale) {
      walk_if_resting(world, walker, kind, slot);
      SlotMarks::Mark& mark = own.marks[slot];
      *tracking.resting_digest -= std::exchange(mark.share, digester.take_sum());
      *tracking.resting_digest += mark.share;
      mark.stale = false;
    }
    tracking.work += own.stale.size();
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
  tracking.work +=
      world.awake.size() + world.active_joints.entries.size() + world.active_pairs.entries.size();
  return tick_share(world.tick) + *tracking.memory_digest + *tracking.resting_digest +
         digester.take_sum();
}

std::uint64_t digest_afresh(const WorldState& world) {
  Digester digester;
  walk_state(world, digester);
  return tick_share(world.tick) + memory_share(world.memory) + digester.take_sum();
}

std::uint64_t digest_share(const WorldState& world, const GeometryEntry& entry) {
  Digester digester;
  DigestWalker(world, digester).geometry(entry);
  return digester.take_sum();
}

std::uint64_t digest_share(const WorldState& world, const ContactKey& overlap) {
  Digester digester;
  DigestWalker(world, digester).overlap(overlap);
  return digester.take_sum();
}

}  // namespace reprise
