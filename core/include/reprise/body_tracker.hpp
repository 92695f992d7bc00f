// This header holds what a renderer uses to keep up with a world's bodies.
#pragma once

#include <memory>
#include <span>

#include "reprise/plain/vectors.hpp"
#include "reprise/world_options.hpp"

namespace reprise {

class World;

namespace plain {

/// A body that a renderer must draw in another place, or for the first time.
struct MovedBody {
  Id id = 0;
  /// The body's pose now.
  Pose pose{};
  /// The pose from which the last step took the body, to interpolate from. It equals `pose` if the
  /// body is not awake, or has been created or teleported since that step.
  Pose previous{};
  /// Whether the body is new to the tracker.
  bool added = false;

  bool operator==(const MovedBody&) const = default;
};

}  // namespace plain

/// BodyTracker reports how a world's bodies differ from what it reported last. A copy of the poses
/// that applies each report always equals the world, whatever steps, commands and rollbacks come
/// between two updates.
///
/// An update costs in proportion to the bodies that are awake or have been changed, and allocates
/// nothing in a steady frame. A world may have many trackers. None changes a result, and the world
/// and its trackers may be destroyed in any order.
class BodyTracker {
 public:
  BodyTracker();
  BodyTracker(BodyTracker&&) noexcept;
  BodyTracker& operator=(BodyTracker&&) noexcept;
  ~BodyTracker();

  /// Compares the world with what has been reported, and fills `moved` and `removed`. It reads
  /// every body the first time, when it is given another world or a past tick, and after the
  /// world's state has been replaced. Throws Error if rules call it.
  void update(const World& world);

  /// Returns, in ascending id order, the bodies that the last update found to be new or in another
  /// pose. It also has each body whose `previous` differs from its `pose`, or did at the update
  /// before. The span is valid until the next update.
  std::span<const plain::MovedBody> moved() const;
  /// Returns the ids of the bodies that the last update found to be gone, in ascending order. The
  /// span is valid until the next update.
  std::span<const Id> removed() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace reprise
