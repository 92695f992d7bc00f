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
  /// Each tick: `separation`, brought up to date.
  Real gap[max_manifold_points];
  /// Of one substep, for warm starting.
  Real impulse[max_manifold_points];
  /// Along u and v, and about the normal.
  Vec3 friction_impulse;
  /// Derived: the rolling torque that each unit of load can resist, in metres.
  Real rolling_lever;
  /// Along the slopes of u and v.
  Real rolling_impulse[2];
  /// Derived: how fast a's surface runs along u and v, less b's.
  Real conveyor[2];
  /// Over the whole of the last step.
  Real total_impulse[max_manifold_points];
  Vec3 total_friction;
  /// Within a tick: the share of its impulse that the patch sheds in each substep of a heavy
  /// impact. The solver clears it.
  Real shedding;

  /// At the pose where the manifold was found.
  Real separation[max_manifold_points];
  std::uint32_t feature[max_manifold_points];
  std::uint32_t triangle;
};

struct Tangents {
  Vec3 u, v;
};

inline Tangents tangents_of(const Patch& patch) {
  const Vec3 u = perpendicular(patch.normal);
  return {u, cross(patch.normal, u)};
}

/// From b's centre of mass to one of the points, in a's axes.
inline Vec3 arm_of(const Patch& patch, const Tangents& tangents, int point) {
  return patch.arm + patch.u[point] * tangents.u + patch.v[point] * tangents.v;
}

inline Real least_gap_of(const Patch& patch) {
  Real least = patch.gap[0];
  for (int i = 1; i < int(patch.point_count); ++i) least = min(least, patch.gap[i]);
  return least;
}

/// For a patch that the solver will not see in this tick.
void clear_impulses(Patch& patch);
/// For a substep that is so many times as long.
void scale_impulses(Patch& patch, Real factor);

/// A manifold without impulses. `shape_a` takes the manifold's frame to that of a's centre of mass,
/// and `offset` is b's centre of mass there.
Patch make_patch(const Manifold& manifold, const Transform& shape_a, Vec3 offset);

/// Hands each of last tick's impulses on to at most one point that continues it.
void inherit_impulses(std::span<const Patch> before, std::span<Patch> now);

}  // namespace reprise
