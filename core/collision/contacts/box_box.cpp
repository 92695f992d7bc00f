// Two boxes: all fifteen separating axes in closed form, and the face patch that nearly every
// resting pair has. The rarer meetings of edges and corners are left to the general search.
#include "collision/contacts/clip_polygon.hpp"
#include "collision/contacts/convex_pairs.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

/// A face overhangs by this much before it is cut, so that flush faces need no clipping. For a
/// small box it is a part of the half extent, which must not be felt as a wider base.
constexpr Real flush_overhang_m = Real(0.00125);
constexpr Real flush_overhang_part = Real(0.005);

using Triple = std::array<Real, 3>;

REPRISE_INLINE Triple to_triple(Vec3 v) { return {v.x, v.y, v.z}; }
REPRISE_INLINE Real4 to_lanes(Vec3 v) { return Real4::from_raw(Real4::Raw{v.x, v.y, v.z, v.x}); }

/// The greatest separation along the cross products of the boxes' axes, among those that are not
/// nearly `face_normal`.
Real box_edge_separation(Vec3 a, Vec3 b, const MatrixPose& pose, Vec3 face_normal) {
  // Lane j is for axis j of b; `x`, `y` and `z` are its components.
  const Mat3 rows = transpose(pose.rotation);
  const Real4 x = to_lanes(rows.x), y = to_lanes(rows.y), z = to_lanes(rows.z);
  const Real4 next_half = to_lanes({b.y, b.z, b.x}), last_half = to_lanes({b.z, b.x, b.y});
  const auto along = [&](Real4 own, Real4 u, Real4 v, int i, int k) {
    const Real4 next = Real4::from_raw(__builtin_shufflevector(own.raw, own.raw, 1, 2, 0, 1));
    const Real4 last = Real4::from_raw(__builtin_shufflevector(own.raw, own.raw, 2, 0, 1, 2));
    const Real4 reach =
        Real4(a[i]) * abs(v) + Real4(a[k]) * abs(u) + next_half * abs(last) + last_half * abs(next);
    const Real4 offset = Real4(pose.position[k]) * u - Real4(pose.position[i]) * v;
    const Real4 facing = Real4(face_normal[k]) * u - Real4(face_normal[i]) * v;
    const Real4 size = u * u + v * v;
    const auto counts = size > Real4(parallel_sine_squared) &&
                        facing * facing < Real4(same_face_cosine * same_face_cosine) * size;
    const Real4 gap = (abs(offset) - reach) / sqrt(max(size, Real4(parallel_sine_squared)));
    return select(counts, gap, Real4(-unreachable));
  };
  return spread_max(max(max(along(x, y, z, 1, 2), along(y, z, x, 2, 0)), along(z, x, y, 0, 1)))[0];
}

/// The patch on a face of the box `half`, in its frame, of the box `other_half` at `other`.
void box_face_patch(Vec3 half, Vec3 other_half, const MatrixPose& other, CachedFeature face,
                    Manifold& manifold) {
  // The work is done in coordinates (u, v, height) of the face.
  const int w = face.index / 2, u = (w + 1) % 3, v = (w + 2) % 3;
  const Real sign = face.index % 2 == 0 ? 1 : -1;
  const auto on_face = [&](Vec3 p) {
    const Triple t = to_triple(p);
    return Vec3{t[u], t[v], sign * t[w]};
  };
  const std::array axes{on_face(other.rotation.x), on_face(other.rotation.y),
                        on_face(other.rotation.z)};
  const Triple extents = to_triple(half), other_extents = to_triple(other_half);

  int k = abs(axes[1].z) > abs(axes[0].z) ? 1 : 0;
  k = abs(axes[2].z) > abs(axes[k].z) ? 2 : k;
  const int i = (k + 1) % 3, j = (k + 2) % 3;
  const bool positive = axes[k].z < 0;
  Vec3 centre =
      on_face(other.position) + (positive ? other_extents[k] : -other_extents[k]) * axes[k];
  centre.z -= extents[w];
  const Vec3 first = other_extents[i] * axes[i], second = other_extents[j] * axes[j];
  const std::uint32_t id = (positive ? 1U : 0U) << k;

  const Vec3 corners[4] = {centre - first - second, centre + first - second,
                           centre + first + second, centre - first + second};
  const std::uint32_t ids[4] = {id, id | 1U << i, id | 1U << i | 1U << j, id | 1U << j};
  const Vec3 reach = abs(first) + abs(second);
  const auto widen = [](Real extent) {
    return extent + min(flush_overhang_part * extent, flush_overhang_m);
  };
  const Real width = widen(extents[u]), depth = widen(extents[v]);
  const bool overhangs[4] = {reach.x + centre.x > width, reach.x - centre.x > width,
                             reach.y + centre.y > depth, reach.y - centre.y > depth};

  static constexpr std::array<Vec3, 3> units{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  const Mat3 back{units[u], units[v], sign * units[w]};
  std::array<ManifoldPoint, 8> points;
  const std::size_t count = with_polygon<8>(4, [&](auto& polygon) REPRISE_EACH_LANE {
    polygon.set(4, [&](int n) { return ids[n]; }, [&](int n) -> const Vec3& { return corners[n]; });
    for (int side = 0; side < 4; ++side) {
      if (!overhangs[side]) continue;
      polygon.cut(side, [&]<class T>(Vector3<T> p) REPRISE_EACH_LANE {
        const T along = side < 2 ? p.x : p.y;
        return (side % 2 == 0 ? along : -along) - T(extents[side < 2 ? u : v]);
      });
    }
    const auto point_at = [&]<class T>(Vector3<T> p) REPRISE_EACH_LANE {
      return with_fourth(alike(p, back) * Vector3<T>{p.x, p.y, T(extents[w]) + p.z / T(2)}, p.z);
    };
    return polygon.touch(point_at, face.point_feature(), points.data());
  });
  manifold.normal = back.z;
  choose_points({points.data(), count}, manifold);
}

}  // namespace

