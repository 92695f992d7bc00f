// A hull or box against one triangle of a mesh. The work is done in the shape's frame.
#include "collision/contacts/clip_polygon.hpp"
#include "collision/contacts/triangle_approach.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

class TrianglePolytopePair {
 public:
  TrianglePolytopePair(const MeshView& view, const ApproachedTriangle& triangle,
                       const Polytope& shape, const Mat3& turn, bool creased,
                       TrianglePatches& patches)
      : view_(view),
        approach_(triangle),
        triangle_(triangle.in_mesh),
        local_(triangle.in_shape),
        shape_(shape),
        turn_(turn),
        patches_(patches),
        creased_(creased) {}

  void collide() {
    const IndexedValue lowest = approach_.lowest;
    const int incident = approach_.incident;
    clip_to_triangle(incident);
    const Real deepest = least_separation(face_points());
    const bool face_is_met = deepest <= lowest.value + axis_tie_m;
    const bool lies_flat = -dot(shape_.faces[incident].normal, local_.normal) >= same_face_cosine;

    if (deepest >= -contact_margin_m) {
      const bool face_holds = face_is_met || (lies_flat && face_count_ > 0);
      if (face_holds && deepest >= -linear_slop_m) return add_face_patch();
      if (view_.convex_edges(triangle_) == 0) {
        if (face_holds) return add_face_patch();
        if (lowest.value >= -contact_margin_m) return add_corners_over_face(0);
      }
    }
    search(lowest.value, deepest, incident);
  }

 private:
  struct RimAxis {
    Real separation;
    /// A face of the shape, or else an edge of it with `mesh_edge`.
    int index;
    int mesh_edge = -1;
  };

  std::span<ManifoldPoint> face_points() { return {face_points_.data(), face_count_}; }

  void clip_to_triangle(int incident) {
    const HullFace& face = shape_.faces[incident];
    face_count_ = with_polygon(face.count, [&](auto& polygon) REPRISE_EACH_LANE {
      set_to_face(polygon, shape_, face);
      for (int edge = 0; edge < 3; ++edge) {
        polygon.cut(edge, [&](auto p) REPRISE_EACH_LANE {
          const auto tail = alike(p, local_.corners[edge]);
          const auto head = alike(p, local_.corners[edge == 2 ? 0 : edge + 1]);
          return dot(p - tail, cross(head - tail, alike(p, local_.front)));
        });
      }
      const auto point_at = [&](auto p) REPRISE_EACH_LANE {
        return corner_point(alike(p, turn_) * p, triangle_.normal,
                            dot(alike(p, local_.normal), p - alike(p, local_.corners[0])));
      };
      return polygon.touch(point_at, triangle_.face_feature(), face_points_.data(),
                           face_corners_.data());
    });
  }

  /// Whether one of the face's points is a vertex of the shape.
  bool is_vertex(std::size_t point) const {
    const std::uint32_t id = face_points_[point].feature ^ triangle_.face_feature();
    return id < first_clip_id && face_corners_[point] == shape_.vertices[id];
  }

  Manifold face_patch() {
    Manifold patch;
    patch.normal = triangle_.normal;
    choose_points(face_points(), patch);
    return patch;
  }

  void add_face_patch() {
    if (face_count_ == 0) return;
    if (!patches_.of_thin_shape()) return add_unless_buried(face_patch());
    // All go on to the merge, which knows better which of them bear load.
    constexpr std::size_t most = max_manifold_points;
    for (std::size_t first = 0; first < face_count_; first += most) {
      Manifold patch;
      patch.normal = triangle_.normal;
      choose_points(face_points().subspan(first, min(most, face_count_ - first)), patch);
      add_unless_buried(patch);
    }
  }

  /// Whether a contact on the rim would push the shape on under the surface. That is the shortest
  /// way out of one triangle for a thin shape that has run into the far side of a hollow.
  bool leads_under_surface(Vec3 point, Vec3 normal) const {
    if (!patches_.of_thin_shape() || dot(normal, triangle_.normal) >= 0) return false;
    const Real4 beyond = EdgePlanes(triangle_).beyond(point);
    for (int edge = 0; edge < 3; ++edge) {
      if (beyond[edge] > -axis_tie_m && !view_.is_convex(triangle_, edge)) return true;
    }
    return false;
  }

