#include "collision/ray_cast.hpp"

#include <limits>

#include "collision/forest_search.hpp"
#include "geometry/compound.hpp"
#include "geometry/hull.hpp"
#include "geometry/mesh.hpp"

namespace reprise {
namespace {

constexpr double no_bound = std::numeric_limits<double>::infinity();
/// The costs of a ray against any collider, and more for each packet, triangle, child or face of a
/// hull.
constexpr std::uint64_t ray_cost_ns = 30, ray_packet_cost_ns = 30, ray_triangle_cost_ns = 25,
                        ray_child_cost_ns = 40, ray_face_cost_ns = 4;

/// Where a line enters a ball about the origin. It works from the line's nearest point, since the
/// usual discriminant loses a small ball that is far away (Haines and others, "Precision
/// improvements for ray/sphere intersection", 2019).
struct BallEntry {
  double fraction;
  Position point;
};

std::optional<BallEntry> enter_ball(double radius, Position origin, Position translation) {
  const double squared = length_squared(translation);
  if (squared < std::numeric_limits<double>::min()) return std::nullopt;
  const double middle = -dot(origin, translation) / squared;
  const Position nearest = origin + middle * translation;
  const double room = radius * radius - length_squared(nearest);
  if (room < 0 || middle < 0) return std::nullopt;
  const double half_chord = sqrt(room) / sqrt(squared);
  return BallEntry{middle - half_chord, nearest - half_chord * translation};
}

/// A sphere is a capsule without height.
std::optional<RayHit> cast_at_capsule(double radius, double half_height, Position origin,
                                      Position translation) {
  const auto from_axis = [&](Position p) {
    return Position{p.x, p.y - clamp(p.y, -half_height, half_height), p.z};
  };
  if (length_squared(from_axis(origin)) < radius * radius) return std::nullopt;
  const auto hit_at = [](const BallEntry& entry) -> std::optional<RayHit> {
    if (entry.fraction > 1) return std::nullopt;
    return RayHit{max(entry.fraction, 0.0), convert<Real>(normalize(entry.point)), 0};
  };

  // The height at which the ray is first within the endless cylinder says which part it can meet.
  double height = origin.y;
  const Position level_origin{origin.x, 0, origin.z};
  if (half_height > 0 && length_squared(level_origin) >= radius * radius) {
    if (const auto side = enter_ball(radius, level_origin, {translation.x, 0, translation.z})) {
      height += side->fraction * translation.y;
      if (abs(height) <= half_height) return hit_at(*side);
    }
  }
  const Position cap{0, height < 0 ? -half_height : half_height, 0};
  const auto entry = enter_ball(radius, origin - cap, translation);
  return entry ? hit_at(*entry) : std::nullopt;
}

/// The part of a ray behind every one of a set of planes (Cyrus and Beck, 1978).
class ClippedRay {
 public:
  /// `height` is the origin's above the plane, and `climb` its change along the whole ray.
  void clip(Vec3 normal, double height, double climb) {
    if (climb == 0) {
      if (height > 0) exit_ = -no_bound;
      return;
    }
    const double fraction = -height / climb;
    if (climb > 0) {
      exit_ = min(exit_, fraction);
    } else if (fraction > entry_) {
      entry_ = fraction;
      normal_ = normal;
    }
  }

  /// Keeps the part between two fractions. `normal` is the surface's at the first.
  void clip_between(double entry, double exit, Vec3 normal) {
    exit_ = min(exit_, exit);
    if (entry <= entry_) return;
    entry_ = entry;
    normal_ = normal;
  }

  std::optional<RayHit> hit() const {
    if (entry_ < 0 || entry_ > exit_) return std::nullopt;
    return RayHit{abs(entry_), normal_, 0};
  }

