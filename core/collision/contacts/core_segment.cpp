#include "collision/core_segment.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

/// Segments within about 8 degrees lie side by side, and would rock on a single point.
constexpr Real side_by_side_cosine_squared = Real(0.98);

/// An end that has swung more than about 8 degrees around the other cannot share its normal.
constexpr Real shared_normal_cosine = Real(0.99);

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
  // Partway up a steep shaft, the surface is not a radius below the core.
  const Real rise = end_height - start_height;
  const bool is_level =
      rise * rise <= (1 - side_by_side_cosine_squared) * length_squared(core.direction);
  const bool upper_is_end = rise >= 0 ? range.high == 1 : range.low == 0;
  const bool both = (is_level || upper_is_end) && is_stretch(core, range.high - range.low);
  if (both || rise >= 0) touch(range.low, 0);
  if (both || rise < 0) touch(range.high, 1);
}

void touch_segments(const CoreSegment& a, const CoreSegment& b,
                    const SegmentApproach<Real>& approach, Vec3 normal, Real distance,
                    std::uint32_t feature, Manifold& manifold) {
  const Real radii = a.radius + b.radius;
  const auto touch = [&](Real t, Vec3 toward_b, Real apart, std::uint32_t id) {
    const Vec3 surface = b.at(t) - b.radius * toward_b;
    add_point(manifold, point_from_b(surface, toward_b, apart - radii, feature + id));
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
        const Real apart = length(gap);
        if (apart <= no_direction_m) {
          touch(t, normal, apart, end);
        } else if (apart - radii <= contact_margin_m &&
                   dot(gap, normal) >= shared_normal_cosine * apart) {
          touch(t, gap / apart, apart, end);
        }
      }
      if (least_separation(points_of(manifold)) <= distance - radii + axis_tie_m / 4) return;
    }
  }
  touch(approach.t, normal, distance, 2);
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