  /// Whether the part of the shape that is behind the triangle's plane has gone through the mesh.
  /// It may only reach past a corner of a wall, whose far face it then sees as the side of a
  /// hollow.
  bool is_sunk() {
    const ManifoldPoint* deepest = nullptr;
    for (const ManifoldPoint& point : face_points()) {
      if (point.separation < (deepest != nullptr ? deepest->separation : 0)) deepest = &point;
    }
    if (deepest == nullptr)
      return view_.cuts_off(turn_ * shape_.vertices[furthest_vertex(shape_, -local_.normal).index]);
    return deepest->separation >= -contact_margin_m ||
           view_.cuts_off(deepest->position + (deepest->separation / 2) * triangle_.normal);
  }

  void add_unless_buried(Manifold patch) {
    if (creased_) {
      Vec3 sum{};
      for (const ManifoldPoint& point : points_of(patch)) {
        sum += point.position - (point.separation / 2) * patch.normal;
      }
      if (view_.is_buried(triangle_, sum / static_cast<Real>(patch.point_count))) {
        // How deep the shape is along a buried normal says nothing of how deep it really is.
        return patches_.add_ghost(triangle_, patch,
                                  max(least_separation(points_of(patch)), -patch_error_m));
      }
    }
    patches_.add(triangle_, patch);
  }

  /// When the face is not where the shapes meet, only the shape's own corners can come to touch it.
  /// One that is much deeper than the triangle is overlapped has passed behind it.
  void add_corners_over_face(Real separation) {
    const Real floor = min(separation, 0) - contact_margin_m;
    std::size_t count = 0;
    for (std::size_t i = 0; i < face_count_; ++i) {
      if (face_points_[i].separation >= floor && is_vertex(i)) {
        face_points_[count++] = face_points_[i];
      }
    }
    face_count_ = count;
    add_face_patch();
  }

  RimAxis best_shape_face() const {
    const auto a = broadcast<Real4>(local_.corners[0]), b = broadcast<Real4>(local_.corners[1]);
    const auto c = broadcast<Real4>(local_.corners[2]);
    const IndexedValue face = greatest_of(shape_.face_count, [&](int i) {
      return min(min(face_heights(shape_, i, a), face_heights(shape_, i, b)),
                 face_heights(shape_, i, c));
    });
    return {face.value, face.index};
  }

  RimAxis best_edges() const {
    RimAxis best{-unreachable, 0, 0};
    for (int edge = 0; edge < 3; ++edge) {
      const IndexedValue found =
          edge == approach_.beside_edge ? approach_.beside : best_with_rim(shape_, local_, edge);
      if (found.value > best.separation) best = {found.value, found.index, edge};
    }
    return best;
  }

  /// The triangle clipped to a face of the shape, with the normal out of the shape.
  void clip_to_shape(int face, Manifold& patch) const {
    const auto set = [&](auto& polygon) REPRISE_EACH_LANE {
      polygon.set(
          3, [](int i) { return std::uint32_t(i); },
          [&](int i) -> const Vec3& { return local_.corners[i]; });
    };
    clip_to_face(shape_, face, 3, set, triangle_.rim_feature(), patch);
  }

  /// A contact on the triangle's rim, with normals out of the shape.
  struct RimContact {
    Manifold patch;
    /// Where it is on the triangle, and along which axis, before any rounding to a face.
    Vec3 point, axis;
  };

  bool touch_shape_face(const RimAxis& axis, RimContact& contact) const {
    clip_to_shape(axis.index, contact.patch);
    contact.axis = contact.patch.normal;
    const Real deepest = least_separation(points_of(contact.patch));
    if (deepest > axis.separation + patch_error_m) return false;
    Vec3 sum{};
    Real count = 0;
    for (const ManifoldPoint& point : points_of(contact.patch)) {
      if (point.separation > deepest + axis_tie_m / 4) continue;
      sum += point.position + (point.separation / 2) * contact.axis;
      count += 1;
    }
    contact.point = nearest_summit(sum / count, -contact.axis);
    return true;
  }

  /// Clipping may leave a point just inside the triangle. This finds the edge or corner, furthest
  /// along `normal`, that it stands for.
  Vec3 nearest_summit(Vec3 point, Vec3 normal) const {
    const auto height = [&](int corner) { return dot(normal, local_.corners[corner % 3]); };
    int lowest = height(1) < height(0) ? 1 : 0;
    lowest = height(2) < height(lowest) ? 2 : lowest;
    const int edge = (lowest + 1) % 3;
    const Vec3 top = local_.corners[height(edge) >= height(edge + 1) ? edge : (edge + 1) % 3];
    if (length_squared(top - point) <= contact_margin_m * contact_margin_m &&
        dot(normal, top - point) > no_direction_m)
      return top;
    const Vec3 tail = local_.corners[edge], along = local_.edge(edge);
    return tail + segment_approach(tail, along, point, Vec3{}).s * along;
  }

