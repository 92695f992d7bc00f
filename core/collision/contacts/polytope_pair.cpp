// Two hulls or boxes, by separating axes and face clipping.
//
// The separation along any axis is a lower bound on the true one, and any point of one shape gives
// an upper bound on the separation along every axis of the other. Such bounds prove a cached
// feature good, and rule out most faces and edges, without trying them.
#include "collision/contacts/clip_polygon.hpp"
#include "collision/contacts/convex_pairs.hpp"
#include "collision/contacts/edge_pairs.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

/// One shape of the pair, and the other as it sees it.
struct PairSide {
  const Polytope& own;
  const Polytope& other;
  const MatrixPose& other_pose;
  CachedFeature::Kind kind;
};

struct FaceAxis {
  int face;
  Real separation;
  /// The other shape's deepest vertex.
  int vertex;
};

REPRISE_INLINE FaceAxis measure_face(const PairSide& side, int index) {
  const HullFace& face = side.own.faces[index];
  const IndexedValue deepest =
      furthest_vertex(side.other, -project(side.other_pose.rotation, face.normal));
  return {index, dot(face.normal, side.other_pose.position) - face.offset - deepest.value,
          deepest.index};
}

/// The face that separates most. Each face tried yields a vertex, which bounds all the others.
FaceAxis best_face_axis(const PairSide& side) {
  const Polytope& own = side.own;
  std::array<Real4, (max_polytope_faces + 3) / 4> bounds;
  Vector3<Real4> witness = broadcast<Real4>(to_outer(side.other_pose, side.other.centroid));
  IndexedValue next =
      greatest_of(own.face_count, [&](int i) { return bounds[i] = face_heights(own, i, witness); });
  FaceAxis best = measure_face(side, next.index), tried = best;
  for (int round = 1; round < own.face_count; ++round) {
    witness = broadcast<Real4>(to_outer(side.other_pose, side.other.vertices[tried.vertex]));
    next = greatest_of(own.face_count, [&](int i) {
      return bounds[i] = min(bounds[i], face_heights(own, i, witness));
    });
    // A face that was tried is bounded by its own separation, up to rounding.
    if (next.value <= best.separation + no_direction_m || next.index == tried.face) break;
    tried = measure_face(side, next.index);
    if (tried.separation > best.separation) best = tried;
  }
  return best;
}

/// Whether no axis can beat a face by more than `tolerance`: its deepest vertex is over the face
/// itself, or so far inside that no shorter move would free it.
bool face_is_proven(const PairSide& side, const FaceAxis& axis, Real tolerance) {
  const Vec3 vertex = to_outer(side.other_pose, side.other.vertices[axis.vertex]);
  const Vec3 foot = vertex - max(axis.separation, 0) * side.own.faces[axis.face].normal;
  return height_over(side.own, foot) <= min(axis.separation, 0) + tolerance;
}

REPRISE_INLINE void list_facing_edges(const PairSide& side, int vertex, Real floor,
                                      EdgeList& list) {
  list_edges_facing(side.own, to_outer(side.other_pose, side.other.vertices[vertex]), floor, list);
}

class PolytopePair {
 public:
  PolytopePair(const Polytope& a, const Polytope& b, const MatrixPose& b_in_a,
               CollisionCache& cache, Manifold& manifold)
      : a_(a),
        b_(b),
        b_in_a_(b_in_a),
        a_in_b_(inverse(b_in_a)),
        cache_(cache),
        manifold_(manifold) {}

  Real collide() {
    const CachedFeature cached = CachedFeature::unpack(cache_.feature);
    if (cached.kind == CachedFeature::None) {
      const Real apart = separation_along_cached_axis();
      if (apart > contact_margin_m + patch_error_m) return apart;
    } else if (cached_feature_holds(cached)) {
      return 0;
    }
    const Real apart = search(cached);
    if (apart > contact_margin_m) manifold_.point_count = 0;
    return apart;
  }

 private:
  PairSide side_a() const { return {a_, b_, b_in_a_, CachedFeature::FaceOfA}; }
  PairSide side_b() const { return {b_, a_, a_in_b_, CachedFeature::FaceOfB}; }
  Real deepest() const { return least_separation(points_of(manifold_)); }

  Real separation_along(Vec3 axis) const {
    return dot(axis, b_in_a_.position) - furthest_vertex(a_, axis).value -
           furthest_vertex(b_, -project(b_in_a_.rotation, axis)).value;
  }

  Real separation_along_cached_axis() const {
    const Real size = length_squared(cache_.axis);
    if (!(size > Real(0.5) && size < 2)) return 0;
    // Less what rounding could add, which matters only for shapes of kilometres.
    const Real rounding = Real(1e-6) * (a_.outer_radius + b_.outer_radius + length(a_.centroid) +
                                        length(b_.centroid));
    return separation_along(cache_.axis) / sqrt(size) - rounding;
  }

