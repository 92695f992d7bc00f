// A mesh as one convex shape sees it, and the removal of ghost collisions at its internal edges.
//
// A triangle alone has edges and corners that the surface does not. A contact is a ghost if the
// surface, where it is touched, rises along the contact's normal, because the shape would have met
// that part first. The adjacent triangles (Mesh::wings) decide most cases. A search around the
// point decides the rest, which covers fans, T-junctions and parts that pass through each other.
#pragma once

#include <optional>

#include "collision/polytope.hpp"
#include "geometry/mesh.hpp"

namespace reprise {

/// A triangle in the mesh's axes, measured from the convex shape's origin so that it is precise
/// however far out that is.
struct MeshTriangle {
  std::uint32_t index;
  std::array<Vec3, 3> corners;
  /// The mesh's normal, about which the corners run counter-clockwise.
  Vec3 front;
  /// `front` or its opposite: toward the shape's centre.
  Vec3 normal;

  REPRISE_INLINE Vec3 edge(int i) const { return corners[i == 2 ? 0 : i + 1] - corners[i]; }
  /// The outward normal of an edge, in the triangle's plane and as long as the edge.
  REPRISE_INLINE Vec3 outward(int i) const { return cross(edge(i), front); }
  /// The feature of a point on the face. It leaves the low 8 bits for the point's id.
  REPRISE_INLINE std::uint32_t face_feature() const { return index << 9U; }
  /// The feature of a point on an edge or a corner.
  REPRISE_INLINE std::uint32_t rim_feature() const { return index << 9U | 256U; }
};

/// The unit normal of a triangle's edge that points out of the triangle, in its plane.
template <class L>
REPRISE_INLINE Vector3<L> unit_outward(Vector3<L> edge, Vector3<L> front) {
  const Vector3<L> square = cross(edge, front);
  return (L(1) / sqrt(max(length_squared(square), L(1 / unreachable)))) * square;
}

/// The planes through a triangle's edges, square to it. The fourth lane repeats the first.
struct EdgePlanes {
  Vector3<Real4> corners, edges, outward;

  REPRISE_INLINE explicit EdgePlanes(const MeshTriangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    corners = four_vectors(a, b, c, a);
    edges = four_vectors(b, c, a, b) - corners;
    outward = unit_outward(edges, broadcast<Real4>(triangle.front));
  }

  /// How far a point is outside each.
  REPRISE_INLINE Real4 beyond(Vec3 point) const {
    return dot(outward, broadcast<Real4>(point) - corners);
  }
};

class MeshView {
 public:
  /// `origin` is the shape's, in the mesh's frame, and `centre` is measured from it.
  REPRISE_INLINE MeshView(const Mesh& mesh, Vec3 origin, Vec3 centre)
      : mesh_(mesh), origin_(origin), centre_(centre) {}

  REPRISE_INLINE const Mesh& mesh() const { return mesh_; }
  REPRISE_INLINE Vec3 origin() const { return origin_; }
  REPRISE_INLINE Vec3 centre() const { return centre_; }

  REPRISE_INLINE MeshTriangle triangle(std::uint32_t index) const {
    const TriangleIndices& indices = mesh_.triangles[index];
    const Vec3 first = vertex(indices[0]), front = mesh_.normals[index];
    return {index,
            {first, vertex(indices[1]), vertex(indices[2])},
            front,
            dot(front, centre_ - first) >= 0 ? front : -front};
  }

  /// The vector from the start of an edge to the opposite vertex of the one triangle beyond it.
  REPRISE_INLINE std::optional<Vec3> wing(const MeshTriangle& triangle, int edge) const {
    const Index far = mesh_.wings[triangle.index][edge];
    if (far == no_index) return std::nullopt;
    return vertex(far) - triangle.corners[edge];
  }

  /// Whether the surface ends at an edge, falls away beyond it, or folds back flat as it does where
  /// a triangle is given twice.
  REPRISE_INLINE bool is_convex(const MeshTriangle& triangle, int edge) const {
    const std::optional<Vec3> beyond = wing(triangle, edge);
    if (!beyond) return true;
    const Real height = dot(triangle.normal, *beyond);
    return height < -no_direction_m ||
           (height < axis_tie_m && dot(triangle.outward(edge), *beyond) < 0);
  }

  /// A bit for each edge that `is_convex`, found without a branch.
  REPRISE_INLINE unsigned convex_edges(const MeshTriangle& triangle) const {
    const TriangleIndices& far = mesh_.wings[triangle.index];
    const auto wing_at = [&](int edge) -> const Vec3& {
      return mesh_.vertices[far[edge] == no_index ? 0 : far[edge]];
    };
    const auto& [a, b, c] = triangle.corners;
    const Vector3<Real4> corners = four_vectors(a, b, c, a);
    const Vector3<Real4> beyond = four_vectors(wing_at(0), wing_at(1), wing_at(2), wing_at(0)) -
                                  broadcast<Real4>(origin_) - corners;
    const Real4 height = dot(broadcast<Real4>(triangle.normal), beyond);
    const Vector3<Real4> outward =
        cross(four_vectors(b, c, a, b) - corners, broadcast<Real4>(triangle.front));
    const unsigned ends = unsigned{far[0] == no_index} | unsigned{far[1] == no_index} << 1U |
                          unsigned{far[2] == no_index} << 2U;
    return ends | (7U & bits(height < Real4(-no_direction_m) ||
                             (height < Real4(axis_tie_m) && dot(outward, beyond) < Real4(0))));
  }

  /// Whether a contact at `point` of the triangle's boundary is a ghost. Its normal is not the
  /// triangle's.
  bool is_ghost(const MeshTriangle& triangle, Vec3 point, Vec3 normal) const;

  /// For a contact at `point` of the triangle's face: whether the triangle lies under a surface
  /// that the shape is on, as does the riser of a step that it is sliding off, or a wall below the
  /// floor.
  bool is_buried(const MeshTriangle& triangle, Vec3 point) const;

  /// Whether the mesh passes between the shape's centre and one of its points.
  bool cuts_off(Vec3 point) const;

 private:
  REPRISE_INLINE Vec3 vertex(Index index) const { return mesh_.vertices[index] - origin_; }

  template <class Accept>
  bool is_covered(const MeshTriangle& triangle, Vec3 point, Accept accept) const;

  const Mesh& mesh_;
  Vec3 origin_, centre_;
};

}  // namespace reprise