  bool touch_shape_edge(const RimAxis& axis, RimContact& contact) const {
    const EdgeForm<Real> own = edge_form(shape_, axis.index),
                         rim = rim_form(local_, axis.mesh_edge);
    const auto approach = segment_approach(own.tail, own.direction, rim.tail, rim.direction);
    contact.axis = edge_axis(own, rim.direction);
    contact.point = rim.tail + approach.t * rim.direction;
    const Vec3 aside = approach.gap - axis.separation * contact.axis;
    if (length_squared(aside) > patch_error_m * patch_error_m) return false;

    const IndexedValue face = face_at_edge(shape_, axis.index, contact.axis);
    if (face.value >= same_face_cosine) {
      clip_to_shape(face.index, contact.patch);
      if (abs(least_separation(points_of(contact.patch)) - axis.separation) <= axis_tie_m) {
        return true;
      }
    }

    const std::uint32_t id = 4 + static_cast<std::uint32_t>(axis.mesh_edge);
    touch_once(
        contact.axis,
        point_from_b(contact.point, contact.axis, axis.separation, triangle_.rim_feature() | id),
        contact.patch);
    return true;
  }

  /// The separating axis test, for when the face alone cannot be trusted.
  void search(Real face_separation, Real face_deepest, int incident) {
    const RimAxis shape_face = best_shape_face();
    if (shape_face.separation > contact_margin_m) return;
    const RimAxis edges = best_edges();
    const Real best = max(max(face_separation, shape_face.separation), edges.separation);
    if (best > contact_margin_m) return;
    const auto face_is_true = [&](Real deepest) { return abs(deepest - best) <= patch_error_m; };
    if (face_separation >= best - patch_error_m && face_is_true(face_deepest)) {
      return add_face_patch();
    }

    RimContact rim;
    const bool edges_lead = edges.separation > shape_face.separation + axis_tie_m;
    const auto by_edge = [&] {
      return edges.separation >= best - patch_error_m && touch_shape_edge(edges, rim);
    };
    const auto by_face = [&] {
      return shape_face.separation >= best - patch_error_m && touch_shape_face(shape_face, rim);
    };
    if (!(edges_lead ? by_edge() || by_face() : by_face() || by_edge())) {
      return add_corners_over_face(best);
    }

    const Vec3 normal = -(turn_ * rim.axis);
    rim.patch.normal = -(turn_ * rim.patch.normal);
    for (ManifoldPoint& point : points_of(rim.patch)) point.position = turn_ * point.position;
    if (dot(normal, triangle_.normal) >= same_face_cosine) {
      const int face =
          edges_lead ? face_at_edge(shape_, edges.index, rim.axis).index : shape_face.index;
      if (face != incident) clip_to_triangle(face);
      if (face_is_true(least_separation(face_points()))) return add_face_patch();
      rim.patch.normal = triangle_.normal;
      return add_unless_buried(rim.patch);
    }
    if (leads_under_surface(turn_ * rim.point, normal) && is_sunk()) return add_face_patch();
    if (!view_.is_ghost(triangle_, turn_ * rim.point, normal))
      return patches_.add(triangle_, rim.patch);

    if (best < 0) {
      // If this ghost is used after all, the face's normal leads out of a floor, whereas the edge's
      // would lead along it.
      Manifold patch = face_deepest < 0 ? face_patch() : rim.patch;
      for (ManifoldPoint& point : points_of(patch)) {
        point.separation = max(point.separation, best - contact_margin_m);
      }
      patches_.add_ghost(triangle_, patch, best);
    }
    add_corners_over_face(best);
  }

  const MeshView& view_;
  const ApproachedTriangle& approach_;
  const MeshTriangle &triangle_, &local_;
  const Polytope& shape_;
  const Mat3& turn_;
  TrianglePatches& patches_;
  const bool creased_;

  /// A face of the shape clipped to the triangle: the corners near it, in the mesh's axes.
  std::array<ManifoldPoint, max_polytope_vertices + 3> face_points_;
  /// The same corners in the shape's axes.
  std::array<Vec3, max_polytope_vertices + 3> face_corners_;
  std::size_t face_count_ = 0;
};

}  // namespace

void collide_triangle(const MeshView& view, const ApproachedTriangle& triangle,
                      const Polytope& shape, const Mat3& turn, bool creased,
                      TrianglePatches& patches) {
  TrianglePolytopePair(view, triangle, shape, turn, creased, patches).collide();
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
