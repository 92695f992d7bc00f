#include "collision/find_manifolds.hpp"

#include <cassert>

#include "collision/compound_contact.hpp"
#include "collision/contacts/convex_pairs.hpp"
#include "collision/contacts/mesh_contact.hpp"
#include "collision/cylinder_contact.hpp"
#include "geometry/hull.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

bool is_polytope_kind(const Collider& collider) {
  return collider.kind == ColliderKind::Box || collider.kind == ColliderKind::Hull;
}

Real polytope_size_squared(const Collider& collider) {
  return collider.kind == ColliderKind::Box
             ? length_squared(collider.half_extents)
             : collider.hull->outer_radius * collider.hull->outer_radius;
}

/// A pair is computed in the frame of its more complex shape. Of two polytopes, one that is several
/// times the larger goes first: its faces are then preferred, and the small one's corners are
/// exact.
REPRISE_INLINE bool second_leads(const Collider& a, const Collider& b) {
  if (is_polytope_kind(a) && is_polytope_kind(b)) {
    return polytope_size_squared(b) > 16 * polytope_size_squared(a);
  }
  // A cylinder is placed by its centre and axis, which suit any frame.
  if (b.kind == ColliderKind::Cylinder) return false;
  return a.kind == ColliderKind::Cylinder || b.kind > a.kind;
}

[[gnu::noinline]] Real collide_with_cylinder(const Collider& a, const PlacedCylinder& b,
                                             Manifold& manifold) {
  if (a.kind == ColliderKind::Cylinder) return collide_cylinders(a, b, manifold);
  if (!is_polytope_kind(a)) return collide_capsule_cylinder(a, b, manifold);
  BoxPolytope room;
  return collide_polytope_cylinder(view_polytope(a, room), b, manifold);
}

REPRISE_INLINE Real collide_convex(const Collider& a, const Collider& b, const Transform& b_in_a,
                                   CollisionCache& cache, Manifold& manifold) {
  if (is_polytope_kind(b)) {
    const MatrixPose pose = to_matrix_pose(b_in_a);
    return a.kind == ColliderKind::Box && b.kind == ColliderKind::Box
               ? collide_boxes(a, b, pose, cache, manifold)
               : collide_polytopes(a, b, pose, cache, manifold);
  }
  cache.feature = 0;
  if (b.kind == ColliderKind::Cylinder) {
    return collide_with_cylinder(a, place_cylinder(b, b_in_a), manifold);
  }
  if (a.kind == ColliderKind::Sphere) {
    return collide_spheres(a.radius, b_in_a.position, b.radius, manifold);
  }
  if (a.kind == ColliderKind::Box && b.kind == ColliderKind::Sphere) {
    return collide_box_sphere(a.half_extents, b_in_a.position, b.radius, manifold);
  }
  const CoreSegment core = core_segment(b, b_in_a);
  if (a.kind == ColliderKind::Capsule) {
    return collide_capsules({-a.half_extents, a.half_extents + a.half_extents, a.radius}, core,
                            manifold);
  }
  if (a.kind == ColliderKind::Box) return collide_box_capsule(a, core, manifold);
  BoxPolytope room;
  return collide_polytope_capsule(view_polytope(a, room), core, manifold);
}

/// What rounding may have added to a clearance, which matters only kilometres from a's origin.
Real clearance_rounding(Vec3 offset) {
  return Real(5e-7) * (abs(offset.x) + abs(offset.y) + abs(offset.z));
}

REPRISE_INLINE void collide_in_order(const Collider& a, const Collider& b, const Transform& b_in_a,
                                     CollisionCache& cache, Manifolds& result,
                                     const MeshRules& rules) {
  assert(!is_composite(b.kind));
  if (is_composite(a.kind)) {
    cache.feature = 0;
    if (a.kind == ColliderKind::Mesh) {
      collide_mesh(*a.mesh, b, b_in_a, result, rules);
    } else {
      collide_compound(*a.compound, b, b_in_a, result);
    }
    result.clearance = max(result.clearance - clearance_rounding(b_in_a.position), 0);
    return;
  }
  Manifold& manifold = result.items[0];
  manifold.point_count = 0;
  manifold.triangle = 0;
  const Real apart = collide_convex(a, b, b_in_a, cache, manifold);
  const bool touching = manifold.point_count > 0;
  result.count = touching ? 1 : 0;
  result.clearance = touching ? 0 : max(apart - clearance_rounding(b_in_a.position), 0);
  if (!touching) cache.feature = 0;
}

[[gnu::noinline]] void collide_reversed(const Collider& a, const Collider& b,
                                        const Transform& b_in_a, CollisionCache& cache,
                                        Manifolds& result) {
  // In double, since the origin of a large shape may be far from where a small one touches it.
  const Quat q = b_in_a.rotation;
  const Quaternion<double> back{-q.x, -q.y, -q.z, q.w};
  const Position origin = convert<double>(b_in_a.position);
  const Position twist = (2 / dot(back, back)) * cross(back.vector(), origin);
  const Transform a_in_b{convert<Real>(-(origin + back.w * twist + cross(back.vector(), twist))),
                         conjugate(q)};
  find_manifolds(b, a, a_in_b, cache, result, {});
  if (result.count == 0) return;
  const Mat3 turn = to_matrix(q);
  for (int i = 0; i < result.count; ++i) {
    Manifold& manifold = result.items[i];
    manifold.normal = -(turn * manifold.normal);
    for (ManifoldPoint& point : points_of(manifold)) {
      point.position = turn * (point.position - a_in_b.position);
    }
  }
}

}  // namespace

void find_manifolds(const Collider& a, const Collider& b, const Transform& b_in_a,
                    CollisionCache& cache, Manifolds& result, const MeshRules& rules) {
  if (second_leads(a, b)) return collide_reversed(a, b, b_in_a, cache, result);
  collide_in_order(a, b, b_in_a, cache, result, rules);
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
