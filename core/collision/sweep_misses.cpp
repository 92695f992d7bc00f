// Each proof follows one of the ways in which sweep.cpp decides against an impact, with planes that
// are fixed in the obstacle's frame, and with margins for all that it leaves out or rounds.
#include "collision/sweep_misses.hpp"

#include <algorithm>

#include "collision/gjk.hpp"
#include "collision/sweep_tolerances.hpp"
#include "geometry/hull.hpp"
#include "geometry/mesh.hpp"
#include "math/lane_shuffles.hpp"

namespace reprise {
namespace {

/// Several times the rounding of the few dozen operations that lead to a height, for each metre of
/// the lengths that go into it.
constexpr Real miss_error_per_m = Real(4e-6);
/// Far more than the full search can be wrong about a gap.
constexpr Real miss_least_error_m = Real(1e-4);

Real sum_of_sizes(Vec3 v) { return abs(v.x) + abs(v.y) + abs(v.z); }

/// A rotation from a snapshot is only within 1e-4 of unit, which one step of Newton's method mends.
REPRISE_INLINE Quaternion<Real4> nearly_unit_lanes(const Quat& a, const Quat& b, const Quat& c,
                                                   const Quat& d) {
  const Quaternion<Real4> q = quaternion_lanes(a, b, c, d);
  const Real4 scale = Real4(Real(1.5)) - Real4(Real(0.5)) * dot(q, q);
  return {scale * q.x, scale * q.y, scale * q.z, scale * q.w};
}

/// The greatest rate of a blend, which is 4 tan(angle / 4) in radians a tick.
Real fastest_spin(const Sweep& sweep) {
  const Quat a = sweep.start.rotation, b = sweep.end.rotation;
  const Quat change{b.x - a.x, b.y - a.y, b.z - a.z, b.w - a.w};
  const Real squared = min(Real(1.001) * dot(change, change), 2);
  return 4 * sqrt(squared / (4 - squared));
}

/// How far the corners of a collider's core are from its body's centre at most.
Real arm_of_core(const Collider& collider, const Extent& extent, const Sweep& sweep) {
  const Real size = collider.kind == ColliderKind::Cylinder
                        ? collider.half_extents.x + collider.half_extents.y
                        : extent.outer_radius - collider.radius;
  return length(sweep.local.position) + length(extent.centre) + size;
}

template <class T>
REPRISE_INLINE Vector3<T> nearest_in_box(Vector3<T> point, Vector3<T> half) {
  return min_each(max_each(point, -half), half);
}

/// The mover at the start and the end of the tick, in the frame of the other collider.
class MissProof {
 public:
  MissProof(const Collider& mover, const Sweep& own, const Sweep& theirs)
      : mover_(mover),
        extent_(collider_extent(mover)),
        spin_(fastest_spin(own)),
        arm_(arm_of_core(mover, extent_, own)) {
    // The lanes are the mover's start and end, and then the other's.
    const Quaternion<Real4> bodies = nearly_unit_lanes(own.start.rotation, own.end.rotation,
                                                       theirs.start.rotation, theirs.end.rotation);
    const Quaternion<Real4> turns =
        bodies * nearly_unit_lanes(own.local.rotation, own.local.rotation, theirs.local.rotation,
                                   theirs.local.rotation);
    const Vector3<Real4> offsets =
        rotate(bodies, vector_lanes(own.local.position, own.local.position, theirs.local.position,
                                    theirs.local.position));
    const Vec3 first = own.start.position - theirs.start.position;
    const Vec3 last = own.end.position - theirs.end.position;
    const Quaternion<Real4> back{-swap_halves(turns.x), -swap_halves(turns.y),
                                 -swap_halves(turns.z), swap_halves(turns.w)};
    const Vector3<Real4> their_offsets{swap_halves(offsets.x), swap_halves(offsets.y),
                                       swap_halves(offsets.z)};
    const Vector3<Real4> origins =
        rotate(back, vector_lanes(first, last, first, last) + (offsets - their_offsets));
    const Matrix3<Real4> axes = to_matrix(back * turns);
    for (int end = 0; end < 2; ++end) {
      axes_[end] = {lane_of(axes.x, end), lane_of(axes.y, end), lane_of(axes.z, end)};
      origins_[end] = centres_[end] = lane_of(origins, end);
      if (mover.kind == ColliderKind::Hull) centres_[end] += axes_[end] * extent_.centre;
    }
    travel_ = rotate(Quat{back.x[0], back.y[0], back.z[0], back.w[0]}, last - first);
    distance_ = max(sum_of_sizes(first), sum_of_sizes(last)) + arm_;
    error_ = miss_least_error_m +
             miss_error_per_m * (distance_ + mover.radius + sum_of_sizes(theirs.local.position));
  }

