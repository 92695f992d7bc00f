#include "scene/export/tessellation.hpp"

#include <algorithm>
#include <array>

#include "geometry/tessellation.hpp"
#include "math/quat.hpp"
#include "reprise/error.hpp"

namespace reprise::view {
namespace {

constexpr std::uint32_t round_sides = 24, wheel_sides = 20;

using Surface = Tessellation;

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

Surface primitive_surface(const auto& shape) {
  static const Tessellator tessellator(round_sides);
  const Position half = position_of(shape.half_extents());
  Surface surface;
  if (shape.type() == protocol::ShapeType::Box) {
    Tessellator::box(half, surface);
  } else if (shape.type() == protocol::ShapeType::Cylinder) {
    tessellator.cylinder(half.x, half.y, surface);
  } else {
    const bool is_capsule = shape.type() == protocol::ShapeType::Capsule;
    tessellator.capsule(shape.radius(), is_capsule ? half.y : 0, surface);
  }
  return surface;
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
    if (end > first) add_convex_face(std::span(corners->data() + first, end - first), surface);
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
  Surface surface;
  Tessellator(wheel_sides).wheel(radius, surface);
  append(surface, triangles);
}

}  // namespace reprise::view