 private:
  double entry_ = -no_bound, exit_ = 1;
  Vec3 normal_{};
};

std::optional<RayHit> cast_at_box(Vec3 half_extents, Position origin, Position translation) {
  ClippedRay ray;
  for (int axis = 0; axis < 3; ++axis) {
    for (const Real side : {Real(-1), Real(1)}) {
      Vec3 normal{};
      normal[axis] = side;
      ray.clip(normal, side * origin[axis] - half_extents[axis], side * translation[axis]);
    }
  }
  return ray.hit();
}

std::optional<RayHit> cast_at_cylinder(double radius, double half_height, Position origin,
                                       Position translation) {
  ClippedRay ray;
  ray.clip({0, 1, 0}, origin.y - half_height, translation.y);
  ray.clip({0, -1, 0}, -origin.y - half_height, -translation.y);
  const Position start{origin.x, 0, origin.z}, run{translation.x, 0, translation.z};
  const double squared = length_squared(run);
  const bool is_inside = length_squared(start) < radius * radius;
  if (squared < std::numeric_limits<double>::min()) {
    return length_squared(start) <= radius * radius ? ray.hit() : std::nullopt;
  }
  // From the line's nearest point, as for a ball.
  const double middle = -dot(start, run) / squared;
  const Position nearest = start + middle * run;
  const double room = radius * radius - length_squared(nearest);
  if (room < 0 || (middle < 0 && !is_inside)) return std::nullopt;
  const double half_chord = sqrt(room) / sqrt(squared);
  ray.clip_between(is_inside ? -no_bound : max(middle - half_chord, 0.0), middle + half_chord,
                   convert<Real>(normalize(nearest - half_chord * run)));
  return ray.hit();
}

std::optional<RayHit> cast_at_hull(const Hull& hull, Position origin, Position translation) {
  ClippedRay ray;
  for (const HullFace& face : hull.faces) {
    const Position normal = convert<double>(face.normal);
    ray.clip(face.normal, dot(normal, origin) - face.offset, dot(normal, translation));
  }
  return ray.hit();
}

int longest_axis_of(Position v) {
  const Position size = abs(v);
  return max(2 * int(size.z > max(size.x, size.y)), int(size.y > size.x));
}

/// Woop, Benthin and Wald, "Watertight ray/triangle intersection" (2013). Space is sheared so that
/// the ray is the z axis. A vertex then lands in one place for all its triangles, and two triangles
/// get opposite values for the edge between them, so no ray slips through.
class ShearedRay {
 public:
  /// The triangles lie within `box`.
  ShearedRay(Position origin, Position translation, const Aabb& box)
      : origin_(origin),
        translation_(translation),
        z_(longest_axis_of(translation)),
        x_((z_ + 1) % 3),
        y_((z_ + 2) % 3),
        start_(permute(origin)),
        run_(permute(translation)),
        slope_x_(run_.x / run_.z),
        slope_y_(run_.y / run_.z),
        wide_start_(broadcast<Real4>(convert<Real>(start_))),
        wide_slope_x_(Real(slope_x_)),
        wide_slope_y_(Real(slope_y_)),
        error_(Real(packet_error_m(box, origin, {}))) {}

  /// At least the lanes for which `meet` gives a fraction.
  unsigned may_meet(const TrianglePacket& packet) const {
    Real4 x[3], y[3], size = error_;
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
      const Real4 z = packet.corners[i][z_] - wide_start_.z;
      x[i] = packet.corners[i][x_] - wide_start_.x - wide_slope_x_ * z;
      y[i] = packet.corners[i][y_] - wide_start_.y - wide_slope_y_ * z;
      size += abs(x[i]) + abs(y[i]);
    }
    const Real4 u = x[1] * y[2] - y[1] * x[2], v = x[2] * y[0] - y[2] * x[0],
                w = x[0] * y[1] - y[0] * x[1], doubt = error_ * size;
    return ~bits(min(u, min(v, w)) < -doubt && max(u, max(v, w)) > doubt) & packet.used_lanes();
  }

  /// The fraction at which the ray's whole line meets a triangle.
  std::optional<double> meet(const TrianglePacket& packet, int lane) const {
    const Position a = shear(packet.corners[0], lane), b = shear(packet.corners[1], lane),
                   c = shear(packet.corners[2], lane);
    const double u = b.x * c.y - b.y * c.x, v = c.x * a.y - c.y * a.x, w = a.x * b.y - a.y * b.x;
    if (min(u, min(v, w)) < 0 && max(u, max(v, w)) > 0) return std::nullopt;
    // Seen edge on, all three can round to zero wherever the triangle is.
    const Position low = min_each(a, min_each(b, c)), high = max_each(a, max_each(b, c));
    if (u + v + w == 0 || low.x > 0 || high.x < 0 || low.y > 0 || high.y < 0) return std::nullopt;

    // Scaled so that the triangles of a level floor or a wall tie exactly.
    const auto [p, q, r] = packet.corners_in(lane);
    const Position area = cross(q - p, r - p);
    const double largest = area[longest_axis_of(area)];
    if (largest == 0) return std::nullopt;
    const Position normal = area / largest;
    const double climb = dot(normal, translation_);
    const double first = low.z / run_.z, last = high.z / run_.z;
    const double fraction = climb == 0 ? first : dot(normal, p - origin_) / climb;
    return clamp(fraction, min(first, last), max(first, last));
  }

