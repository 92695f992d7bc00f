#include "collision/core_segment.hpp"

namespace reprise {
namespace {

/// Segments within about 8 degrees lie side by side, and would rock on a single point.
constexpr Real side_by_side_cosine_squared = Real(0.98);

/// A stretch of a segment shorter than this is one point.
constexpr Real least_stretch_m = Real(0.002);

bool is_stretch(const CoreSegment& core, Real fraction) {
  return fraction * fraction * length_squared(core.direction) > least_stretch_m * least_stretch_m;
}

}  // namespace

void touch_plane(const CoreSegment& core, SegmentRange range, Vec3 normal, Real start_height,
                 Real end_height, std::uint32_t feature, Manifold& manifold) {
  manifold.normal = normal;
  manifold.point_count = 0;
  if (range.empty()) return;
  const auto touch = [&](Real t, std::uint32_t end) {
    const Real separation = start_height + t * (end_height - start_height) - core.radius;
    if (separation > contact_margin_m) return;
    const Vec3 surface = core.at(t) - core.radius * normal;
    add_point(manifold, point_from_b(surface, normal, separation, feature + end));
  };
  const bool both = is_stretch(core, range.high - range.low);
  if (both || start_height <= end_height) touch(range.low, 0);
  if (both || start_height > end_height) touch(range.high, 1);
}

void touch_segments(const CoreSegment& a, const CoreSegment& b,
                    const SegmentApproach<Real>& approach, Vec3 normal, Real distance,
                    std::uint32_t feature, Manifold& manifold) {
  const Real radii = a.radius + b.radius;
  const auto touch = [&](Real t, Real height, std::uint32_t name) {
    const Vec3 surface = b.at(t) - b.radius * normal;
    add_point(manifold, point_from_b(surface, normal, height - radii, feature + name));
  };
  manifold.normal = normal;
  manifold.point_count = 0;

  const Real aa = length_squared(a.direction), ab = dot(a.direction, b.direction);
  if (ab * ab > side_by_side_cosine_squared * aa * length_squared(b.direction)) {
    const Real start = dot(b.start - a.start, a.direction);
    SegmentRange range;
    range.cut(-start, -(start + ab));
    range.cut(start - aa, start + ab - aa);
    if (!range.empty() && is_stretch(b, range.high - range.low)) {
      for (std::uint32_t end = 0; end < 2; ++end) {
        const Real t = end == 0 ? range.low : range.high;
        const Vec3 gap = b.at(t) - a.at((start + t * ab) / aa);
        // The whole gap, since an end that has swung aside is further than its height says.
        const Real height = max(length(gap), distance);
        if (height - radii <= contact_margin_m) touch(t, height, end);
      }
      if (least_separation(points_of(manifold)) <= distance - radii + axis_tie_m / 4) return;
    }
  }
  touch(approach.t, distance, 2);
}

}  // namespace reprise
