// Axis-aligned bounding boxes (AABBs). They use floats in every frame, rounded outward, because
// they are only used to rule pairs out.
#pragma once

#include "math/vec3.hpp"

namespace reprise {

struct Aabb {
  Vector3<float> low, high;
};

REPRISE_INLINE bool overlaps(const Aabb& a, const Aabb& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.z <= b.high.z && b.low.z <= a.high.z &&
         a.low.y <= b.high.y && b.low.y <= a.high.y;
}

REPRISE_INLINE bool contains(const Aabb& outer, const Aabb& inner) {
  return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.low.z <= inner.low.z &&
         inner.high.x <= outer.high.x && inner.high.y <= outer.high.y &&
         inner.high.z <= outer.high.z;
}

REPRISE_INLINE Aabb merge(const Aabb& a, const Aabb& b) {
  return {min_each(a.low, b.low), max_each(a.high, b.high)};
}

REPRISE_INLINE Aabb inflate(const Aabb& a, float margin) {
  const Vector3<float> each{margin, margin, margin};
  return {a.low - each, a.high + each};
}

/// More than half a float's spacing, as a share of it, so that rounding to nearest ends outside.
inline constexpr double outward_rounding = 1.0 / (1 << 23);

/// A box that holds `local` moved by `origin`, however far out that is.
REPRISE_INLINE Aabb translate(const Aabb& local, Position origin) {
  const Position low = origin + convert<double>(local.low);
  const Position high = origin + convert<double>(local.high);
  return {convert<float>(low - outward_rounding * abs(low)),
          convert<float>(high + outward_rounding * abs(high))};
}

}  // namespace reprise
