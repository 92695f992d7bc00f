// A patch is a manifold in the form that the solver reads and the world keeps.
#pragma once

#include <span>

#include "collision/manifold.hpp"

namespace reprise {

/// Up to four points in one plane, in the axes of body a. The points are given by (u, v) along
/// `perpendicular(normal)` and the normal crossed with that, from the patch's centre.
/// The kernels load the fields four reals at a time, in this order.
struct alignas(4 * sizeof(Real)) Patch {
  Vec3 normal;
  /// Derived from the two materials, as is `restitution`.
  Real friction;
  /// From b's centre of mass to the patch's centre.
  Vec3 arm;
  Real restitution;
  /// Derived each tick: from a's centre of mass to b's.
  Vec3 offset;
  Real point_count;
  Real u[max_manifold_points];
  Real v[max_manifold_points];
  /// Derived each tick: `separation`, brought up to date.
  Real gap[max_manifold_points];
  /// Of one substep, for warm starting.
  Real impulse[max_manifold_points];
  /// Along u and v, and about the normal.
  Vec3 friction_impulse;
  Real unused;

  /// At the pose where the manifold was found.
  Real separation[max_manifold_points];
  std::uint32_t feature[max_manifold_points];
  std::uint32_t triangle;
};

/// A manifold without impulses. `shape_a` takes the manifold's frame to that of a's centre of mass,
/// and `offset` is b's centre of mass there.
Patch make_patch(const Manifold& manifold, const Transform& shape_a, Vec3 offset);

/// Hands each of last tick's impulses on to at most one point that continues it.
void inherit_impulses(std::span<const Patch> before, std::span<Patch> now);

/// Carries a patch along with b, which has moved by `shift` and turned by the small rotation vector
/// `turn` since the manifold was found. Exact to first order.
void carry_patch(Patch& patch, Vec3 offset, Vec3 shift, Vec3 turn);

}  // namespace reprise
