// A round cylinder against one triangle of a mesh.
#include "collision/cylinder_contact.hpp"
#include "collision/cylinder_patch.hpp"

namespace reprise {
namespace {

/// A normal within 0.6 degrees of the face's may be a ghost that is too slight to be found as one,
/// so the face's is taken for it.
constexpr double level_with_face_cosine = 0.99995;

class TriangleCylinderPair {
 public:
  TriangleCylinderPair(const MeshView& view, const MeshTriangle& triangle,
                       const PlacedCylinder& cylinder, bool creased, TrianglePatches& patches)
      : view_(view),
        triangle_(triangle),
        cylinder_(cylinder),
        patches_(patches),
        corners_{convert<double>(triangle.corners[0]), convert<double>(triangle.corners[1]),
                 convert<double>(triangle.corners[2])},
        front_(exact_front()),
        up_(triangle.normal == triangle.front ? front_ : -front_),
        creased_(creased) {}

  Real collide() {
    const double height = cylinder_.bottom(up_) - dot(up_, corners_[0]), tie = cylinder_.tie();
    if (Real(height) > contact_margin_m) return Real(height);
    CylinderPatch face(cylinder_, up_, triangle_.face_feature());
    face.add_polygon(corners_, front_);
    const bool face_is_met = face.reaches(height);
    const bool has_rim = view_.is_convex(triangle_, 0) || view_.is_convex(triangle_, 1) ||
                         view_.is_convex(triangle_, 2);
    if (has_rim ? face_is_met && height >= -tie : height >= -contact_margin_m) {
      add_face(face);
      return 0;
    }

    const CylinderAxis rim = best_rim_axis();
    const double best = max(rim.separation, height);
    if (Real(best) > contact_margin_m) return Real(best);
    if (height >= rim.separation - (face_is_met ? tie : 0)) {
      add_face(face);
    } else {
      collide_rim(rim, face);
    }
    return 0;
  }

 private:
  /// The mesh's normal is a float, which would misplace the far end of a large triangle.
  Position exact_front() const {
    const Position area = cross(corners_[1] - corners_[0], corners_[2] - corners_[0]);
    const Position given = convert<double>(triangle_.front);
    // Rounding may have changed a triangle that is tiny and far from the cylinder.
    const bool agrees = dot(area, given) > level_with_face_cosine * length(area);
    return normalize(agrees ? area : given);
  }

  Position highest_corner(Position normal) const {
    Position highest = corners_[0];
    for (const Position corner : corners_) {
      if (dot(corner - highest, normal) > 0) highest = corner;
    }
    return highest;
  }

  /// The best axis but the face's.
  CylinderAxis best_rim_axis() const {
    CylinderAxis best;
    const auto separation_along = [&](Position normal) {
      return cylinder_.bottom(normal) - dot(normal, highest_corner(normal));
    };
    for (const Position normal : {cylinder_.axis, -cylinder_.axis}) {
      best.keep_better({normal, separation_along(normal), {highest_corner(normal)}, true});
    }
    for (std::size_t i = 0; i < 3 && best.separation <= contact_margin_m; ++i) {
      const LineSegment edge{corners_[i], corners_[(i + 1) % 3] - corners_[i]};
      if (edge.direction == Position{}) continue;
      const Position outward = cross(edge.direction, front_);
      for_each_normal_from_edge(cylinder_, edge, [&](Position normal) {
        if (dot(normal, outward) >= 0) best.keep_better({normal, separation_along(normal), edge});
      });
    }
    for (const Position corner : corners_) {
      const Position normal = normal_from_point(cylinder_, corner);
      best.keep_better({normal, separation_along(normal), {corner}});
    }
    return best;
  }

  void add_face(const CylinderPatch& face) {
    Manifold patch;
    face.fill(patch);
    if (creased_ && patch.point_count > 0) {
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

  /// The shortest way out of one triangle may lead on under the next, for a coin that has run into
  /// the far side of a hollow.
  bool leads_under_surface(Vec3 point, Vec3 normal) const {
    if (dot(normal, triangle_.normal) >= 0) return false;
    const Real4 beyond = EdgePlanes(triangle_).beyond(point);
    for (int edge = 0; edge < 3; ++edge) {
      if (beyond[edge] > -axis_tie_m && !view_.is_convex(triangle_, edge)) return true;
    }
    return false;
  }

  void collide_rim(const CylinderAxis& axis, CylinderPatch& face) {
    const bool is_level = dot(axis.normal, up_) >= level_with_face_cosine;
    if (is_level && abs(face.deepest() - axis.separation) <= cylinder_.tie()) return add_face(face);

    CylinderPatch rim(cylinder_, axis.normal, triangle_.rim_feature());
    rim.add_polygon(corners_, front_);
    rim.add_meeting(axis);
    Manifold patch;
    rim.fill(patch);
    const Vec3 point = convert<Real>(meeting_point(cylinder_, axis));
    if (!leads_under_surface(point, patch.normal) &&
        !view_.is_ghost(triangle_, point, patch.normal)) {
      if (is_level) patch.normal = convert<Real>(up_);
      return patches_.add(triangle_, patch);
    }

    if (axis.separation < 0) {
      // If this ghost is used after all, the face's normal leads out of a floor, whereas the edge's
      // would lead along it.
      if (face.deepest() < 0) face.fill(patch);
      for (ManifoldPoint& each : points_of(patch)) {
        each.separation = max(each.separation, Real(axis.separation) - contact_margin_m);
      }
      patches_.add_ghost(triangle_, patch, Real(axis.separation));
    }
    // A point that is much deeper than the triangle is overlapped has passed behind it.
    face.drop_below(min(axis.separation, 0) - (axis.separation < 0 ? contact_margin_m : 0));
    add_face(face);
  }

  const MeshView& view_;
  const MeshTriangle& triangle_;
  const PlacedCylinder& cylinder_;
  TrianglePatches& patches_;
  const std::array<Position, 3> corners_;
  /// The normal about which the corners run, and the one toward the cylinder.
  const Position front_, up_;
  const bool creased_;
};

}  // namespace

Real collide_triangle(const MeshView& view, const MeshTriangle& triangle,
                      const PlacedCylinder& cylinder, bool creased, TrianglePatches& patches) {
  return TriangleCylinderPair(view, triangle, cylinder, creased, patches).collide();
}

}  // namespace reprise
