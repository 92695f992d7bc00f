#include "world/state/shared_geometry.hpp"

#include <algorithm>
#include <span>

namespace reprise {
namespace {

bool same_bytes(const auto& a, const auto& b) {
  return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

bool same_grid(const HeightField& a, const HeightField& b) {
  return a.columns == b.columns && a.rows == b.rows && a.cell_size_x == b.cell_size_x &&
         a.cell_size_z == b.cell_size_z && same_bytes(a.heights, b.heights) && a.holes == b.holes &&
         a.materials == b.materials;
}

}  // namespace

bool have_same_mesh(const Geometry& a, const Geometry& b) {
  const HeightField *grid_a = a.height_field(), *grid_b = b.height_field();
  if (grid_a != nullptr || grid_b != nullptr)
    return grid_a != nullptr && grid_b != nullptr && same_grid(*grid_a, *grid_b);
  const Mesh &mesh_a = *a.collider().mesh, &mesh_b = *b.collider().mesh;
  return same_bytes(mesh_a.vertices, mesh_b.vertices) && mesh_a.triangles == mesh_b.triangles &&
         mesh_a.materials == mesh_b.materials;
}

SharedGeometry share_between_worlds(SharedGeometry geometry) {
  if (geometry->collider().mesh == nullptr) return geometry;
  // Never destroyed, since a thread may still make a world while the process ends.
  static auto& meshes = *new GeometryCopies<std::uint64_t>;
  SharedGeometry known = meshes.offer(geometry->content_hash(), geometry);
  return known == geometry || have_same_mesh(*known, *geometry) ? known : geometry;
}

}  // namespace reprise
