#include "world/operations/contacts.hpp"

#include <algorithm>

#include "collision/thin_shapes.hpp"
#include "collision/tolerances.hpp"
#include "dynamics/kernels.hpp"
#include "dynamics/pair_kernels.hpp"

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

bool is_belt(const Material& material) {
  const Vec3 speeds = abs(material.conveyor_velocity);
  return speeds.x + speeds.y + speeds.z > 0;
}

[[gnu::noinline]] void derive_conveyor(const Pair& pair, const Shape& a, const Shape& b,
                                       Patch& patch) {
  const Vec3 belt =
      rotate(a.local.rotation, material_at(a, patch.triangle).conveyor_velocity) -
      rotate(pair.pose.rotation * b.local.rotation, material_at(b, 0).conveyor_velocity);
  const Tangents tangents = tangents_of(patch);
  patch.conveyor[0] = dot(belt, tangents.u);
  patch.conveyor[1] = dot(belt, tangents.v);
}

template <bool DropsImpulses>
REPRISE_INLINE void derive_patches(WorldState& world, Index slot) {
  Pair& pair = world.pairs[slot];
  const std::span patches(patches_of(world, slot), pair.patch_count);
  const Shape &a = world.shapes[pair.shape[0]], &b = world.shapes[pair.shape[1]];
  // A composite has no inner radius, and side 1 of a contact is never one.
  const Real thinner = a.extent.inner_radius > 0 ? min(a.extent.inner_radius, b.extent.inner_radius)
                                                 : b.extent.inner_radius;
  pair.slack = patches.empty() ? 0 : min(linear_slop_m, reuse_fraction * thinner);
  if (a.collider.kind == ColliderKind::Cylinder || b.collider.kind == ColliderKind::Cylinder) {
    const auto is_cap = [](const Patch& patch) { return patch.point_count > 2; };
    if (std::ranges::any_of(patches, is_cap)) pair.slack *= rim_reuse_fraction;
  }
  for (Patch& patch : patches) {
    const Material &of_a = material_at(a, patch.triangle), &of_b = material_at(b, 0);
    patch.friction = mixed_friction(of_a, of_b);
    patch.restitution = mixed_restitution(of_a, of_b);
    patch.rolling_lever = max(of_a.rolling_resistance, of_b.rolling_resistance);
    if (patch.rolling_lever > 0) {
      // What rolls is the round one, or else the smaller.
      const Real radius_a = rolling_radius(a.collider), radius_b = rolling_radius(b.collider);
      const Real round =
          radius_a == 0 || radius_b == 0 ? radius_a + radius_b : min(radius_a, radius_b);
      patch.rolling_lever *= round > 0 ? min(round, pair.reach) : thinner;
    }
    if (DropsImpulses && !(patch.rolling_lever > 0))
      patch.rolling_impulse[0] = patch.rolling_impulse[1] = 0;
    patch.conveyor[0] = patch.conveyor[1] = 0;
    if (is_belt(of_a) || is_belt(of_b)) derive_conveyor(pair, a, b, patch);
  }
}

}  // namespace

MeshRules mesh_rules(const WorldState& world, const Shape& a, const Shape& b) {
  if (a.collider.kind != ColliderKind::Mesh) return {};
  return {a.one_way, world.revision().thin_shapes_on_meshes && is_thin(b.extent)};
}

void collide_shapes(const WorldState& world, const Shape& a, const Shape& b,
                    const Transform& b_in_a, CollisionCache& cache, Manifolds& result) {
  pair_kernels_for(world.kernels->width)
      .collide(a.collider, b.collider, b_in_a, cache, result, mesh_rules(world, a, b));
}

void derive_contact(WorldState& world, Index slot) { derive_patches<false>(world, slot); }

void refresh_contact(WorldState& world, Index slot) { derive_patches<true>(world, slot); }

}  // namespace reprise