Real collide_boxes(const Collider& a, const Collider& b, const MatrixPose& b_in_a,
                   CollisionCache& cache, Manifold& manifold) {
  const Mat3& turn = b_in_a.rotation;
  const Mat3 spread{abs(turn.x), abs(turn.y), abs(turn.z)};
  const Vec3 half_a = a.half_extents, half_b = b.half_extents;
  const Vec3 b_from_a = b_in_a.position, a_from_b = -project(turn, b_from_a);
  const Vec3 gaps_a = abs(b_from_a) - half_a - spread * half_b;
  const Vec3 gaps_b = abs(a_from_b) - half_b - project(spread, half_a);
  // Gaps along axes at right angles add up as a diagonal.
  const Real apart_squared =
      max(length_squared(max_each(gaps_a, Vec3{})), length_squared(max_each(gaps_b, Vec3{})));
  if (apart_squared > contact_margin_m * contact_margin_m) return sqrt(apart_squared);

  const std::array gaps{gaps_a.x, gaps_a.y, gaps_a.z, gaps_b.x, gaps_b.y, gaps_b.z};
  const std::array offsets{b_from_a.x, b_from_a.y, b_from_a.z, a_from_b.x, a_from_b.y, a_from_b.z};
  const auto best_from = [&](int first) {
    const int better = gaps[first + 1] > gaps[first] ? first + 1 : first;
    return gaps[first + 2] > gaps[better] ? first + 2 : better;
  };
  const int best_a = best_from(0), best_b = best_from(3);
  const Real best_face = max(gaps[best_a], gaps[best_b]);
  int axis = gaps[best_b] > gaps[best_a] + axis_tie_m ? best_b : best_a;
  const CachedFeature cached = CachedFeature::unpack(cache.feature);
  if ((cached.kind == CachedFeature::FaceOfA || cached.kind == CachedFeature::FaceOfB) &&
      cached.index < 6) {
    const int cached_axis = cached.index / 2 + (cached.kind == CachedFeature::FaceOfB ? 3 : 0);
    if (gaps[cached_axis] >= best_face - 2 * axis_tie_m) axis = cached_axis;
  }
  const bool on_a = axis < 3;
  const CachedFeature face{on_a ? CachedFeature::FaceOfA : CachedFeature::FaceOfB,
                           2 * (axis % 3) + (offsets[axis] < 0 ? 1 : 0)};

  const std::array<Vec3, 6> normals{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, turn.x, turn.y, turn.z}};
  const Real best_edge = box_edge_separation(half_a, half_b, b_in_a, normals[axis]);
  if (best_edge > contact_margin_m) return best_edge;
  if (best_edge <= best_face + axis_tie_m) {
    if (on_a) {
      box_face_patch(half_a, half_b, b_in_a, face, manifold);
    } else {
      box_face_patch(half_b, half_a, {transpose(turn), a_from_b}, face, manifold);
      manifold.normal = -(turn * manifold.normal);
      for (ManifoldPoint& point : points_of(manifold)) {
        point.position = to_outer(b_in_a, point.position);
      }
    }
    if (least_separation(points_of(manifold)) <= best_face + patch_error_m) {
      cache.feature = face.pack();
      return 0;
    }
    manifold.point_count = 0;
  }
  return collide_polytopes(a, b, b_in_a, cache, manifold);
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
