// The character controller's collide-and-slide, for an upright capsule among obstacles that hold
// still. It knows nothing of worlds, time or velocity. It works with positions and displacements,
// in a frame near the capsule with y up.
#pragma once

#include <array>
#include <compare>

#include "collision/proximity.hpp"
#include "math/function_ref.hpp"

namespace reprise {

/// The key that breaks ties between obstacles, so that the order of visiting them changes no bit.
struct ObstacleKey {
  std::uint64_t body = 0, shape = 0;
  std::uint32_t part = 0;

  auto operator<=>(const ObstacleKey&) const = default;
};

struct Obstacle {
  const PlacedCore& thing;
  ObstacleKey key;
  /// Whether it can shove the capsule aside. If not, it is expected to give way unless stood on.
  bool firm;
};

using ObstacleVisitor = FunctionRef<void(const Obstacle&)>;
/// Visits at least each obstacle that reaches into the region.
using ObstacleSearch = FunctionRef<void(const Region&, ObstacleVisitor)>;

struct MoverShape {
  double radius;
  /// Half the distance between the centres of the caps.
  double half_height;
  /// In radians.
  double max_slope;
  double step_height;
  /// See Revision::wedged_support.
  bool wedged_support;
};

/// The capsule's contact with the ground.
struct GroundContact {
  ObstacleKey key;
  Position point;
  /// The normal of the surface. On the edge of a step, it is that of the step's top. In a ditch, it
  /// is at right angles to the ditch's line.
  Position normal;
};

struct ObstacleTouch {
  ObstacleKey key;
  Proximity at;
};

/// What the obstacles around the capsule leave of a push on it.
struct WayOut {
  /// The nearest vector to the push that heads into none of them.
  Position slide;
  /// The obstacle that opposes the push most.
  ObstacleKey key;
  /// Whether another one opposes it from a different side.
  bool wedged;
};

/// The collision planes that a move has run into.
class CollisionPlanes {
 public:
  /// False if there is no room for it.
  bool add(Position normal);
  /// The vector nearest to `wanted` that heads into none of them.
  Position clip(Position wanted) const;

 private:
  std::array<Position, 16> normals_{};
  std::size_t count_ = 0;
};

/// No move takes the capsule into an obstacle, or deeper into one, by more than a graze.
class CapsuleMover {
 public:
  /// The capsule's lowest point starts at the origin. `search` must outlive the mover.
  CapsuleMover(const MoverShape& shape, ObstacleSearch search);

  /// The capsule's lowest point.
  Position feet() const { return feet_; }

  /// Moves, sliding along whatever is in the way.
  void slide(Position displacement);
  /// The same, but stops where it comes down on ground that it can stand on.
  CollisionPlanes fall(Position displacement);
  /// Makes a level move in the air. Slopes too steep to stand on are walls.
  void steer(Position displacement);
  /// Makes a level move along the ground, up and down slopes and steps. Gives the last contact.
  std::optional<GroundContact> walk(Position displacement, const GroundContact& from);
  /// Moves out of the ground and of firm obstacles, as far as the others let it.
  void depenetrate();
  /// Goes down onto ground that it can stand on within `depth`, or else stays where it is.
  std::optional<GroundContact> snap_to_ground(double depth);

  /// Whether the capsule could be so much taller.
  bool has_headroom(double rise) const { return !cast(capsule(), {0, rise, 0}); }
  /// The nearest or deepest part of one body, if that is within `reach`.
  std::optional<ObstacleTouch> touch_of(std::uint64_t body, double reach) const;
  /// For a push of unit length, among the obstacles within `reach`.
  WayOut way_out(Position push, double reach) const;

 private:
  enum class MoveMode : std::uint8_t { Slide, Fall, Level };
  struct ObstacleHit {
    CastHit cast;
    ObstacleKey key;
  };

  PlacedCore capsule() const;
  bool is_walkable(Position normal) const { return normal.y >= least_normal_y_; }
  std::optional<ObstacleHit> cast(const PlacedCore& mover, Position displacement) const;
  /// Moves straight until something is in the way.
  std::optional<ObstacleHit> advance(Position displacement);
  CollisionPlanes move(Position displacement, MoveMode mode);
  std::optional<GroundContact> find_ground() const;
  /// Slides down by up to `depth`, to where steep slopes hold the capsule up between them.
  std::optional<GroundContact> settle_in_wedge(double depth);
  std::optional<Position> tread_normal(const Proximity& edge) const;
  /// Goes down by up to `depth` onto ground whose height is within a step of `from`.
  std::optional<GroundContact> step_down(double depth, const GroundContact& from,
                                         double slope_drop);

  MoverShape shape_;
  ObstacleSearch search_;
  double least_normal_y_;
  Position feet_{};
  /// Whether the last level move met something too steep to walk up.
  bool met_wall_ = false;
};

}  // namespace reprise
