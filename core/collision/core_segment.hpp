// Segments: the cores of capsules and spheres, and edges.
#pragma once

#include "collision/contact_patch.hpp"
#include "math/lanes.hpp"

namespace reprise {

/// The points within `radius` of start + t * direction, for t from 0 to 1.
struct CoreSegment {
  Vec3 start, direction;
  Real radius;

  REPRISE_INLINE Vec3 at(Real t) const { return start + t * direction; }
};

/// The core segment of a sphere or a capsule.
REPRISE_INLINE CoreSegment core_segment(const Collider& round, const Transform& pose) {
  const Quat q = pose.rotation;
  const Vec3 up{2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z),
                2 * (q.y * q.z + q.w * q.x)};
  const Vec3 half = round.half_extents.y * up;
  return {pose.position - half, half + half, round.radius};
}

template <class T>
struct SegmentApproach {
  /// The fractions along the first segment and the second.
  T s, t;
  /// From the first's nearest point to the second's.
  Vector3<T> gap;
};

/// Where two segments come nearest. Either may have no length.
template <class T>
REPRISE_INLINE SegmentApproach<T> segment_approach(Vector3<T> start_a, Vector3<T> a,
                                                   Vector3<T> start_b, Vector3<T> b) {
  const T zero(0), one(1), tiny(1 / unreachable);
  const auto fraction = [&](T part, T whole) {
    return min(max(part, zero), whole) / max(whole, tiny);
  };
  const Vector3<T> offset = start_b - start_a;
  // Cross products, unlike aa * bb - ab * ab, keep their precision near parallel.
  const Vector3<T> square = cross(a, b);
  const T on_line = fraction(dot(cross(offset, b), square), length_squared(square));
  const T t = fraction(dot(on_line * a - offset, b), length_squared(b));
  const Vector3<T> target = offset + t * b;
  const T s = fraction(dot(target, a), length_squared(a));
  return {min(s, one), t, target - s * a};
}

/// The part of a segment that is left by cutting it with planes.
struct SegmentRange {
  Real low = 0, high = 1;

  /// Keeps the part that is not above a plane, given the heights of the segment's two ends.
  REPRISE_INLINE void cut(Real start, Real end) {
    if (start > 0) {
      low = end > 0 ? 2 : max(low, start / (start - end));
    } else if (end > 0) {
      high = min(high, start / (start - end));
    }
  }
  REPRISE_INLINE bool empty() const { return low > high; }
};

inline namespace REPRISE_CONTACT_ISA {

/// Fills `manifold` with the ends of a range of `core` that are near a plane, given the heights of
/// the core's own ends above it. The features are `feature` and the next.
void touch_plane(const CoreSegment& core, SegmentRange range, Vec3 normal, Real start_height,
                 Real end_height, std::uint32_t feature, Manifold& manifold);

/// Fills `manifold` for two segments that are `distance` apart along `normal` at `approach`: with
/// that point, or with the ends of their overlap if they lie side by side. The features are
/// `feature` and the next two.
void touch_segments(const CoreSegment& a, const CoreSegment& b,
                    const SegmentApproach<Real>& approach, Vec3 normal, Real distance,
                    std::uint32_t feature, Manifold& manifold);

}  // namespace REPRISE_CONTACT_ISA

}  // namespace reprise
