// What counts as an impact. Each convex obstacle, or triangle, is judged alone:
// - One that the mover only grazes is none. That is tested with a plane of the obstacle, which is
//   quick, and then by sweeping a shrunken mover.
// - Against one that the mover already touches, only its centre is swept. A thin mover can turn
//   right through a mesh about its centre, so there it is also stopped from sinking in.
// - Otherwise the mover stops a slop short.
#include "collision/sweep.hpp"

#include <cassert>

#include "collision/conservative_advancement.hpp"
#include "collision/one_way.hpp"
#include "collision/sweep_misses.hpp"
#include "collision/sweep_tolerances.hpp"
#include "geometry/compound.hpp"
#include "geometry/hull.hpp"
#include "geometry/mesh.hpp"

namespace reprise {
namespace {

/// How far a thin mover may sink into a triangle that it touches, in inner radii. The first depth
/// that it has not reached yet counts. The negative one is for a triangle beyond a crest, whose
/// plane passes over the mover's centre.
constexpr std::array thin_sinking_depths{0.5, -0.5, 2.0, 8.0};

/// One mover against the parts of one collider. Unless that collider turns, all is in its frame,
/// where its planes stand still.
class ImpactSearch {
 public:
  ImpactSearch(const Collider& mover, const Sweep& mover_sweep, const Sweep& other_sweep,
               const SweepRules& rules)
      : rules_(rules),
        other_turns_(turns(other_sweep)),
        path_(other_turns_ ? SweptPath(mover_sweep) : SweptPath(mover_sweep, other_sweep)),
        other_path_(other_turns_ ? SweptPath(other_sweep) : SweptPath()),
        extent_(collider_extent(mover)),
        core_(convex_core(mover)),
        centre_core_{.centre = core_.centre},
        mover_(core_, path_),
        centre_(centre_core_, path_),
        first_centre_(path_.first().place(core_.centre)),
        last_centre_(path_.last().place(core_.centre)) {}
  ImpactSearch(const ImpactSearch&) = delete;
  ImpactSearch& operator=(const ImpactSearch&) = delete;

  /// Holds the mover's whole path, in the other collider's frame.
  Aabb bounds() const { return other_turns_ ? bounds_in_turning_frame() : swept_bounds(); }

  double against_convex(const Collider& other, double limit) const {
    if (!other_turns_ && grazes_a_face_at_most(other)) return limit;
    return against_core(convex_core(other), limit);
  }

  double against_mesh(const Mesh& mesh, double limit) const {
    mesh.bvh.search(bounds(), [&](Index triangle) {
      if (!is_upper_face(rules_.other_one_way, mesh.normals[triangle])) return;
      const std::array<Position, 3> corners = mesh.corners(triangle);
      if (!other_turns_ && passes_triangle(mesh, triangle, corners)) return;
      limit = against_core({.kind = ConvexCore::Kind::Triangle, .triangle = corners}, limit);
    });
    return limit;
  }

 private:
  /// How far the mover is in front of a plane.
  struct Heights {
    double first, lowest;
  };

  /// A point strays from its chord by at most an eighth of its acceleration.
  Heights heights_above(Position normal, double offset) const {
    const double first = -mover_.reach(path_.first(), -normal) - offset;
    const double last = -mover_.reach(path_.last(), -normal) - offset;
    return {first, min(first, last) - mover_.acceleration_along(normal) / 8};
  }

  double graze_depth(Position normal) const {
    const Position travel = path_.travel() - other_path_.travel();
    const double shallow =
        max_graze_slope * length(cross(travel, normal)) - abs(dot(travel, normal));
    return min(graze_per_inner_radius * extent_.inner_radius, stop_gap_m + max(shallow, 0.0));
  }

  /// Tries the one face of a box or hull that the centre stays farthest in front of.
  bool grazes_a_face_at_most(const Collider& other) const {
    Position normal{};
    double offset = 0, farthest = 0;
    const auto consider = [&](Position face_normal, double face_offset) {
      const double height =
          min(dot(face_normal, first_centre_), dot(face_normal, last_centre_)) - face_offset;
      if (height <= farthest) return;
      farthest = height;
      normal = face_normal;
      offset = face_offset;
    };
    if (other.kind == ColliderKind::Box) {
      const auto side = [](double x) { return x < 0 ? -1.0 : 1.0; };
      consider({side(first_centre_.x), 0, 0}, other.half_extents.x);
      consider({0, side(first_centre_.y), 0}, other.half_extents.y);
      consider({0, 0, side(first_centre_.z)}, other.half_extents.z);
    } else if (other.kind == ColliderKind::Hull) {
      for (const HullFace& face : other.hull->faces) {
        consider(convert<double>(face.normal), face.offset);
      }
    }
    return farthest > 0 && heights_above(normal, offset).lowest >= -graze_depth(normal);
  }

