// The character controller's collide-and-slide, for an upright capsule among obstacles that hold
// still. It knows nothing of worlds, time or velocity. It works with positions and displacements,
// in a frame near the capsule with y up.
#pragma once

#include <array>

#include "collision/nearby_obstacles.hpp"

namespace reprise {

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

/// The ground that a capsule with its lowest point at the origin stands on, if it does so at about
/// the point of the capsule that `normal` goes with. It searches only there, which is quick.
std::optional<GroundContact> ground_under(const MoverShape& shape, Position normal,
                                          ObstacleSearch search);

/// No move takes the capsule into an obstacle, or deeper into one, by more than a graze. The one
/// exception is a push through a crowd.
class CapsuleMover {
 public:
  /// The capsule's lowest point starts at the origin. The obstacles must outlive the mover.
  CapsuleMover(const MoverShape& shape, NearbyObstacles& obstacles);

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
  /// How many other characters it is in by more than a touch.
  int characters_overlapped() const;
  /// Moves away from those, even as far as its radius into other characters, which then do the same
  /// in their turn. It scatters from those at its very place in a way that `id` picks.
  void push_through_crowd(std::uint64_t id);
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

  UprightCapsule capsule() const;
  bool is_walkable(Position normal) const { return normal.y >= least_normal_y_; }
  bool passes(const NearObstacle& obstacle) const {
    return passes_characters_ && obstacle.character;
  }
  std::optional<ObstacleHit> cast(const UprightCapsule& mover, Position displacement) const;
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
  NearbyObstacles* obstacles_;
  double least_normal_y_;
  Position feet_{};
  /// Whether the last level move met something too steep to walk up.
  bool met_wall_ = false;
  bool passes_characters_ = false;
};

}  // namespace reprise
