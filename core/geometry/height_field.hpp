// A grid of heights. It is stored as the grid, and collides as the mesh of its triangles.
#pragma once

#include "geometry/mesh.hpp"

namespace reprise {

struct HeightField {
  /// Samples along x and z.
  std::uint32_t columns = 0, rows = 0;
  Real cell_size_x = 1, cell_size_z = 1;
  /// Row after row.
  std::vector<float> heights;
  /// Cell numbers, ascending and distinct.
  std::vector<std::uint32_t> holes;
  /// One for each cell, or none.
  std::vector<std::uint8_t> materials;
};

/// Cell c gives triangles 2 c and 2 c + 1, which face up. Those of a hole have no area. The lists
/// must fit the grid, and a cell must remain.
Mesh triangulate(const HeightField& field);

}  // namespace reprise