  bool misses_convex(const Collider& other, const Sweep& theirs) const {
    const auto [normal, offset] = plane_before(other);
    if (normal == Vec3{}) return false;
    const Real their_spin = fastest_spin(theirs);
    const Real their_arm = their_spin == 0 ? 0 : arm_of_core(other, collider_extent(other), theirs);
    const Real speed = length(travel_) + spin_ * arm_, acceleration = spin_ * spin_ * arm_;
    // A height strays from its chord by at most an eighth of its acceleration.
    const Real sag = (acceleration + their_spin * (their_spin * distance_ + 2 * speed)) / 8;
    // With this much room, conservative advancement does not run out of steps.
    const Real room = (speed + acceleration / 2 + their_spin * their_arm * (1 + their_spin / 2)) /
                      Real(max_advancement_steps - 2);
    const Real error = error_ + miss_error_per_m * abs(offset);
    const Real floor = offset + sag + room + error;

    const Real ball =
        max(Real(ball_per_inner_radius) * extent_.inner_radius, Real(min_centre_gap_m));
    if (min(dot(normal, centres_[0]), dot(normal, centres_[1])) - floor <=
        Real(1 + stop_tolerance) * ball) {
      return false;
    }
    const Vec3 first = lowest_of_core(0, normal), last = lowest_of_core(1, normal);
    if (min(dot(normal, first), dot(normal, last)) - mover_.radius - floor > -sure_graze())
      return true;
    return starts_within(other, first, Real(touching_gap_m) - 2 * error);
  }

  /// The mesh must not turn.
  bool misses_mesh(const Mesh& mesh) const {
    std::array<Index, 4> triangles{};
    std::size_t count = 0;
    bool misses = true;
    mesh.bvh.search(bounds(), [&](Index triangle) {
      triangles[count++] = triangle;
      if (count < triangles.size()) return;
      misses = misses && passes_triangles(mesh, triangles, count);
      count = 0;
    });
    return misses && (count == 0 || passes_triangles(mesh, triangles, count));
  }

 private:
  /// A plane with all of the other collider behind it, or a zero normal.
  std::pair<Vec3, Real> plane_before(const Collider& other) const {
    const Vec3 middle = Real(0.5) * (centres_[0] + centres_[1]);
    if (other.kind == ColliderKind::Hull) {
      const HullFace& face = *std::ranges::max_element(
          other.hull->faces, {},
          [&](const HullFace& each) { return dot(each.normal, middle) - each.offset; });
      return {face.normal, face.offset + miss_error_per_m * other.hull->outer_radius};
    }
    const Vec3 beyond = middle - nearest_in_box(middle, other.half_extents);
    if (length_squared(beyond) <= error_ * error_) return {};
    const Vec3 normal = normalize(beyond);
    return {normal, dot(abs(normal), other.half_extents) + other.radius};
  }

  Vec3 lowest_of_core(int end, Vec3 normal) const {
    const Vec3 up = project(axes_[end], normal), half = mover_.half_extents;
    const Vec3 corner = mover_.kind == ColliderKind::Hull || mover_.kind == ColliderKind::Cylinder
                            ? convert<Real>(convex_core(mover_).support(convert<double>(-up)))
                            : Vec3{up.x < 0 ? half.x : -half.x, up.y < 0 ? half.y : -half.y,
                                   up.z < 0 ? half.z : -half.z};
    return origins_[end] + axes_[end] * corner;
  }

  /// How deep the mover may sink so that the shrunken one stays clear, whatever the normal.
  Real sure_graze() const {
    const Real inner = extent_.inner_radius, deepest = Real(graze_per_inner_radius) * inner;
    const Real shrinks =
        mover_.kind == ColliderKind::Hull ? inner / max(inner, extent_.outer_radius / 2) : 1;
    const Real share = shrinks - Real(stop_tolerance);
    return share * (share < 0 ? deepest : min(deepest, Real(stop_gap_m)));
  }

  /// Finds a near point of each core by turns, from one of the mover's.
  bool starts_within(const Collider& other, Vec3 point, Real gap) const {
    const auto has_box_core = [](const Collider& collider) {
      return collider.kind != ColliderKind::Hull && collider.kind != ColliderKind::Cylinder;
    };
    if (!has_box_core(other)) return false;
    if (has_box_core(mover_)) {
      const Vec3 seen = project(axes_[0], nearest_in_box(point, other.half_extents) - origins_[0]);
      point = origins_[0] + axes_[0] * nearest_in_box(seen, mover_.half_extents);
    }
    return length(point - nearest_in_box(point, other.half_extents)) <
           gap + mover_.radius + other.radius;
  }

  Real own_sag() const { return spin_ * spin_ * arm_ / 8; }

  /// It holds the box in which the full search looks for triangles.
  Aabb bounds() const {
    const bool hull = mover_.kind == ColliderKind::Hull;
    const Real margin = (hull ? extent_.outer_radius : mover_.radius) + own_sag() + error_;
    const auto at = [&](int end) -> Aabb {
      const Mat3& axes = axes_[end];
      const Vec3 reach = Mat3{abs(axes.x), abs(axes.y), abs(axes.z)} * mover_.half_extents +
                         Vec3{margin, margin, margin};
      return {convert<float>(centres_[end] - reach), convert<float>(centres_[end] + reach)};
    };
    return merge(at(0), at(1));
  }