 private:
  /// By way of an array, since a choice of axis is a branch that cannot be predicted.
  Position permute(Position v) const {
    const double parts[3] = {v.x, v.y, v.z};
    return {parts[x_], parts[y_], parts[z_]};
  }
  Position shear(const Real4* corner, int lane) const {
    const Position p = Position{corner[x_][lane], corner[y_][lane], corner[z_][lane]} - start_;
    return {p.x - slope_x_ * p.z, p.y - slope_y_ * p.z, p.z};
  }

  Position origin_, translation_;
  int z_, x_, y_;
  /// The origin and the translation along those axes.
  Position start_, run_;
  double slope_x_, slope_y_;
  Vector3<Real4> wide_start_;
  Real4 wide_slope_x_, wide_slope_y_, error_;
};

std::optional<RayHit> cast_at_mesh(const Mesh& mesh, Position origin, Position translation,
                                   WorkMeter meter, double limit) {
  if (translation == Position{}) return std::nullopt;
  const ShearedRay ray(origin, translation, mesh.bounds);
  double nearest = limit;
  Index found = no_index;
  const auto meet = [&](Index index) {
    meter.spend(ray_packet_cost_ns);
    const TrianglePacket& packet = mesh.packed.packets[index];
    for (unsigned lanes = ray.may_meet(packet); lanes != 0; lanes &= lanes - 1) {
      meter.spend(ray_triangle_cost_ns);
      const int lane = std::countr_zero(lanes);
      const Index triangle = packet.triangles[lane];
      prefetch(&mesh.normals[triangle]);
      const std::optional<double> fraction = ray.meet(packet, lane);
      if (fraction && *fraction >= 0 &&
          (*fraction < nearest || (*fraction == nearest && triangle < found))) {
        nearest = abs(*fraction);
        found = triangle;
      }
    }
    return nearest;
  };
  search_forest<1>({&mesh.packed.bvh}, {origin, translation}, all_categories, limit, meet, meter);
  if (found == no_index) return std::nullopt;
  const Vec3 normal = mesh.normals[found];
  return RayHit{nearest, dot(convert<double>(normal), translation) > 0 ? Vec3{} - normal : normal,
                found};
}

std::optional<RayHit> cast_at_compound(const Compound& compound, Position origin,
                                       Position translation, WorkMeter meter) {
  std::optional<RayHit> nearest;
  if (translation == Position{}) return nearest;
  compound.bvh.search_segment(
      origin, translation,
      [&](Index index) {
        meter.spend(ray_child_cost_ns);
        const CompoundChild& child = compound.children[index];
        const Quat q = child.pose.rotation;
        const Quaternion<double> turn = normalize(Quaternion<double>{q.x, q.y, q.z, q.w});
        const std::optional<RayHit> hit =
            cast_ray(child.collider, unrotate(turn, origin - convert<double>(child.pose.position)),
                     unrotate(turn, translation), meter);
        if (hit && (!nearest || hit->fraction < nearest->fraction ||
                    (hit->fraction == nearest->fraction && index < nearest->triangle))) {
          nearest = RayHit{hit->fraction, rotate(q, hit->normal), index};
        }
        return nearest ? nearest->fraction : 1.0;
      },
      all_categories, 1, {}, meter);
  return nearest;
}

}  // namespace

std::optional<RayHit> cast_ray(const Collider& collider, Position origin, Position translation,
                               WorkMeter meter, double limit) {
  meter.spend(ray_cost_ns);
  switch (collider.kind) {
    case ColliderKind::Sphere:
    case ColliderKind::Capsule:
      return cast_at_capsule(collider.radius, collider.half_extents.y, origin, translation);
    case ColliderKind::Box:
      return cast_at_box(collider.half_extents, origin, translation);
    case ColliderKind::Cylinder:
      return cast_at_cylinder(collider.half_extents.x, collider.half_extents.y, origin,
                              translation);
    case ColliderKind::Hull:
      meter.spend(ray_face_cost_ns * collider.hull->faces.size());
      return cast_at_hull(*collider.hull, origin, translation);
    case ColliderKind::Compound:
      return cast_at_compound(*collider.compound, origin, translation, meter);
    case ColliderKind::Mesh:
      break;
  }
  return cast_at_mesh(*collider.mesh, origin, translation, meter, limit);
}

}  // namespace reprise
