#pragma once

#include <vector>

#include "collision/triangle_patches.hpp"

namespace reprise {

/// The memory that a thread needs to collide a shape with a mesh.
class MeshScratch {
 public:
  static MeshScratch& of_thread();

  /// Room for a list of that many triangles. It keeps those that it has.
  REPRISE_INLINE std::uint32_t* room_for_triangles(std::size_t count) {
    if (count > triangles_.size()) grow(count);
    return triangles_.data();
  }
  void sort_triangles(std::size_t count);

  TrianglePatches patches;

 private:
  void grow(std::size_t count);

  std::vector<std::uint32_t> triangles_;
};

}  // namespace reprise