  /// How far the mover reaches below its centre.
  REPRISE_INLINE Real4 depth_along(int end, const Vector3<Real4>& normal) const {
    const Mat3& axes = axes_[end];
    const Vector3<Real4> up =
        project(Matrix3<Real4>{broadcast<Real4>(axes.x), broadcast<Real4>(axes.y),
                               broadcast<Real4>(axes.z)},
                normal);
    const Vector3<Real4> half = broadcast<Real4>(mover_.half_extents);
    if (mover_.kind == ColliderKind::Cylinder)
      return half.x * sqrt(up.x * up.x + up.z * up.z) + half.y * abs(up.y);
    if (mover_.kind != ColliderKind::Hull) return dot(abs(up), half) + Real4(mover_.radius);
    const Real4 centre = dot(up, broadcast<Real4>(extent_.centre));
    Real4 lowest = centre;
    for (const Vec3& vertex : mover_.hull->vertices)
      lowest = min(lowest, dot(up, broadcast<Real4>(vertex)));
    return centre - lowest;
  }

  /// As `passes_triangle` in sweep.cpp, for the first `count`. The rest are any of the mesh's.
  bool passes_triangles(const Mesh& mesh, const std::array<Index, 4>& triangles,
                        std::size_t count) const {
    const auto [a, b, c, d] = triangles;
    const auto corner = [&](Index triangle) { return mesh.vertices[mesh.triangles[triangle][0]]; };
    const Vector3<Real4> from_corner =
        broadcast<Real4>(centres_[0]) - vector_lanes(corner(a), corner(b), corner(c), corner(d));
    Vector3<Real4> normal =
        vector_lanes(mesh.normals[a], mesh.normals[b], mesh.normals[c], mesh.normals[d]);
    const Real4 height = dot(normal, from_corner), first = abs(height);
    normal = select(height < Real4(0), -normal, normal);
    const Real4 last = first + dot(normal, broadcast<Real4>(centres_[1] - centres_[0]));
    const Real4 error = Real4(2 * error_) +
                        dot(abs(from_corner), broadcast<Real4>(Vec3{1, 1, 1})) * miss_error_per_m;
    const Real4 margin = error + own_sag(), centre_lowest = min(first, last) - margin;
    unsigned doubtful = ((1U << count) - 1) & ~bits(centre_lowest > Real4(extent_.outer_radius));
    if (doubtful == 0) return true;
    if ((doubtful & ~bits(centre_lowest > Real4(Real(0.5)) * (first + error))) != 0) return false;

    const Vector3<Real4> travel = broadcast<Real4>(travel_);
    const Real4 shallow =
        Real4(Real(max_graze_slope)) * length(cross(travel, normal)) - abs(dot(travel, normal));
    const Real4 graze = min(Real4(Real(graze_per_inner_radius) * extent_.inner_radius),
                            Real4(Real(stop_gap_m)) + max(shallow, Real4(0)));
    const Real4 start = first - depth_along(0, normal);
    const Real4 allowed = min(start, last - depth_along(1, normal)) - margin + graze;
    doubtful &= ~bits(allowed >= Real4(0));
    if ((doubtful & ~bits(allowed >= start + error)) != 0) return false;
    for (; doubtful != 0; doubtful &= doubtful - 1) {
      if (!has_only_smooth_edges(mesh, triangles[std::size_t(std::countr_zero(doubtful))]))
        return false;
    }
    return true;
  }

  const Collider& mover_;
  Extent extent_;
  Real spin_, arm_;
  Mat3 axes_[2];
  Vec3 origins_[2], centres_[2];
  /// Of the mover's body from the other's.
  Vec3 travel_;
  /// The mover's core stays this near to the centre of the other's body.
  Real distance_;
  Real error_;
};

}  // namespace

bool surely_misses(const Collider& mover, const Sweep& mover_sweep, const Collider& other,
                   const Sweep& other_sweep) {
  if (other.kind == ColliderKind::Compound) return false;
  if (other.kind == ColliderKind::Mesh && turns(other_sweep)) return false;
  const MissProof proof(mover, mover_sweep, other_sweep);
  return other.kind == ColliderKind::Mesh ? proof.misses_mesh(*other.mesh)
                                          : proof.misses_convex(other, other_sweep);
}

bool has_only_smooth_edges(const Mesh& mesh, Index triangle) {
  const std::array<Position, 3> corners = mesh.corners(triangle);
  const Position normal = convert<double>(mesh.normals[triangle]);
  for (int i = 0; i < 3; ++i) {
    const Index wing = mesh.wings[triangle][i];
    if (wing == no_index) return false;
    const Position beyond =
        cross(convert<double>(mesh.vertices[wing]) - corners[i], corners[(i + 1) % 3] - corners[i]);
    if (dot(beyond, normal) <= smooth_edge_cosine * length(beyond)) return false;
  }
  return true;
}

}  // namespace reprise
