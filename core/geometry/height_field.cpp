#include "geometry/height_field.hpp"

namespace reprise {

Mesh triangulate(const HeightField& field) {
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
  vertices.reserve(field.heights.size());
  triangles.reserve(2 * std::size_t{field.columns - 1} * (field.rows - 1));
  for (Index row = 0; row < field.rows; ++row) {
    for (Index column = 0; column < field.columns; ++column) {
      const Index here = row * field.columns + column, next_row = here + field.columns;
      vertices.push_back(
          {Real(column) * field.cell_size_x, field.heights[here], Real(row) * field.cell_size_z});
      if (row + 1 == field.rows || column + 1 == field.columns) continue;
      triangles.push_back({here, next_row, here + 1});
      triangles.push_back({here + 1, next_row, next_row + 1});
    }
  }
  for (const std::size_t cell : field.holes) triangles[2 * cell] = triangles[2 * cell + 1] = {};

  std::vector<std::uint8_t> materials;
  materials.reserve(2 * field.materials.size());
  for (const std::uint8_t material : field.materials)
    materials.insert(materials.end(), 2, material);
  return build_mesh(std::move(vertices), std::move(triangles), std::move(materials));
}

}  // namespace reprise
