// What a step started from and what it found, beyond what the checkpoints around it hold. After a
// rewind, a step takes from the log of the step that it replaces whatever has the same inputs.
#pragma once

#include <compare>
#include <cstring>

#include "world/operations/pair_search.hpp"
#include "world/state/journal.hpp"

namespace reprise {

/// Some of a ByteList.
struct ByteRange {
  std::size_t begin = 0, end = 0;
};

/// Holds values as their bytes, so that state of any kind can be compared bit for bit.
class ByteList {
 public:
  void append(const void* data, std::size_t count) {
    if (size_ + count > bytes_.size()) bytes_.resize(2 * (size_ + count));
    std::memcpy(bytes_.data() + size_, data, count);
    size_ += count;
  }
  void clear() { size_ = 0; }
  std::size_t size() const { return size_; }
  /// What has been appended since the list had that size.
  ByteRange since(std::size_t begin) const { return {begin, size_}; }
  bool equals(ByteRange own, const ByteList& other, ByteRange theirs) const {
    const std::size_t count = own.end - own.begin;
    return count == theirs.end - theirs.begin &&
           (count == 0 || std::memcmp(&bytes_[own.begin], &other.bytes_[theirs.begin], count) == 0);
  }
  std::size_t bytes() const { return bytes_.capacity(); }

 private:
  std::vector<std::uint8_t> bytes_;
  std::size_t size_ = 0;
};

/// A joint, a body's shapes or a resting body that has changed since the tick's checkpoint.
struct LoggedEdit {
  struct Key {
    enum class Kind : std::uint8_t { Body, NewBody, Joint };

    Kind kind;
    Id id;
    /// Of a joint.
    Id body_a = 0, body_b = 0;

    auto operator<=>(const Key&) const = default;
  };

  Key key;
  /// What it is now. It is empty for what no longer exists.
  ByteRange description{};
};

/// A body that was awake in the solver.
struct LoggedBody {
  Id id;
  Index slot;
  /// Its place in StepLog::edited_bodies as the step began, or no_index if it was still as the
  /// checkpoint has it at this place.
  Index edited;
  /// The place in StepLog::controls of its character, vehicle or pose drive, or no_index.
  Index control;
  Index island;
  /// Whether the log and the next checkpoint hold all that went into its island and came out of it.
  bool reusable;
  /// Whether it was asleep until contacts were found.
  bool woken;
  bool dynamic, bullet;
  /// See Body::deflected.
  bool deflected;
};

/// At the end of a step, for the body at a place in its log. Most have kept their places.
inline bool has_fallen_asleep(const WorldState& world, const LoggedBody& logged, Index place) {
  return (place >= world.awake.size() || world.awake[place] != logged.slot) &&
         !world.bodies[logged.slot].awake;
}

/// A body as the solver left it.
struct LoggedSolution {
  Motion motion;
  Vec3 linear_velocity, angular_velocity;
  std::uint32_t still_ticks;
  std::uint16_t needed_substeps;
  bool deep_in_mesh;
};

/// A joint that was active as the step began.
struct LoggedJoint {
  Id id;
  /// The place in StepLog::bodies of one that it moves.
  Index body;
  /// Its place in StepLog::terms_before and StepLog::terms_after.
  Index first_term;
  /// Before and after the solver.
  JointImpulses before, after;
  Real turned;
  bool running, overloaded;
};

/// The shapes that a search could have met. If a box holds as many shapes as it did, and none of
/// them has changed, then they are the same shapes.
struct Neighbourhood {
  Aabb box{};
  Index shapes = 0;
};

struct LoggedCharacter {
  /// Its place in StepLog::bodies.
  Index body;
  /// After the solver. Its pointer and its slots mean nothing here.
  ActiveCharacter active;
  Id ground;
  Neighbourhood before_solving, while_moving;

  // These are as its move left them.
  Character moved;
  Vec3 linear_velocity, shift;
  std::uint32_t still_ticks;
  bool raised_event;
};

struct LoggedVehicle {
  /// Its place in StepLog::bodies.
  Index body;
  Neighbourhood neighbourhood;
  /// After the solver, as are its wheels and hits.
  VehicleMotion motion;
  Index first_wheel, first_hit, end_hit;
};

/// What one of a vehicle's places in Vehicles::hits and Vehicles::contacts held.
struct LoggedHit {
  Index place;
  Id ground;
  WheelHit hit;
  WheelContact contact;
};

/// A shape that was due to look for new pairs.
struct LoggedSearch {
  Index slot;
  bool awake;
  /// In the broad phase.
  Aabb box;
};

struct SearchLog {
  RecycledList<LoggedSearch> searches;
  /// All that those searches meet, and also what the shapes that were in doubt have met.
  MeetingList met;
  /// The slots of the shapes that were written in the tick before contacts were found.
  std::vector<Index> edited;
};

struct StepLog {
  /// It is written first, and `clear` leaves it.
  SearchLog search;
  ByteList descriptions;
  ByteRange settings;
  /// In the order of their keys.
  std::vector<LoggedEdit> edits;
  /// In the order of the list of awake bodies.
  RecycledList<LoggedBody> bodies;
  RecycledList<LoggedSolution> solutions;
  RecycledList<Body> edited_bodies;
  std::vector<ByteRange> controls;
  Index islands = 0;
  /// In id order, as are the characters.
  RecycledList<LoggedJoint> joints;
  std::vector<Vec3> terms_before, terms_after;
  std::vector<LoggedCharacter> characters;
  std::vector<LoggedVehicle> vehicles;
  std::vector<WheelMotion> wheels;
  std::vector<LoggedHit> hits;
  /// The contacts that the narrow phase began and ended, and the solver's hits.
  EventList events;

  /// Keeps the memory.
  void clear() {
    [](auto&... lists) { (lists.clear(), ...); }(
        descriptions, edits, bodies, solutions, edited_bodies, controls, joints, terms_before,
        terms_after, characters, vehicles, wheels, hits, events);
  }
  std::size_t bytes() const {
    return descriptions.bytes() + bodies.bytes() + solutions.bytes() + edited_bodies.bytes() +
           joints.bytes() + search.searches.bytes() +
           capacity_bytes(search.met.items, search.edited, edits, controls, terms_before,
                          terms_after, characters, vehicles, wheels, hits) +
           events.bytes();
  }
};

}  // namespace reprise