  /// True only if the triangle is surely no impact.
  bool passes_triangle(const Mesh& mesh, Index triangle,
                       const std::array<Position, 3>& corners) const {
    const Position area = cross(corners[1] - corners[0], corners[2] - corners[0]);
    const Position normal = normalize(dot(area, first_centre_ - corners[0]) < 0 ? -area : area);
    const double offset = dot(normal, corners[0]);
    const double centre_first = dot(normal, first_centre_) - offset;
    const double centre_lowest = min(centre_first, dot(normal, last_centre_) - offset) -
                                 centre_.acceleration_along(normal) / 8;
    if (centre_lowest > extent_.outer_radius) return true;

    if (centre_lowest > centre_first / 2) {
      const Heights heights = heights_above(normal, offset);
      const double allowed = heights.lowest + graze_depth(normal);
      if (allowed >= 0) return true;
      // A body sunk into a smooth surface goes on along it. A rim or a ridge is still in its way.
      if (allowed >= heights.first && has_only_smooth_edges(mesh, triangle)) return true;
    }
    return passes_beside(corners, cross(normal, last_centre_ - first_centre_));
  }

  /// The box around a long, slanting path holds many triangles that are far to one side of it.
  bool passes_beside(const std::array<Position, 3>& corners, Position sideways) const {
    const double reach = (extent_.outer_radius + centre_.acceleration() / 8) * length(sideways);
    const double a = dot(sideways, corners[0] - first_centre_),
                 b = dot(sideways, corners[1] - first_centre_),
                 c = dot(sideways, corners[2] - first_centre_);
    return min(a, min(b, c)) > reach || max(a, max(b, c)) < -reach;
  }

  double against_core(const ConvexCore& core, double limit) const {
    const SweptCore obstacle(core, other_path_);
    const Position inside =
        core.kind == ConvexCore::Kind::Triangle ? core.triangle[0] : core.centre;
    const Position guess = other_path_.first().place(inside) - first_centre_;
    const SweptSeparation start = gap_at(mover_, obstacle, 0, guess);
    if (start.width <= touching_gap_m) {
      if (is_one_way() && !rules_.in_contact && !(start.width > 0 && is_solid_at(start)))
        return limit;
      if (rules_.thin && core.kind == ConvexCore::Kind::Triangle)
        limit = stop_of_sinking(core, guess, limit);
      return stop_of_centre(obstacle, guess, limit);
    }

    const auto stop =
        advance_until(mover_, obstacle, start, stop_gap_m, stop_tolerance * stop_gap_m, limit);
    return stop && is_solid_at(*stop) && !only_grazes(obstacle, *stop) ? stop->fraction : limit;
  }

  bool is_one_way() const {
    return rules_.mover_one_way != Vec3{} || rules_.other_one_way != Vec3{};
  }

  bool is_solid_at(const SweptSeparation& gap) const {
    if (!is_one_way()) return true;
    const auto pushes = [&](Vec3 one_way, const SweptPath& path, Position normal) {
      return pushes_along(path.at(gap.fraction).axes * convert<double>(one_way), normal);
    };
    return pushes(rules_.mover_one_way, path_, gap.normal) &&
           pushes(rules_.other_one_way, other_path_, -gap.normal);
  }

  /// Sweeps the whole mover against a triangle that is moved back. A stop leaves it too near to be
  /// swept against that one again, so none can hold it in place.
  double stop_of_sinking(const ConvexCore& triangle, Position guess, double limit) const {
    const auto& [a, b, c] = triangle.triangle;
    const CorePose& frame = other_path_.first();
    const Position area = cross(b - a, c - a);
    const Position back =
        normalize(dot(frame.axes * area, first_centre_ - frame.place(a)) < 0 ? area : -area);
    for (const double depth : thin_sinking_depths) {
      ConvexCore core = triangle;
      for (Position& corner : core.triangle) corner += (depth * extent_.inner_radius) * back;
      const SweptCore sunken(core, other_path_);
      const SweptSeparation start = gap_at(mover_, sunken, 0, guess);
      if (start.width <= 2 * min_centre_gap_m) continue;
      const auto stop = advance_until(mover_, sunken, start, min_centre_gap_m,
                                      stop_tolerance * min_centre_gap_m, limit);
      return stop && is_solid_at(*stop) ? min(stop->fraction, limit) : limit;
    }
    return limit;
  }

