#include "geometry/mesh.hpp"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "reprise/error_type.hpp"

namespace reprise {
namespace {

/// In double, where the products of a thin triangle's sides neither cancel nor underflow.
Vec3 mesh_triangle_normal(Vec3 a, Vec3 b, Vec3 c) {
  // Callers square a triangle's area in single precision, which must not underflow.
  constexpr double least_area_m2 = 1e-16;
  const Position corner = convert<double>(a);
  const Position normal = cross(convert<double>(b) - corner, convert<double>(c) - corner);
  const double twice_area = length(normal);
  return twice_area < 2 * least_area_m2 ? Vec3{} : convert<Real>(normal / twice_area);
}

/// For each vertex, the first one at its place.
std::vector<Index> weld_vertices(const std::vector<Vec3>& vertices) {
  std::vector<std::tuple<Real, Real, Real, Index>> sorted(vertices.size());
  for (Index i = 0; i < vertices.size(); ++i) {
    sorted[i] = {vertices[i].x, vertices[i].y, vertices[i].z, i};
  }
  std::sort(sorted.begin(), sorted.end());
  std::vector<Index> welded(vertices.size());
  Index first = no_index;
  for (const auto& entry : sorted) {
    const Index vertex = std::get<Index>(entry);
    if (first == no_index || !(vertices[vertex] == vertices[first])) first = vertex;
    welded[vertex] = first;
  }
  return welded;
}

/// A triangle without area has no neighbours, and is no other triangle's neighbour.
std::vector<TriangleIndices> find_wings(const Mesh& mesh, const std::vector<Bvh::Item>& solid) {
  const std::vector<Index> welded = weld_vertices(mesh.vertices);
  // An edge's two ends, and three times its triangle plus its first corner.
  std::vector<std::pair<std::uint64_t, Index>> edges;
  edges.reserve(3 * solid.size());
  for (const Bvh::Item& item : solid) {
    const TriangleIndices& corners = mesh.triangles[item.index];
    for (Index i = 0; i < 3; ++i) {
      const Index from = welded[corners[i]];
      const Index to = welded[corners[(i + 1) % 3]];
      edges.emplace_back(std::uint64_t{min(from, to)} << 32 | max(from, to), 3 * item.index + i);
    }
  }
  std::sort(edges.begin(), edges.end());

  std::vector<TriangleIndices> wings(mesh.triangles.size(), {no_index, no_index, no_index});
  for (std::size_t begin = 0, end = 0; begin < edges.size(); begin = end) {
    while (end < edges.size() && edges[end].first == edges[begin].first) ++end;
    if (end - begin != 2) continue;
    const Index a = edges[begin].second;
    const Index b = edges[begin + 1].second;
    wings[a / 3][a % 3] = mesh.triangles[b / 3][(b + 2) % 3];
    wings[b / 3][b % 3] = mesh.triangles[a / 3][(a + 2) % 3];
  }
  return wings;
}

}  // namespace

Mesh build_mesh(std::vector<Vec3> vertices, std::vector<TriangleIndices> triangles,
                std::vector<std::uint8_t> materials) {
  Mesh mesh;
  mesh.vertices = std::move(vertices);
  mesh.triangles = std::move(triangles);
  mesh.materials = std::move(materials);
  for (const std::uint8_t material : mesh.materials) {
    mesh.material_count = max(mesh.material_count, material + 1U);
  }
  mesh.normals.reserve(mesh.triangles.size());
  std::vector<Bvh::Item> solid;
  solid.reserve(mesh.triangles.size());
  for (Index i = 0; i < mesh.triangles.size(); ++i) {
    const TriangleIndices& corners = mesh.triangles[i];
    for (const Index corner : corners) {
      if (corner >= mesh.vertices.size()) {
        throw Error(ErrorCode::InvalidValue, "triangles[" + std::to_string(i) + "]",
                    "names vertex " + std::to_string(corner) + ", but there are only " +
                        std::to_string(mesh.vertices.size()) + ", counted from 0");
      }
    }
    const Vec3 a = mesh.vertices[corners[0]];
    const Vec3 b = mesh.vertices[corners[1]];
    const Vec3 c = mesh.vertices[corners[2]];
    mesh.normals.push_back(mesh_triangle_normal(a, b, c));
    if (mesh.normals.back() == Vec3{}) continue;
    const Aabb box{convert<float>(min_each(a, min_each(b, c))),
                   convert<float>(max_each(a, max_each(b, c)))};
    mesh.bounds = solid.empty() ? box : merge(mesh.bounds, box);
    solid.push_back({box, i});
  }
  if (solid.empty()) {
    throw Error(ErrorCode::InvalidValue, "triangles", "must hold a triangle with area");
  }
  mesh.wings = find_wings(mesh, solid);
  mesh.bvh.build(solid);
  mesh.bvh.freeze();
  mesh.packed = pack_triangles(mesh);
  return mesh;
}

}  // namespace reprise
