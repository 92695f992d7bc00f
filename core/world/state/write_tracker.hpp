// Which slots have been written since the last checkpoint, and since the last digest.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "math/real.hpp"

namespace reprise {

struct ContactKey;
struct GeometryEntry;
struct Journal;
struct KeptPose;
struct WorldState;

enum class SlotKind : std::uint8_t { Body, Shape, Joint, Pair };

struct SlotMarks {
  struct Mark {
    /// The last epoch in which the journal took the slot's image.
    std::uint64_t epoch = 0;
    /// What the slot has put into `WriteTracker::resting_digest`.
    std::uint64_t digest = 0;
    bool stale = false;
  };

  /// By slot, grown on demand.
  std::vector<Mark> marks;
  /// Those whose share is out of date.
  std::vector<Index> stale;
};

/// Nothing here changes a result.
struct WriteTracker {
  /// Takes what a slot was before its first write of this epoch. Null without a history.
  Journal* journal = nullptr;
  std::uint64_t epoch = 0;
  /// The sum over all that is not awake. Empty until a digest is first asked for.
  std::optional<std::uint64_t> resting_digest;
  /// The digest sets these along with that sum. Each gives the share of a record that has no slot.
  std::uint64_t (*digest_of_geometry)(const WorldState&, const GeometryEntry&) = nullptr;
  std::uint64_t (*digest_of_overlap)(const WorldState&, const ContactKey&) = nullptr;
  std::uint64_t (*digest_of_kept_pose)(std::uint64_t body, const KeptPose&) = nullptr;
  /// Empty after a write.
  std::optional<std::uint64_t> memory_digest;
  std::array<SlotMarks, 4> slots;
  /// How many slots have been saved, journaled, restored or digested. Tests count work by it.
  std::uint64_t work = 0;

  bool is_on() const { return journal != nullptr || resting_digest.has_value(); }
  SlotMarks& of(SlotKind kind) { return slots[std::size_t(kind)]; }

  /// Gives whether this is the slot's first write of the epoch.
  bool mark(SlotKind kind, Index slot) {
    SlotMarks& own = of(kind);
    if (slot >= own.marks.size()) own.marks.resize(slot + 1 + slot / 2);
    SlotMarks::Mark& found = own.marks[slot];
    if (resting_digest && !found.stale) {
      found.stale = true;
      own.stale.push_back(slot);
    }
    if (found.epoch == epoch) return false;
    found.epoch = epoch;
    return true;
  }
};

}  // namespace reprise