  void clip_faces(const PairSide& side, int face, int other_face) {
    const HullFace& incident = side.other.faces[other_face];
    const auto set = [&](auto& polygon) REPRISE_EACH_LANE {
      set_to_face(polygon, side.other, incident);
      polygon.move([&](auto p) REPRISE_EACH_LANE {
        return alike(p, side.other_pose.rotation) * p + alike(p, side.other_pose.position);
      });
    };
    const CachedFeature feature{side.kind, face};
    clip_to_face(side.own, face, incident.count, set, feature.point_feature(), manifold_);
    if (side.kind == CachedFeature::FaceOfB) {
      manifold_.normal = -(b_in_a_.rotation * manifold_.normal);
      for (ManifoldPoint& point : points_of(manifold_)) {
        point.position = to_outer(b_in_a_, point.position);
      }
    }
  }

  /// True if the patch is as deep as the axis says.
  bool touch_face(const PairSide& side, const FaceAxis& axis) {
    const Vec3 inward = -project(side.other_pose.rotation, side.own.faces[axis.face].normal);
    clip_faces(side, axis.face, face_at_vertex(side.other, axis.vertex, inward));
    cache_.feature = CachedFeature{side.kind, axis.face}.pack();
    return deepest() <= axis.separation + axis_tie_m;
  }

  /// For edges that are `separation` apart along `normal`. False if they pass beside each other.
  bool touch_edges(const EdgeAxis& axis, const EdgeForm<Real>& edge_a, const EdgeForm<Real>& edge_b,
                   Vec3 normal) {
    const auto approach =
        segment_approach(edge_a.tail, edge_a.direction, edge_b.tail, edge_b.direction);
    const Vec3 aside = approach.gap - axis.separation * normal;
    if (length_squared(aside) > axis_tie_m * axis_tie_m) return false;
    const CachedFeature feature{CachedFeature::Edges, axis.edge_a, axis.edge_b};
    cache_.feature = feature.pack();

    const IndexedValue face_a = face_at_edge(a_, axis.edge_a, normal);
    const IndexedValue face_b = face_at_edge(b_, axis.edge_b, -project(b_in_a_.rotation, normal));
    if (max(face_a.value, face_b.value) >= same_face_cosine) {
      if (face_a.value >= same_face_cosine) {
        clip_faces(side_a(), face_a.index, face_b.index);
      } else {
        clip_faces(side_b(), face_b.index, face_a.index);
      }
      if (abs(deepest() - axis.separation) <= axis_tie_m) return true;
    }
    touch_once(normal,
               point_from_b(edge_b.tail + approach.t * edge_b.direction, normal, axis.separation,
                            feature.point_feature()),
               manifold_);
    return true;
  }

  /// If the shapes meet on a feature at about its axis's separation s, the true separation lies
  /// between s and max(s, 0). So a shallow contact needs no search. Nor does a deep one, if a point
  /// of one shape is about that far inside the other.
  bool cached_feature_holds(CachedFeature cached) {
    if (cached.kind == CachedFeature::Edges) {
      if (cached.index >= a_.edge_count || cached.edge_of_b >= b_.edge_count) return false;
      const EdgeForm<Real> edge_a = edge_form(a_, cached.index);
      const EdgeForm<Real> edge_b = to_outer(b_in_a_, edge_form(b_, cached.edge_of_b));
      const Real separation = edge_separations(a_.edge_lanes[cached.index / 4],
                                               broadcast_edge(edge_b))[cached.index % 4];
      if (separation > contact_margin_m || separation <= -unreachable) return false;
      if (separation < -linear_slop_m) {
        const Real t =
            segment_approach(edge_a.tail, edge_a.direction, edge_b.tail, edge_b.direction).t;
        if (height_over(a_, edge_b.tail + t * edge_b.direction) > separation + linear_slop_m)
          return false;
      }
      return touch_edges({cached.index, cached.edge_of_b, separation}, edge_a, edge_b,
                         edge_axis(edge_a, edge_b.direction));
    }
    const PairSide side = cached.kind == CachedFeature::FaceOfA ? side_a() : side_b();
    if (cached.index >= side.own.face_count) return false;
    const FaceAxis axis = measure_face(side, cached.index);
    return axis.separation <= contact_margin_m &&
           (axis.separation >= -linear_slop_m || face_is_proven(side, axis, linear_slop_m)) &&
           touch_face(side, axis);
  }

