#include "geometry/collider.hpp"

#include "geometry/compound.hpp"
#include "geometry/hull.hpp"
#include "geometry/mesh.hpp"
#include "math/lane_shuffles.hpp"

namespace reprise {
namespace {

constexpr double pi_in_double = 3.14159265358979323846;

Aabb box_around(Vec3 centre, Vec3 reach) {
  return {convert<float>(centre - reach), convert<float>(centre + reach)};
}

Vec3 reach_of_turned_box(Quat rotation, Vec3 half_extents) {
  const Mat3 axes = to_matrix(rotation);
  return Mat3{abs(axes.x), abs(axes.y), abs(axes.z)} * half_extents;
}

Vec3 reach_of_turned_cylinder(Quat rotation, Vec3 half_extents) {
  const Mat3 axes = to_matrix(rotation);
  // Unlike 1 - y * y, this keeps its precision where the axis is nearly along one of the world's.
  const Vec3 rim = multiply(axes.x, axes.x) + multiply(axes.z, axes.z);
  return half_extents.y * abs(axes.y) +
         half_extents.x * Vec3{sqrt(rim.x), sqrt(rim.y), sqrt(rim.z)};
}

Aabb placed_hull_bounds(const Hull& hull, const Transform& pose) {
  const Mat3 axes = to_matrix(pose.rotation);
  const Matrix3<Real4> wide{broadcast<Real4>(axes.x), broadcast<Real4>(axes.y),
                            broadcast<Real4>(axes.z)};
  Vector3<Real4> low = wide * hull.vertex_lanes[0], high = low;
  for (std::size_t i = 1; i < hull.vertex_lanes.size(); ++i) {
    const Vector3<Real4> turned = wide * hull.vertex_lanes[i];
    low = min_each(low, turned);
    high = max_each(high, turned);
  }
  const auto lows = transpose_lanes(low.x, low.y, low.z, low.z);
  const auto highs = transpose_lanes(high.x, high.y, high.z, high.z);
  const Real4 least = min(min(lows[0], lows[1]), min(lows[2], lows[3]));
  const Real4 most = max(max(highs[0], highs[1]), max(highs[2], highs[3]));
  return {convert<float>(pose.position + Vec3{least[0], least[1], least[2]}),
          convert<float>(pose.position + Vec3{most[0], most[1], most[2]})};
}

const Aabb& composite_bounds(const Collider& collider) {
  return collider.mesh != nullptr ? collider.mesh->bounds : collider.compound->bounds;
}

Vec3 middle_of(const Aabb& box) { return convert<Real>(0.5F * (box.low + box.high)); }
Vec3 half_extents_of(const Aabb& box) { return convert<Real>(0.5F * (box.high - box.low)); }

/// At a density of 1, in the collider's frame. A sphere is a capsule without height.
MassProperties unit_mass(const Collider& collider) {
  const Vector3<double> half = convert<double>(collider.half_extents);
  switch (collider.kind) {
    case ColliderKind::Sphere:
    case ColliderKind::Capsule: {
      const double r = collider.radius, h = half.y;
      const double ball = 4 * pi_in_double / 3 * r * r * r;
      const double cylinder = 2 * pi_in_double * r * r * h;
      const double along = (0.4 * ball + 0.5 * cylinder) * r * r;
      // Each half ball has its centre of mass 3 r / 8 beyond the end of the cylinder.
      const double across =
          ball * (0.4 * r * r + h * h + 0.75 * h * r) + cylinder * (r * r / 4 + h * h / 3);
      return {ball + cylinder, {}, {across, h == 0 ? across : along, across, 0, 0, 0}};
    }
    case ColliderKind::Box: {
      const double volume = 8 * half.x * half.y * half.z;
      const Vector3<double> m = (volume / 3) * multiply(half, half);
      return {volume, {}, {m.y + m.z, m.x + m.z, m.x + m.y, 0, 0, 0}};
    }
    case ColliderKind::Cylinder: {
      const double r = half.x, h = half.y, volume = 2 * pi_in_double * r * r * h;
      const double across = volume * (r * r / 4 + h * h / 3);
      return {volume, {}, {across, volume * r * r / 2, across, 0, 0, 0}};
    }
    case ColliderKind::Hull:
      return {collider.hull->volume, convert<double>(collider.hull->centroid),
              collider.hull->inertia};
    case ColliderKind::Mesh:
    case ColliderKind::Compound:
      break;
  }
  return {};
}

/// The parallel axis theorem.
Symmetric3<double> inertia_about(const MassProperties& part, Vector3<double> point) {
  const Vector3<double> d = part.centre - point, s = multiply(d, d);
  return part.inertia + part.mass * Symmetric3<double>{s.y + s.z,  s.x + s.z,  s.x + s.y,
                                                       -d.x * d.y, -d.x * d.z, -d.y * d.z};
}

}  // namespace

std::uint32_t material_index(const Collider& collider, std::uint32_t triangle) {
  if (collider.mesh != nullptr) return collider.mesh->material(triangle);
  if (collider.compound == nullptr || triangle >= collider.compound->children.size()) return 0;
  return collider.compound->children[triangle].material;
}

std::uint32_t material_count(const Collider& collider) {
  if (collider.mesh != nullptr) return collider.mesh->material_count;
  return collider.compound != nullptr ? collider.compound->material_count : 1;
}

Aabb collider_bounds(const Collider& collider, const Transform& pose) {
  const Vec3 radius{collider.radius, collider.radius, collider.radius};
  switch (collider.kind) {
    case ColliderKind::Sphere:
      return box_around(pose.position, radius);
    case ColliderKind::Capsule:
      return box_around(pose.position,
                        abs(collider.half_extents.y * to_matrix(pose.rotation).y) + radius);
    case ColliderKind::Box:
      return box_around(pose.position, reach_of_turned_box(pose.rotation, collider.half_extents));
    case ColliderKind::Cylinder:
      return box_around(pose.position,
                        reach_of_turned_cylinder(pose.rotation, collider.half_extents));
    case ColliderKind::Hull:
      return placed_hull_bounds(*collider.hull, pose);
    case ColliderKind::Mesh:
    case ColliderKind::Compound:
      break;
  }
  const Aabb& bounds = composite_bounds(collider);
  return box_around(to_outer(pose, middle_of(bounds)),
                    reach_of_turned_box(pose.rotation, half_extents_of(bounds)));
}

Extent collider_extent(const Collider& collider) {
  const Vec3 half = collider.half_extents;
  switch (collider.kind) {
    case ColliderKind::Sphere:
    case ColliderKind::Capsule:
      return {{}, collider.radius, collider.radius + half.y};
    case ColliderKind::Box:
      return {{}, min(half.x, min(half.y, half.z)), length(half)};
    case ColliderKind::Cylinder:
      return {{}, min(half.x, half.y), sqrt(half.x * half.x + half.y * half.y)};
    case ColliderKind::Hull:
      return {collider.hull->centroid, collider.hull->inner_radius, collider.hull->outer_radius};
    case ColliderKind::Mesh:
    case ColliderKind::Compound:
      break;
  }
  return {middle_of(composite_bounds(collider)), 0,
          length(half_extents_of(composite_bounds(collider)))};
}

MassProperties collider_mass(const Collider& collider, const Transform& pose, double density) {
  const MassProperties unit = unit_mass(collider);
  const Quat q = pose.rotation;
  const Quaternion<double> rotation = normalize(Quaternion<double>{q.x, q.y, q.z, q.w});
  return {density * unit.mass, convert<double>(pose.position) + rotate(rotation, unit.centre),
          rotate(rotation, density * unit.inertia)};
}

MassProperties combine(const MassProperties& a, const MassProperties& b) {
  if (b.mass == 0) return a;
  if (a.mass == 0) return b;
  const double mass = a.mass + b.mass;
  const Vector3<double> centre = (a.mass * a.centre + b.mass * b.centre) / mass;
  return {mass, centre, inertia_about(a, centre) + inertia_about(b, centre)};
}

}  // namespace reprise
