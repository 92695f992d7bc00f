// A round cylinder against a sphere, a capsule or another cylinder.
#include "collision/cylinder_contact.hpp"
#include "collision/cylinder_patch.hpp"
#include "collision/gjk.hpp"

namespace reprise {
namespace {

/// Each step toward the axis of two rims leaves a share of the error that is about their overlap
/// over their radius, so only a deep overlap needs them all.
constexpr int max_rim_steps = 8;
/// The search ends with a step that gains less than this.
constexpr double rim_gain_m = 2e-6;
/// A meeting point that is this near to both surfaces is a true one.
constexpr double on_surface_m = 1e-5;
/// A side that is within 6 degrees of square to the normal may come to lie along the other.
constexpr double side_by_side_sine = 0.1;
/// Two caps whose cosines with the normal differ by less keep their roles from tick to tick.
constexpr double same_facing = 1e-3;

CorePose core_pose_of(const PlacedCylinder& cylinder) {
  const Position across = perpendicular(cylinder.axis);
  return {{across, cylinder.axis, cross(across, cylinder.axis)}, cylinder.centre};
}

ConvexCore scaled_core_of(const PlacedCylinder& cylinder, double scale) {
  return {.kind = ConvexCore::Kind::Cylinder,
          .half_extents = scale * Position{cylinder.radius, cylinder.half_height, cylinder.radius}};
}

/// Normals point from `a` toward `b`.
class CylinderPair {
 public:
  CylinderPair(const PlacedCylinder& a, const PlacedCylinder& b) : a_(a), b_(b) {}

  Real collide(Manifold& manifold) {
    const Position offset = b_.centre - a_.centre;
    const CylinderAxis cap = better_cap(a_.axis_toward(offset), b_.axis_toward(offset));
    best_ = cap;
    if (!is_apart()) try_sides();
    if (is_apart()) return Real(best_.separation);

    const double tie = min(a_.tie(), b_.tie());
    const bool cap_is_met = cap.separation >= best_.separation - tie &&
                            touch(cap, false, manifold) <= cap.separation + tie;
    if (best_.separation < -tie || !(cap_is_met || is_met(best_))) try_rims();
    if (cap_is_met && cap.separation >= best_.separation - tie) return 0;
    manifold.point_count = 0;
    if (is_apart()) return Real(best_.separation);
    touch(best_, true, manifold);
    return 0;
  }

 private:
  bool is_apart() const { return Real(best_.separation) > contact_margin_m; }

  double separation_along(Position normal) const { return b_.bottom(normal) + a_.bottom(-normal); }

  CylinderAxis better_cap(Position of_a, Position of_b) const {
    CylinderAxis cap{of_a, separation_along(of_a), {}, true};
    cap.keep_better({of_b, separation_along(of_b), {}, true});
    // The shapes meet at the rim of the one whose cap this is not.
    const Position n = cap.normal;
    const Position on_a =
        a_.centre + a_.half_height * a_.axis_toward(n) + a_.radius * a_.spoke_toward(n);
    const Position on_b =
        b_.centre - b_.half_height * b_.axis_toward(n) - b_.radius * b_.spoke_toward(n);
    cap.summit = {n == of_a ? on_b - cap.separation * n : on_a};
    return cap;
  }

  /// A side is an edge with a radius.
  void try_sides() {
    const auto try_normal = [&](Position normal) {
      const double separation = separation_along(normal);
      if (separation > best_.separation) {
        best_.keep_better({normal, separation, a_.lowest_line(-normal)});
      }
    };
    for_each_normal_from_edge(b_, a_.core(), try_normal);
    for_each_normal_from_edge(a_, b_.core(), [&](Position normal) { try_normal(-normal); });
  }

  bool is_met(const CylinderAxis& axis) const {
    const Position on_b = meeting_point(b_, axis) + axis.separation * axis.normal;
    return !axis.is_flat && abs(b_.distance_to(on_b)) < on_surface_m;
  }

