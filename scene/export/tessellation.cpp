#include "scene/export/tessellation.hpp"

#include <algorithm>
#include <array>

#include "math/quat.hpp"
#include "math/trigonometry.hpp"
#include "reprise/error.hpp"

namespace reprise::view {
namespace {

constexpr std::uint32_t round_sides = 24;
/// The number of latitude bands from a pole to the equator.
constexpr std::uint32_t round_bands = 6;

struct Surface {
  std::vector<Position> points;
  std::vector<std::array<std::uint32_t, 3>> triangles;
};

Position position_of(const protocol::Vec3* v, double missing = 0) {
  return v != nullptr ? Position{v->x(), v->y(), v->z()} : Position{missing, missing, missing};
}

/// Transforms a surface by the pose of a ShapeRecord or a ChildData.
Surface placed(Surface surface, const auto& where, Position scale = {1, 1, 1}) {
  const protocol::Quat q = where.rotation() ? *where.rotation() : protocol::Quat(0, 0, 0, 1);
  const Quaternion<double> rotation{q.x(), q.y(), q.z(), q.w()};
  for (Position& point : surface.points) {
    point = position_of(where.position()) + rotate(rotation, multiply(scale, point));
  }
  if (scale.x * scale.y * scale.z < 0) {
    for (auto& triangle : surface.triangles) std::swap(triangle[1], triangle[2]);
  }
  return surface;
}

Surface box_surface(Position half_extents) {
  Surface box;
  for (std::uint32_t corner = 0; corner < 8; ++corner) {
    const auto sign = [corner](std::uint32_t bit) { return (corner & bit) != 0 ? 1.0 : -1.0; };
    box.points.push_back(multiply(half_extents, {sign(1), sign(2), sign(4)}));
  }
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    const std::uint32_t n = 1U << axis, u = 1U << (axis + 1) % 3, v = 1U << (axis + 2) % 3;
    box.triangles.insert(
        box.triangles.end(),
        {{n, n | u, n | u | v}, {n, n | u | v, n | v}, {0, u | v, u}, {0, v, u | v}});
  }
  return box;
}

/// Rings from the lower pole to the upper, with two at the equator unless it is a ball.
Surface capsule_surface(double radius, double half_height) {
  Surface capsule;
  std::uint32_t rings = 0;
  for (std::uint32_t band = 0; band <= 2 * round_bands + 1; ++band) {
    const bool upper = band > round_bands;
    if (band == round_bands && half_height == 0) continue;
    const SineCosine up =
        sine_cosine_of_turns(0.25 * (band - (upper ? 1 : 0)) / round_bands - 0.25);
    for (std::uint32_t side = 0; side < round_sides; ++side) {
      const SineCosine around = sine_cosine_of_turns(double(side) / round_sides);
      capsule.points.push_back({radius * up.cosine * around.sine,
                                radius * up.sine + (upper ? half_height : -half_height),
                                radius * up.cosine * around.cosine});
    }
    ++rings;
  }
  for (std::uint32_t a = 0; a < (rings - 1) * round_sides; ++a) {
    const std::uint32_t ring = a / round_sides, b = ring * round_sides + (a + 1) % round_sides;
    if (ring > 0) capsule.triangles.push_back({a, b, b + round_sides});
    if (ring + 2 < rings) capsule.triangles.push_back({a, b + round_sides, a + round_sides});
  }
  return capsule;
}

/// The corners of the two rims alternate, and each cap is a fan from its first.
Surface cylinder_surface(double radius, double half_height) {
  Surface cylinder;
  for (std::uint32_t side = 0; side < round_sides; ++side) {
    const SineCosine around = sine_cosine_of_turns(double(side) / round_sides);
    for (const double y : {-half_height, half_height}) {
      cylinder.points.push_back({radius * around.sine, y, radius * around.cosine});
    }
    const std::uint32_t a = 2 * side, b = 2 * ((side + 1) % round_sides);
    cylinder.triangles.insert(cylinder.triangles.end(), {{a, b, b + 1}, {a, b + 1, a + 1}});
    if (a == 0 || b == 0) continue;
    cylinder.triangles.insert(cylinder.triangles.end(), {{0, b, a}, {1, a + 1, b + 1}});
  }
  return cylinder;
}

Surface primitive_surface(const auto& shape) {
  const Position half_extents = position_of(shape.half_extents());
  if (shape.type() == protocol::ShapeType::Box) return box_surface(half_extents);
  if (shape.type() == protocol::ShapeType::Cylinder) {
    return cylinder_surface(half_extents.x, half_extents.y);
  }
  return capsule_surface(shape.radius(),
                         shape.type() == protocol::ShapeType::Capsule ? half_extents.y : 0);
}

Surface with_vertices(const flatbuffers::Vector<const protocol::Vec3*>* vertices) {
  Surface surface;
  for (std::uint32_t i = 0; i < flatbuffers::VectorLength(vertices); ++i) {
    surface.points.push_back(position_of(vertices->Get(i)));
  }
  return surface;
}

Surface hull_surface(const protocol::HullData& hull) {
  Surface surface = with_vertices(hull.vertices());
  const auto* corners = hull.face_vertices();
  std::uint32_t first = 0;
  for (std::uint32_t face = 0; face < flatbuffers::VectorLength(hull.face_sizes()); ++face) {
    const std::uint32_t end =
        min(first + hull.face_sizes()->Get(face), flatbuffers::VectorLength(corners));
    for (std::uint32_t i = first + 2; i < end; ++i) {
      surface.triangles.push_back({corners->Get(first), corners->Get(i - 1), corners->Get(i)});
    }
    first = end;
  }
  return surface;
}

Surface mesh_surface(const protocol::MeshData& mesh) {
  Surface surface = with_vertices(mesh.vertices());
  for (std::uint32_t i = 0; i < flatbuffers::VectorLength(mesh.triangles()); ++i) {
    const protocol::Triangle& triangle = *mesh.triangles()->Get(i);
    surface.triangles.push_back({triangle.a(), triangle.b(), triangle.c()});
  }
  return surface;
}

Surface height_field_surface(const protocol::HeightField& table) {
  protocol::HeightFieldT field;
  table.UnPackTo(&field);
  Surface surface;
  const std::uint32_t columns = max(field.columns, 1U);
  for (std::uint32_t at = 0; at < field.heights.size(); ++at) {
    const std::uint32_t i = at % columns, j = at / columns;
    surface.points.push_back({i * field.cell_size_x, field.heights[at], j * field.cell_size_z});
    if (i + 1 == columns || j + 1 >= field.rows ||
        std::ranges::binary_search(field.holes, j * (columns - 1) + i)) {
      continue;
    }
    surface.triangles.push_back({at, at + columns, at + 1});
    surface.triangles.push_back({at + 1, at + columns, at + columns + 1});
  }
  return surface;
}

void append(const Surface& surface, Triangles& out) {
  const auto first = static_cast<std::uint32_t>(out.points.size() / 3);
  for (const Position point : surface.points) {
    out.points.insert(out.points.end(), {float(point.x), float(point.y), float(point.z)});
  }
  for (const auto& triangle : surface.triangles) {
    for (const std::uint32_t corner : triangle) {
      // No world has checked the geometry of a file that this build cannot simulate.
      if (corner >= surface.points.size()) {
        throw Error(ErrorCode::Damaged, "", "a geometry names a vertex that it lacks");
      }
      out.corners.push_back(first + corner);
    }
  }
}

}  // namespace

