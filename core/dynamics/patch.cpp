#include "dynamics/patch.hpp"

#include "dynamics/impulse_scaling.hpp"
#include "dynamics/patch_tolerances.hpp"

namespace reprise {
namespace {

void inherit_patch(const Patch& old, Patch& patch) {
  const Tangents was = tangents_of(old), is = tangents_of(patch);
  const Vec3 friction = old.friction_impulse.x * was.u + old.friction_impulse.y * was.v;
  patch.friction_impulse = {dot(friction, is.u), dot(friction, is.v), old.friction_impulse.z};
  const Vec3 rolling = old.rolling_impulse[0] * was.u + old.rolling_impulse[1] * was.v;
  patch.rolling_impulse[0] = dot(rolling, is.u);
  patch.rolling_impulse[1] = dot(rolling, is.v);

  const int old_count = int(old.point_count), count = int(patch.point_count);
  unsigned given = 0, received = 0;
  const auto hand_over = [&](int from, int to) {
    patch.impulse[to] = old.impulse[from];
    given |= 1U << from;
    received |= 1U << to;
  };
  for (int to = 0; to < count; ++to) {
    for (int from = 0; from < old_count; ++from) {
      if (old.feature[from] == patch.feature[to] && (given >> from & 1) == 0) {
        hand_over(from, to);
        break;
      }
    }
  }
  for (int to = 0; to < count; ++to) {
    if ((received >> to & 1) != 0) continue;
    const Vec3 point = arm_of(patch, is, to);
    Real nearest = same_point_distance_m * same_point_distance_m;
    int match = -1;
    for (int from = 0; from < old_count; ++from) {
      if ((given >> from & 1) != 0) continue;
      const Real distance = length_squared(arm_of(old, was, from) - point);
      if (distance < nearest) {
        nearest = distance;
        match = from;
      }
    }
    if (match >= 0) hand_over(match, to);
  }
}

}  // namespace

Patch make_patch(const Manifold& manifold, const Transform& shape_a, Vec3 offset) {
  Patch patch{};
  patch.normal = rotate(shape_a.rotation, manifold.normal);
  patch.offset = offset;
  patch.point_count = Real(manifold.point_count);
  patch.triangle = manifold.triangle;

  Vec3 arms[max_manifold_points];
  Vec3 weighted{};
  Real total = 0;
  for (int i = 0; i < manifold.point_count; ++i) {
    const ManifoldPoint& point = manifold.points[std::size_t(i)];
    arms[i] = to_outer(shape_a, point.position) - offset;
    const Real weight = clamp(1 - point.separation * (1 / linear_slop_m), least_point_weight, 1);
    weighted += weight * arms[i];
    total += weight;
    patch.separation[i] = patch.gap[i] = point.separation;
    patch.feature[i] = point.feature;
  }
  if (manifold.point_count == 1) {
    patch.arm = arms[0];
    return patch;
  }
  patch.arm = (1 / total) * weighted;
  const Tangents tangents = tangents_of(patch);
  for (int i = 0; i < manifold.point_count; ++i) {
    patch.u[i] = dot(arms[i] - patch.arm, tangents.u);
    patch.v[i] = dot(arms[i] - patch.arm, tangents.v);
  }
  return patch;
}

void inherit_impulses(std::span<const Patch> before, std::span<Patch> now) {
  unsigned given = 0, received = 0;
  // Patches of two materials or two children can be parallel, so those that name the same triangle
  // or child are paired first.
  for (const bool same_part : {true, false}) {
    for (std::size_t to = 0; to < now.size(); ++to) {
      if ((received >> to & 1) != 0) continue;
      Real best = same_patch_cosine;
      std::size_t match = before.size();
      for (std::size_t i = 0; i < before.size(); ++i) {
        if ((given >> i & 1) != 0 || (same_part && before[i].triangle != now[to].triangle))
          continue;
        const Real cosine = dot(before[i].normal, now[to].normal);
        if (cosine > best) {
          best = cosine;
          match = i;
        }
      }
      if (match == before.size()) continue;
      given |= 1U << match;
      received |= 1U << to;
      inherit_patch(before[match], now[to]);
    }
  }
}

void clear_impulses(Patch& patch) {
  for (int i = 0; i < max_manifold_points; ++i) patch.impulse[i] = patch.total_impulse[i] = 0;
  patch.friction_impulse = patch.total_friction = {};
  patch.rolling_impulse[0] = patch.rolling_impulse[1] = 0;
}

void scale_impulses(Patch& patch, Real factor) {
  for (Real& impulse : patch.impulse) impulse = scaled_impulse(impulse, factor);
  for (Real& impulse : patch.rolling_impulse) impulse = scaled_impulse(impulse, factor);
  patch.friction_impulse = scaled_impulse(patch.friction_impulse, factor);
}

}  // namespace reprise
