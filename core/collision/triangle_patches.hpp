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
  using ChoosePoints = void (*)(std::span<const ManifoldPoint> candidates, Manifold& manifold);

  /// With `thin`, the patches are those of a thin shape, and are merged more carefully.
  void clear(bool thin = false);
  REPRISE_INLINE bool of_thin_shape() const { return thin_; }
  REPRISE_INLINE void add(const MeshTriangle& triangle, const Manifold& patch) {
    add(triangle.index, patch);
  }
  /// The children of a compound can stand in for triangles.
  void add(std::uint32_t triangle, const Manifold& patch);

  /// Notes a ghost whose triangle is overlapped by -separation. The deepest one is used after all
  /// if nothing else would push the shape out.
  void add_ghost(const MeshTriangle& triangle, const Manifold& patch, Real separation);

  /// Groups the patches by normal and by their material in `owner`, and moves their points by
  /// `origin`. A sphere touches at only one point for each normal. `choose` is the `choose_points`
  /// of the caller's instruction set.
  void merge(const Collider& owner, Vec3 origin, bool is_sphere, Manifolds& result,
             ChoosePoints choose = choose_points);

 private:
  static constexpr int no_group = -1;

  struct Entry {
    explicit Entry(const Manifold& whole) : patch(whole) {}

    Manifold patch;
    Real separation = 0;
    int group = no_group;
    /// The group that it left for being of another material.
    int former_group = no_group;
  };

  /// Groups patches within `cosine` of a leader, deepest first. False if some were left over.
  /// Each manifold becomes a copy of its leader.
  bool group(Real cosine, Manifolds& result);
  /// Gives each further material of a group a group of its own with the same normal, so that
  /// materials change no direction. While there is room, the farthest from the rest go first.
  void split_by_material(const Collider& owner, Manifolds& result);
  void gather_group(int group, Manifolds& result, ChoosePoints choose);

  std::vector<Entry> entries_;
  std::vector<ManifoldPoint> points_;
  Entry ghost_{Manifold{}};
  bool thin_ = false;
};

inline namespace REPRISE_CONTACT_ISA {

void collide_triangle(const MeshView& view, const MeshTriangle& triangle, const CoreSegment& core,
                      TrianglePatches& patches);

}  // namespace REPRISE_CONTACT_ISA

}  // namespace reprise
