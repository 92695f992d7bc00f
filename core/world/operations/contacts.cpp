#include "world/operations/contacts.hpp"

#include <algorithm>

#include "collision/thin_shapes.hpp"
#include "collision/tolerances.hpp"

namespace reprise {
namespace {

/// A manifold is kept while its pair has moved less than the slop, or than this share of the
/// thinner shape's inner radius.
constexpr Real reuse_fraction = Real(0.1);

/// Four points stand for a cylinder's rim, and follow its tilt only when the manifold is found
/// again. Such a manifold is kept for this share of the motion, or the cylinder would tip too soon.
constexpr Real rim_reuse_fraction = Real(0.1);

/// 0 for a shape that is not round.
Real rolling_radius(const Collider& collider) {
  return collider.kind == ColliderKind::Cylinder ? collider.half_extents.x : collider.radius;
}

}  // namespace

void collide_shapes(const WorldState& world, const Shape& a, const Shape& b,
                    const Transform& b_in_a, CollisionCache& cache, Manifolds& result) {
  if (a.collider.kind != ColliderKind::Mesh) {
    collide(a.collider, b.collider, b_in_a, cache, result);
    return;
  }
  const MeshRules rules{a.one_way, world.revision().thin_shapes_on_meshes && is_thin(b.extent)};
  collide(a.collider, b.collider, b_in_a, cache, result, rules);
}

void derive_contact(WorldState& world, Index slot) {
  Pair& pair = world.pairs[slot];
  const Shape &a = world.shapes[pair.shape[0]], &b = world.shapes[pair.shape[1]];
  // A composite has no inner radius, and side 1 of a contact is never one.
  const Real thinner = a.extent.inner_radius > 0 ? min(a.extent.inner_radius, b.extent.inner_radius)
                                                 : b.extent.inner_radius;
  pair.slack = pair.patch_count == 0 ? 0 : min(linear_slop_m, reuse_fraction * thinner);
  if (a.collider.kind == ColliderKind::Cylinder || b.collider.kind == ColliderKind::Cylinder) {
    const auto is_cap = [](const Patch& patch) { return patch.point_count > 2; };
    if (std::ranges::any_of(std::span(patches_of(world, slot), pair.patch_count), is_cap))
      pair.slack *= rim_reuse_fraction;
  }
  // What rolls is the round one, or else the smaller.
  const Real radius_a = rolling_radius(a.collider), radius_b = rolling_radius(b.collider);
  const Real round = radius_a == 0 || radius_b == 0 ? radius_a + radius_b : min(radius_a, radius_b);
  for (Patch& patch : std::span(patches_of(world, slot), pair.patch_count)) {
    const Material &of_a = material_at(a, patch.triangle), &of_b = material_at(b, 0);
    patch.friction = mixed_friction(of_a, of_b);
    patch.restitution = mixed_restitution(of_a, of_b);
    patch.rolling_lever = max(of_a.rolling_resistance, of_b.rolling_resistance) *
                          (round > 0 ? min(round, pair.reach) : thinner);

    patch.conveyor[0] = patch.conveyor[1] = 0;
    if (of_a.conveyor_velocity == Vec3{} && of_b.conveyor_velocity == Vec3{}) continue;
    const Vec3 belt = rotate(a.local.rotation, of_a.conveyor_velocity) -
                      rotate(pair.pose.rotation * b.local.rotation, of_b.conveyor_velocity);
    const Tangents tangents = tangents_of(patch);
    patch.conveyor[0] = dot(belt, tangents.u);
    patch.conveyor[1] = dot(belt, tangents.v);
  }
}

void refresh_contact(WorldState& world, Index slot) {
  derive_contact(world, slot);
  for (Patch& patch : std::span(patches_of(world, slot), world.pairs[slot].patch_count)) {
    if (patch.rolling_lever == 0) patch.rolling_impulse[0] = patch.rolling_impulse[1] = 0;
  }
}

}  // namespace reprise