  /// Two rims have no closed form. Once the shapes are drawn apart along an axis, the normal
  /// between their closest points is a better one.
  void climb_from(Position normal) {
    const ConvexCore core_a = scaled_core_of(a_, 1), core_b = scaled_core_of(b_, 1);
    const CorePose pose_a = core_pose_of(a_);
    CorePose pose_b = core_pose_of(b_);
    CylinderAxis axis{normal, separation_along(normal)};
    const double room = min(a_.tie(), b_.tie());
    for (int step = 0; step < max_rim_steps; ++step) {
      const double lift = max(room - axis.separation, 0);
      pose_b.position = b_.centre + lift * axis.normal;
      const ClosestPoints closest = closest_points(core_a, pose_a, core_b, pose_b, axis.normal);
      if (closest.distance == 0) return;
      const double before = axis.separation;
      axis = {closest.normal, separation_along(closest.normal), {closest.on_a}};
      best_.keep_better(axis);
      if (lift == 0 || is_apart() || axis.separation < before + rim_gain_m) return;
    }
  }

  void try_rims() {
    const Position start = best_.normal;
    climb_from(start);
    if (best_.separation >= -min(a_.tie(), b_.tie())) return;
    // That may have been the best axis only among its neighbours. Smaller copies that do not
    // overlap show where else to look.
    constexpr double scale = 0.8;
    const ClosestPoints inner = closest_points(scaled_core_of(a_, scale), core_pose_of(a_),
                                               scaled_core_of(b_, scale), core_pose_of(b_), start);
    if (inner.distance > 0 && dot(inner.normal, best_.normal) < same_face_cosine) {
      climb_from(inner.normal);
    }
  }

  /// Lays one cylinder on the cap that faces most nearly along the axis, or else the thicker along
  /// the thinner. Returns the least separation of a point.
  double touch(const CylinderAxis& axis, bool must_meet, Manifold& manifold) const {
    const Position n = axis.normal;
    const double facing_a = abs(dot(a_.axis, n)), facing_b = abs(dot(b_.axis, n));
    const bool side_by_side = max(facing_a, facing_b) < side_by_side_sine;
    const bool on_b = side_by_side ? b_.radius < a_.radius : facing_b > facing_a + same_facing;
    const PlacedCylinder &face = on_b ? b_ : a_, &laid = on_b ? a_ : b_;
    const Position up = on_b ? -n : n;
    CylinderPatch patch(laid, up, 0);
    if (side_by_side) {
      // The core of a capsule that has the same top, however it is tilted.
      const LineSegment top = face.lowest_line(-up);
      patch.add_segment({top.start - face.radius * up, top.direction}, face.radius, 0);
    } else {
      patch.add_cap_of(face);
    }
    if (must_meet) {
      const Position on_face = meeting_point(b_, axis) + (on_b ? axis.separation : 0) * n;
      patch.add_meeting({up, axis.separation, {on_face}, axis.is_flat});
    }
    patch.fill(manifold);
    manifold.normal = convert<Real>(n);
    return patch.deepest();
  }

  const PlacedCylinder &a_, &b_;
  CylinderAxis best_;
};

}  // namespace

Real collide_capsule_cylinder(const Collider& round, const PlacedCylinder& cylinder,
                              Manifold& manifold) {
  const Position half = convert<double>(round.half_extents);
  const LineSegment core{-half, 2 * half};
  const double radius = round.radius;
  CylinderAxis best;
  const auto try_normal = [&](Position normal, bool is_flat, const LineSegment& summit) {
    best.keep_better({normal,
                      cylinder.bottom(normal) - abs(dot(normal, half)) - radius,
                      {summit.start + radius * normal, summit.direction},
                      is_flat});
  };
  const Position up = cylinder.axis_toward(cylinder.centre);
  try_normal(up, true, {dot(up, half) < 0 ? -half : half});
  try_normal(normal_from_point(cylinder, half), false, {half});
  if (half.y > 0) {
    try_normal(normal_from_point(cylinder, -half), false, {-half});
    for_each_normal_from_edge(cylinder, core, [&](Position n) { try_normal(n, false, core); });
  }
  if (Real(best.separation) > contact_margin_m) return Real(best.separation);

  CylinderPatch patch(cylinder, best.normal, 0);
  if (half.y > 0) patch.add_segment(core, radius, 0);
  patch.add_meeting(best);
  patch.fill(manifold);
  return 0;
}

Real collide_cylinders(const Collider& other, const PlacedCylinder& cylinder, Manifold& manifold) {
  const PlacedCylinder first = place_cylinder(other, {});
  return CylinderPair(first, cylinder).collide(manifold);
}

}  // namespace reprise
