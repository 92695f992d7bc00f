// The triangles of a mesh that a shape may touch.
#pragma once

#include "collision/mesh_scratch.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {

struct NearTriangles {
  /// In ascending order, in the scratch memory.
  std::span<const std::uint32_t> indices;
  /// The shape is at least this far from the others.
  Real clearance;
};

/// For a shape that is within both `bounds` and `around`, which are measured from the view's
/// origin. `one_way` is that of MeshRules.
NearTriangles find_near_triangles(const MeshView& view, const Aabb& bounds,
                                  const CoreSegment& around, Vec3 one_way, MeshScratch& scratch);

}  // namespace reprise::inline REPRISE_CONTACT_ISA