  /// For shapes that are nearest at a corner, which no axis describes. Keeps the patch already in
  /// the manifold if that is about as near. Returns the distance.
  Real touch_nearest_edges(const EdgeList& list_a, const EdgeList& list_b, Vec3 axis) {
    const EdgeAxis nearest = nearest_edge_pair({a_, list_a, b_, list_b, b_in_a_});
    const EdgeForm<Real> edge_a = edge_form(a_, nearest.edge_a);
    const EdgeForm<Real> edge_b = to_outer(b_in_a_, edge_form(b_, nearest.edge_b));
    const auto approach =
        segment_approach(edge_a.tail, edge_a.direction, edge_b.tail, edge_b.direction);
    const Real distance = length(approach.gap);
    if (manifold_.point_count > 0 && deepest() <= distance + patch_error_m) return 0;
    const Vec3 normal = distance > axis_tie_m / 4 ? (1 / distance) * approach.gap : axis;
    cache_.axis = normal;
    const CachedFeature feature{CachedFeature::Edges, nearest.edge_a, nearest.edge_b};
    cache_.feature = feature.pack();
    touch_once(normal,
               point_from_b(edge_b.tail + approach.t * edge_b.direction, normal, distance,
                            feature.point_feature()),
               manifold_);
    return distance;
  }

  /// Returns more than the margin, and a lower bound on the distance, if nothing touches.
  Real search(CachedFeature cached) {
    const FaceAxis face_a = best_face_axis(side_a());
    cache_.axis = a_.faces[face_a.face].normal;
    if (face_a.separation > contact_margin_m) return face_a.separation;
    if (face_is_proven(side_a(), face_a, axis_tie_m / 4) && touch_face(side_a(), face_a)) return 0;
    const FaceAxis face_b = best_face_axis(side_b());
    const bool b_is_best = face_b.separation > face_a.separation;
    const Real best_face = max(face_a.separation, face_b.separation);
    if (b_is_best) cache_.axis = -(b_in_a_.rotation * b_.faces[face_b.face].normal);
    if (best_face > contact_margin_m) return best_face;

    // The last side keeps the patch if it is about as good.
    const Real favour = cached.kind == CachedFeature::FaceOfB ? -axis_tie_m : axis_tie_m;
    const bool on_b = face_b.separation > face_a.separation + favour;
    const auto touch_side = [&](bool b) {
      touch_face(b ? side_b() : side_a(), b ? face_b : face_a);
    };

    if (on_b && face_is_proven(side_b(), face_b, axis_tie_m / 4) && touch_face(side_b(), face_b))
      return 0;

    EdgeList list_a, list_b;
    const Real floor = min(best_face, 0) - no_direction_m;
    list_facing_edges(side_a(), face_a.vertex, floor, list_a);
    list_facing_edges(side_b(), face_b.vertex, floor, list_b);
    const EdgeAxis edges = most_separated_edge_pair({a_, list_a, b_, list_b, b_in_a_});
    const Real best = max(best_face, edges.separation);
    const auto touch_best_edges = [&] {
      const EdgeForm<Real> edge_a = edge_form(a_, edges.edge_a);
      const EdgeForm<Real> edge_b = to_outer(b_in_a_, edge_form(b_, edges.edge_b));
      cache_.axis = edge_axis(edge_a, edge_b.direction);
      return best > contact_margin_m || touch_edges(edges, edge_a, edge_b, cache_.axis);
    };

    const bool edges_lead = edges.separation > best_face + axis_tie_m || best > contact_margin_m;
    if (edges_lead && touch_best_edges()) return best;
    touch_side(on_b);
    if (deepest() <= best + patch_error_m && deepest() >= best - 2 * patch_error_m) return best;
    if (on_b != b_is_best) {
      touch_side(b_is_best);
      if (deepest() <= best + patch_error_m && deepest() >= best - 2 * patch_error_m) return best;
    }
    if (!edges_lead && edges.separation >= best - patch_error_m && touch_best_edges()) return best;
    if (best < -axis_tie_m) return touch_deepest_vertex(b_is_best, face_a, face_b);
    if (deepest() < best - 2 * patch_error_m) manifold_.point_count = 0;
    return touch_nearest_edges(list_a, list_b, cache_.axis);
  }

  /// Shapes that overlap always touch, even if the best feature is one of several in a plane and
  /// the overlap lies over another.
  Real touch_deepest_vertex(bool on_b, const FaceAxis& face_a, const FaceAxis& face_b) {
    if (deepest() < 0) return 0;
    const Vec3 normal =
        on_b ? -(b_in_a_.rotation * b_.faces[face_b.face].normal) : a_.faces[face_a.face].normal;
    touch_once(normal,
               on_b ? point_from_a(a_.vertices[face_b.vertex], normal, face_b.separation, 0)
                    : point_from_b(to_outer(b_in_a_, b_.vertices[face_a.vertex]), normal,
                                   face_a.separation, 0),
               manifold_);
    return 0;
  }

  const Polytope& a_;
  const Polytope& b_;
  const MatrixPose& b_in_a_;
  const MatrixPose a_in_b_;
  CollisionCache& cache_;
  Manifold& manifold_;
};

}  // namespace

Real collide_polytopes(const Collider& a, const Collider& b, const MatrixPose& b_in_a,
                       CollisionCache& cache, Manifold& manifold) {
  BoxPolytope room_a, room_b;
  const Polytope shape_a = view_polytope(a, room_a), shape_b = view_polytope(b, room_b);
  return PolytopePair(shape_a, shape_b, b_in_a, cache, manifold).collide();
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
