// The contacts of one convex shape with a mesh's triangles, and their merging into manifolds.
#pragma once

#include <vector>

#include "collision/core_segment.hpp"
#include "collision/mesh_triangle.hpp"
#include "collision/polytope.hpp"

namespace reprise {

/// A patch is the manifold of one triangle, in the frame of MeshTriangle. Patches are added in
/// triangle order.
class TrianglePatches {
 public:
  /// With `thin`, the patches are those of a thin shape, and are merged more carefully.
  void clear(bool thin = false);
  bool of_thin_shape() const { return thin_; }
  void add(const MeshTriangle& triangle, const Manifold& patch) { add(triangle.index, patch); }
  /// The children of a compound can stand in for triangles.
  void add(std::uint32_t triangle, const Manifold& patch);

  /// Notes a ghost whose triangle is overlapped by -separation. The deepest one is used after all
  /// if nothing else would push the shape out.
  void add_ghost(const MeshTriangle& triangle, const Manifold& patch, Real separation);

  /// Groups the patches by normal and by their material in `owner`, and moves their points by
  /// `origin`. A sphere touches at only one point for each normal.
  void merge(const Collider& owner, Vec3 origin, bool is_sphere, Manifolds& result);

 private:
  struct Entry {
    Manifold patch;
    Real separation;
    int group;
    /// The group that it left for being of another material.
    int former_group = -1;
  };

  /// Groups patches within `cosine` of a leader, deepest first. False if some were left over.
  /// Each manifold becomes a copy of its leader.
  bool group(Real cosine, Manifolds& result);
  /// Gives each further material of a group a group of its own with the same normal, so that
  /// materials change no direction. While there is room, the farthest from the rest go first.
  void split_by_material(const Collider& owner, Manifolds& result);
  void gather_group(int group, Manifolds& result);

  std::vector<Entry> entries_;
  std::vector<ManifoldPoint> points_;
  Entry ghost_{};
  bool thin_ = false;
};

void collide_triangle(const MeshView& view, const MeshTriangle& triangle, const CoreSegment& core,
                      TrianglePatches& patches);

/// `turn` takes the shape's axes to the mesh's. `creased` says that other nearby triangles could
/// bury this one. Returns a distance that the two are at least apart.
Real collide_triangle(const MeshView& view, const MeshTriangle& triangle, const Polytope& shape,
                      const Mat3& turn, bool creased, TrianglePatches& patches);

}  // namespace reprise