  bool only_grazes(const SweptCore& obstacle, const SweptSeparation& stop) const {
    const double depth = graze_depth(stop.normal);
    ConvexCore core = core_;
    if (core.kind == ConvexCore::Kind::Hull) {
      // Scaling by the inner radius alone would take a long way off the point of a spear.
      core.hull_scale = 1 - depth / max(extent_.inner_radius, extent_.outer_radius / 2);
    } else if (core.radius > 0) {
      core.radius -= depth;
    } else {
      core.half_extents -= Position{depth, depth, depth};
    }
    const SweptCore shrunken(core, path_);
    const SweptSeparation gap = gap_at(shrunken, obstacle, stop.fraction, stop.normal);
    return !advance_until(shrunken, obstacle, gap, 0, stop_tolerance * depth, 1);
  }

  /// The ball is never more than half the centre's gap, so it starts clear and can move along.
  double stop_of_centre(const SweptCore& obstacle, Position guess, double limit) const {
    const SweptSeparation start = gap_at(centre_, obstacle, 0, guess);
    // The centre starts inside, so every direction leads out, and stopping the mover could trap it.
    if (start.width <= 0) return limit;

    const double ball = min(ball_per_inner_radius * extent_.inner_radius, start.width / 2);
    const auto stop_at = [&](double gap, double until) {
      return advance_until(centre_, obstacle, start, gap, stop_tolerance * gap, until);
    };
    if (ball < min_centre_gap_m && !stop_at(ball, 1)) return limit;
    const auto stop = stop_at(max(ball, min_centre_gap_m), limit);
    return stop && is_solid_at(*stop) ? min(stop->fraction, limit) : limit;
  }

  static Aabb box_holding(Position low, Position high, double margin) {
    const Position each{margin, margin, margin};
    return merge(translate({}, low - each), translate({}, high + each));
  }

  Aabb swept_bounds() const {
    if (core_.kind == ConvexCore::Kind::Hull) {
      const double radius = extent_.outer_radius + centre_.acceleration() / 8;
      return box_holding(min_each(first_centre_, last_centre_),
                         max_each(first_centre_, last_centre_), radius);
    }
    const auto reach = [&](const Matrix3<double>& axes) {
      return Matrix3<double>{abs(axes.x), abs(axes.y), abs(axes.z)} * core_.half_extents;
    };
    const Position first = reach(path_.first().axes), last = reach(path_.last().axes);
    const Position low = min_each(first_centre_ - first, last_centre_ - last);
    const Position high = max_each(first_centre_ + first, last_centre_ + last);
    return box_holding(low, high, core_.radius + mover_.acceleration() / 8);
  }

  Aabb bounds_in_turning_frame() const {
    const CorePose& frame = other_path_.first();
    const Position centre = project(frame.axes, first_centre_ - frame.position);
    const double moved = length(last_centre_ - first_centre_ - other_path_.travel()) +
                         centre_.acceleration() / 8 +
                         other_path_.spin() * length(centre - other_path_.pivot());
    return box_holding(centre, centre, extent_.outer_radius + moved);
  }

  const SweepRules& rules_;
  bool other_turns_;
  SweptPath path_, other_path_;
  Extent extent_;
  ConvexCore core_, centre_core_;
  SweptCore mover_, centre_;
  Position first_centre_, last_centre_;
};

}  // namespace

Real time_of_impact(const Collider& mover, const Sweep& mover_sweep, const Collider& other,
                    const Sweep& other_sweep, Real limit, const SweepRules& rules) {
  if (surely_misses(mover, mover_sweep, other, other_sweep)) return limit;
  return full_time_of_impact(mover, mover_sweep, other, other_sweep, limit, rules);
}

Real full_time_of_impact(const Collider& mover, const Sweep& mover_sweep, const Collider& other,
                         const Sweep& other_sweep, Real limit, const SweepRules& rules) {
  assert(!is_composite(mover.kind) && limit <= 1);
  if (limit <= 0) return limit;
  const ImpactSearch search(mover, mover_sweep, other_sweep, rules);
  if (other.kind == ColliderKind::Compound) {
    other.compound->bvh.search(search.bounds(), [&](Index index) {
      const CompoundChild& child = other.compound->children[index];
      const Sweep carried{other_sweep.local * child.pose, other_sweep.start, other_sweep.end};
      SweepRules of_child = rules;
      of_child.other_one_way = unrotate(child.pose.rotation, rules.other_one_way);
      limit = time_of_impact(mover, mover_sweep, child.collider, carried, limit, of_child);
    });
    return limit;
  }
  return Real(other.kind == ColliderKind::Mesh ? search.against_mesh(*other.mesh, limit)
                                               : search.against_convex(other, limit));
}

}  // namespace reprise
