// The face's plane keeps the two apart until the mover's leading point reaches it. If that point is
// then within the face, they meet there.
#include "collision/face_cast.hpp"

namespace reprise {
namespace {

/// A start that is nearer, or a path that heads in by less of its length, is left to `linear_cast`.
constexpr double least_face_room_m = 1e-5, least_face_closing_share = 1e-6;
/// The cast falls short by this share of its way, but by no more than this length, which is more
/// than its rounding error.
constexpr double face_shortfall_share = 1e-8, most_face_shortfall_m = 5e-7;
/// A triangle with a sharper or a blunter corner has no exact plane.
constexpr double least_face_corner_sine = 1e-6;

/// The normal is unit, and the path does not head along it.
REPRISE_INLINE std::optional<CastHit> cast_onto_plane(const PlacedCore& mover, Position translation,
                                                      Position normal, Position on_plane,
                                                      double target) {
  const double closing = -dot(normal, translation);
  const Position lead = mover.pose.place(mover.core.support(project(mover.pose.axes, -normal)));
  const double room = dot(normal, lead - on_plane) - mover.core.radius - target;
  if (room <= least_face_room_m || closing * closing <= least_face_closing_share *
                                                            least_face_closing_share *
                                                            length_squared(translation))
    return std::nullopt;
  const double shortfall = min(face_shortfall_share * room, most_face_shortfall_m);
  const double fraction = (room - shortfall) / closing, gap = target + shortfall;
  return CastHit{fraction,
                 {gap, normal, lead + fraction * translation - (mover.core.radius + gap) * normal}};
}

std::optional<CastHit> cast_onto_triangle(const PlacedCore& mover, Position translation,
                                          const PlacedCore& obstacle, double target) {
  const CorePose& pose = obstacle.pose;
  const auto& [a, b, c] = obstacle.core.triangle;
  const Position area = cross(b - a, c - a), facing = pose.axes * area;
  const double whole = length_squared(area);
  if (whole <= least_face_corner_sine * least_face_corner_sine * length_squared(b - a) *
                   length_squared(c - a))
    return std::nullopt;
  const Position corner = pose.place(a);
  const double scale = (dot(facing, translation) > 0 ? -1 : 1) / sqrt(whole);
  const auto hit = cast_onto_plane(mover, translation, scale * facing, corner, target);
  if (!hit) return hit;
  // The weights of the corners, times the squared area.
  const Position turned = cross(project(pose.axes, hit->at.point - corner), area);
  const double of_c = dot(b - a, turned), of_b = -dot(c - a, turned);
  if (min(min(of_b, of_c), whole - of_b - of_c) < 0) return std::nullopt;
  return hit;
}

std::optional<CastHit> cast_onto_box(const PlacedCore& mover, Position translation,
                                     const PlacedCore& obstacle, double target) {
  const CorePose& pose = obstacle.pose;
  const Position half = obstacle.core.half_extents, centre = pose.place(obstacle.core.centre);
  const Position path = project(pose.axes, translation);
  for (int axis = 0; axis < 3; ++axis) {
    const Position side = axis == 0 ? pose.axes.x : axis == 1 ? pose.axes.y : pose.axes.z;
    const Position normal = (path[axis] > 0 ? -1 : 1) * side;
    const auto hit =
        cast_onto_plane(mover, translation, normal, centre + half[axis] * normal, target);
    if (!hit) continue;
    const Position beyond = abs(project(pose.axes, hit->at.point - centre)) - half;
    if (max(beyond[(axis + 1) % 3], beyond[(axis + 2) % 3]) <= 0) return hit;
  }
  return std::nullopt;
}

}  // namespace

std::optional<CastHit> cast_onto_face(const PlacedCore& mover, Position translation,
                                      const PlacedCore& obstacle, double target) {
  if (obstacle.core.radius != 0) return std::nullopt;
  if (obstacle.core.kind == ConvexCore::Kind::Triangle)
    return cast_onto_triangle(mover, translation, obstacle, target);
  if (obstacle.core.kind == ConvexCore::Kind::Box)
    return cast_onto_box(mover, translation, obstacle, target);
  return std::nullopt;
}

}  // namespace reprise
