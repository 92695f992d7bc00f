// A round cylinder against a hull or a box, by the separating axis test.
#include "collision/cylinder_contact.hpp"
#include "collision/cylinder_patch.hpp"

namespace reprise {
namespace {

class PolytopeCylinderPair {
 public:
  PolytopeCylinderPair(const Polytope& shape, const PlacedCylinder& cylinder)
      : shape_(shape), cylinder_(cylinder) {
    for (int i = 0; i < shape.face_count; ++i) {
      const double separation = cylinder.bottom(face_normal(i)) - shape.faces[i].offset;
      if (separation <= best_.separation) continue;
      best_.separation = separation;
      face_ = i;
    }
    const Position normal = normalize(face_normal(face_));
    const Position lowest = cylinder.centre - cylinder.radius * cylinder.spoke_toward(normal) -
                            cylinder.half_height * cylinder.axis_toward(normal);
    best_ = {normal, best_.separation, {lowest - best_.separation * normal}, true};
  }

  Real collide(Manifold& manifold) {
    const CylinderAxis face = best_;
    if (is_apart()) return Real(best_.separation);
    CylinderPatch on_face(cylinder_, face.normal, feature_of(face_));
    add_face(face_, on_face);
    const bool face_is_met = on_face.reaches(face.separation);
    // No other axis can gain more than a tie on a face that is met and hardly overlapped.
    if (!face_is_met || face.separation < -cylinder_.tie()) search();
    if (is_apart()) return Real(best_.separation);
    if (face_is_met && face.separation >= best_.separation - cylinder_.tie()) {
      on_face.fill(manifold);
      return 0;
    }
    const Vec3 direction = convert<Real>(best_.normal);
    const int incident =
        face_at_vertex(shape_, furthest_vertex(shape_, direction).index, direction);
    CylinderPatch patch(cylinder_, best_.normal, feature_of(incident));
    add_face(incident, patch);
    patch.add_meeting(best_);
    patch.fill(manifold);
    return 0;
  }

 private:
  /// A face has up to twice 128 ids after the first 128.
  static std::uint32_t feature_of(int face) { return static_cast<std::uint32_t>(face) << 9U; }

  bool is_apart() const { return Real(best_.separation) > contact_margin_m; }
  Position vertex(int index) const { return convert<double>(shape_.vertices[index]); }
  Position face_normal(int face) const { return convert<double>(shape_.faces[face].normal); }

  void add_face(int index, CylinderPatch& patch) const {
    const HullFace& face = shape_.faces[index];
    std::array<Position, max_polytope_vertices> corners;
    for (int i = 0; i < face.count; ++i) corners[i] = vertex(shape_.face_vertices[face.first + i]);
    patch.add_polygon({corners.data(), face.count}, normalize(face_normal(index)));
  }

  /// In double, since a float cannot tell which end of a long edge is the higher.
  Position highest_vertex(Position normal) const {
    Position highest = vertex(0);
    for (int i = 1; i < shape_.vertex_count; ++i) {
      if (dot(vertex(i) - highest, normal) > 0) highest = vertex(i);
    }
    return highest;
  }

  void try_axis(Position normal, const LineSegment& summit) {
    const double bottom = cylinder_.bottom(normal);
    if (bottom - dot(normal, summit.start) <= best_.separation) return;
    best_.keep_better({normal, bottom - dot(normal, highest_vertex(normal)), summit});
  }

  void try_edge(const HullEdge& edge) {
    const LineSegment line{vertex(edge.tail), vertex(edge.head) - vertex(edge.tail)};
    const Position left = face_normal(edge.left), right = face_normal(edge.right);
    // Along any better axis the centre is outside the shape, and so in front of one of the faces.
    const Position offset = cylinder_.centre - line.start;
    if (best_.separation > -min(cylinder_.radius, cylinder_.half_height) &&
        max(dot(left, offset), dot(right, offset)) < 0) {
      return;
    }
    const Position into_left = cross(left, line.direction);
    const Position into_right = cross(line.direction, right);
    for_each_normal_from_edge(cylinder_, line, [&](Position normal) {
      if (dot(normal, into_left) <= 0 && dot(normal, into_right) <= 0) try_axis(normal, line);
    });
  }

  /// Of the vertices outside the cylinder, only the nearest can give the best axis.
  void try_vertices() {
    int nearest = 0;
    double least = unreachable;
    for (int i = 0; i < shape_.vertex_count; ++i) {
      const double distance = cylinder_.distance_to(vertex(i));
      if (distance < 0) try_axis(normal_from_point(cylinder_, vertex(i)), {vertex(i)});
      if (distance >= least) continue;
      least = distance;
      nearest = i;
    }
    if (least >= 0) try_axis(normal_from_point(cylinder_, vertex(nearest)), {vertex(nearest)});
  }

  void search() {
    for (const Position normal : {cylinder_.axis, -cylinder_.axis}) {
      const Position top = highest_vertex(normal);
      best_.keep_better({normal, cylinder_.bottom(normal) - dot(normal, top), {top}, true});
    }
    for (int i = 0; i < shape_.edge_count && !is_apart(); ++i) try_edge(shape_.edges[i]);
    if (!is_apart()) try_vertices();
  }

  const Polytope& shape_;
  const PlacedCylinder& cylinder_;
  CylinderAxis best_;
  /// The face that separates most.
  int face_ = 0;
};

}  // namespace

Real collide_polytope_cylinder(const Polytope& shape, const PlacedCylinder& cylinder,
                               Manifold& manifold) {
  return PolytopeCylinderPair(shape, cylinder).collide(manifold);
}

}  // namespace reprise
