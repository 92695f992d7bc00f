// A mesh as one convex shape sees it, and which of a triangle's contacts are real.
//
// A triangle alone has edges and corners that the surface does not. A contact is such a ghost if
// the surface, where it is touched, rises along the contact's normal: the shape would have met that
// part first. Wings decide most cases. A search around the point decides the rest, which covers
// fans, T-junctions and parts that pass through each other.
#pragma once

#include <optional>

#include "collision/polytope.hpp"
#include "geometry/mesh.hpp"

namespace reprise {

/// A triangle in the mesh's axes, measured from the convex shape's origin so that it is precise
/// however far out that is.
struct Facet {
  std::uint32_t triangle;
  std::array<Vec3, 3> corners;
  /// The mesh's normal, about which the corners run counter-clockwise.
  Vec3 front;
  /// `front` or its opposite: toward the shape's centre.
  Vec3 normal;

  REPRISE_INLINE Vec3 edge(int i) const { return corners[i == 2 ? 0 : i + 1] - corners[i]; }
  /// In the plane, away from the triangle, and as long as the edge.
  REPRISE_INLINE Vec3 outward(int i) const { return cross(edge(i), front); }
  /// Of a point on the face. Leaves the low 8 bits for its name.
  REPRISE_INLINE std::uint32_t face_feature() const { return triangle << 9U; }
  /// Of a point on an edge or corner.
  REPRISE_INLINE std::uint32_t rim_feature() const { return triangle << 9U | 256U; }
};

/// The planes through a facet's edges, square to it. The fourth lane repeats the first.
struct FacetSides {
  Vector3<Real4> corners, outward;

  REPRISE_INLINE explicit FacetSides(const Facet& facet) {
    const auto& [a, b, c] = facet.corners;
    corners = four_vectors(a, b, c, a);
    const Vector3<Real4> square =
        cross(four_vectors(b, c, a, b) - corners, broadcast<Real4>(facet.front));
    outward = (Real4(1) / sqrt(max(length_squared(square), Real4(1 / unreachable)))) * square;
  }

  /// How far a point is outside each.
  REPRISE_INLINE Real4 beyond(Vec3 point) const {
    return dot(outward, broadcast<Real4>(point) - corners);
  }
};

class FacetView {
 public:
  /// `origin` is the shape's, in the mesh's frame, and `centre` is measured from it.
  FacetView(const Mesh& mesh, Vec3 origin, Vec3 centre)
      : mesh_(mesh), origin_(origin), centre_(centre) {}

  REPRISE_INLINE Facet facet(std::uint32_t triangle) const {
    const TriangleIndices& indices = mesh_.triangles[triangle];
    const Vec3 first = vertex(indices[0]), front = mesh_.normals[triangle];
    return {triangle,
            {first, vertex(indices[1]), vertex(indices[2])},
            front,
            dot(front, centre_ - first) >= 0 ? front : -front};
  }

  /// From the start of an edge to the far corner of the one triangle beyond it.
  REPRISE_INLINE std::optional<Vec3> wing(const Facet& facet, int edge) const {
    const Index far = mesh_.wings[facet.triangle][edge];
    if (far == no_index) return std::nullopt;
    return vertex(far) - facet.corners[edge];
  }

  /// Whether the surface ends at an edge, falls away beyond it, or folds back flat as it does where
  /// a triangle is given twice.
  REPRISE_INLINE bool is_convex(const Facet& facet, int edge) const {
    const std::optional<Vec3> beyond = wing(facet, edge);
    if (!beyond) return true;
    const Real height = dot(facet.normal, *beyond);
    return height < -no_direction_m ||
           (height < axis_tie_m && dot(facet.outward(edge), *beyond) < 0);
  }

  /// For a contact at `point` of the facet's rim, whose normal is not the facet's.
  bool is_ghost(const Facet& facet, Vec3 point, Vec3 normal) const;

  /// For a contact at `point` of the facet's face: whether the facet lies under a surface that the
  /// shape is on, as does the riser of a step that it is sliding off, or a wall below the floor.
  bool is_buried(const Facet& facet, Vec3 point) const;

 private:
  REPRISE_INLINE Vec3 vertex(Index index) const { return mesh_.vertices[index] - origin_; }

  template <class Accept>
  bool is_covered(const Facet& facet, Vec3 point, Accept accept) const;

  const Mesh& mesh_;
  Vec3 origin_, centre_;
};

}  // namespace reprise