void add_surface(const protocol::ShapeRecord& shape, const protocol::GeometryData* geometry,
                 Triangles& triangles) {
  if (geometry == nullptr) return append(placed(primitive_surface(shape), shape), triangles);
  const auto add = [&](Surface part) {
    append(placed(std::move(part), shape, position_of(shape.scale(), 1)), triangles);
  };
  if (const auto* hull = geometry->content_as_HullData()) add(hull_surface(*hull));
  if (const auto* mesh = geometry->content_as_MeshData()) add(mesh_surface(*mesh));
  if (const auto* field = geometry->content_as_HeightField()) add(height_field_surface(*field));
  const auto* compound = geometry->content_as_CompoundData();
  if (compound == nullptr || compound->children() == nullptr) return;
  for (const protocol::ChildData* child : *compound->children()) {
    const bool is_hull = child->type() == protocol::ShapeType::Hull && child->hull() != nullptr;
    add(placed(is_hull ? hull_surface(*child->hull()) : primitive_surface(*child), *child));
  }
}

void add_wheel(double radius, Triangles& triangles) {
  // A wheel has no width of its own, so it is given that of a car's tyre.
  constexpr double half_width_per_radius = 0.35;
  constexpr std::uint32_t sides = 20;
  Surface surface;
  for (std::uint32_t i = 0; i < sides; ++i) {
    const auto [sine, cosine] = sine_cosine_of_turns(double(i) / sides);
    for (const double x : {-half_width_per_radius, half_width_per_radius})
      surface.points.push_back(radius * Position{x, cosine, sine});
    const std::uint32_t here = 2 * i, next = 2 * ((i + 1) % sides);
    surface.triangles.push_back({here, next, here + 1});
    surface.triangles.push_back({here + 1, next, next + 1});
    if (here == 0 || next == 0) continue;
    surface.triangles.push_back({0, next, here});
    surface.triangles.push_back({1, here + 1, next + 1});
  }
  append(surface, triangles);
}

}  // namespace reprise::view
