// The proximity of a sphere or a capsule to a triangle, a box, a sphere or a capsule, in closed
// form. It agrees with GJK's to within rounding, and takes a fifth of the time.
#pragma once

#include "collision/proximity.hpp"

namespace reprise {

/// The points within `radius` of start + t * direction, for t from 0 to 1.
struct RoundCore {
  Position start, direction;
  double radius;
};

/// Whether it is a sphere or a capsule.
inline bool is_round(const ConvexCore& core) {
  return core.kind == ConvexCore::Kind::Box && core.half_extents.x == 0 && core.half_extents.z == 0;
}

/// Whether `round_proximity` takes it as an obstacle.
inline bool has_closed_form(const ConvexCore& core) {
  return core.kind == ConvexCore::Kind::Box || core.kind == ConvexCore::Kind::Triangle;
}

/// Of one that `is_round`.
inline RoundCore round_core(const PlacedCore& thing) {
  const Position half = thing.core.half_extents.y * thing.pose.axes.y;
  return {thing.pose.place(thing.core.centre) - half, half + half, thing.core.radius};
}

Proximity round_proximity(const RoundCore& mover, const PlacedCore& obstacle);

/// The distances between a moving shape and an obstacle, by the quickest way that a revision
/// allows.
class PairDistance {
 public:
  /// Both shapes must outlive it. See Revision::closed_form_distances.
  PairDistance(const PlacedCore& mover, const PlacedCore& obstacle, bool closed_form,
               WorkMeter meter);

  /// As `proximity` gives it.
  Proximity now() const;
  /// Whether the gap is at most 0.
  bool overlap() const;
  /// Whether one distance in closed form shows that `cast` gives nothing within the limit.
  bool stays_clear(Position translation, double target, double limit) const;
  /// As `linear_cast` does.
  std::optional<CastHit> cast(Position translation, const Proximity& start, double target,
                              double limit) const;

 private:
  enum class Method : std::uint8_t { Gjk, RoundMover, RoundObstacle };

  Proximity in_closed_form(Position shift) const;

  const PlacedCore& mover_;
  const PlacedCore& obstacle_;
  bool closed_form_;
  Method method_;
  WorkMeter meter_;
};

}  // namespace reprise
