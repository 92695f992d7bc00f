#include "scene/import/gltf_shapes.hpp"

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/world.hpp"

namespace reprise::gltf {
namespace {

/// A wheel of this many sides rises and falls by 0.5 % of its radius.
constexpr std::uint32_t cylinder_sides = 32;
/// Stands for infinity. Single precision still places a contact on it to 0.1 mm.
constexpr double plane_size_m = 2000;
/// The thickness of the solid below a one-sided plane.
constexpr double plane_depth_m = 20;

/// Scales that were meant to be equal differ by their rounding to single precision.
bool nearly_equal(double a, double b) { return abs(a - b) <= 1e-4 * max(a, b); }

template <class Kind>
ShapeList primitive(Kind kind) {
  ShapeList shapes;
  shapes.emplace_back(std::make_unique<protocol::ShapeDefT>())->kind.Set(std::move(kind));
  return shapes;
}

std::vector<protocol::Vec3> to_vectors(const std::vector<Position>& points) {
  std::vector<protocol::Vec3> vectors;
  vectors.reserve(points.size());
  for (const Position point : points) vectors.emplace_back(point.x, point.y, point.z);
  return vectors;
}

bool is_accepted(const protocol::GeometryDefT& geometry) {
  flatbuffers::FlatBufferBuilder builder;
  const auto definition = protocol::GeometryDef::Pack(builder, &geometry).Union();
  builder.Finish(protocol::CreateCommand(builder, protocol::Action::CreateGeometry, definition));
  try {
    World::check_command(*flatbuffers::GetRoot<protocol::Command>(builder.GetBufferPointer()));
    return true;
  } catch (const Error&) {
    return false;
  }
}

double read_size(const Value& size, double fallback) {
  const double value = size.non_negative(fallback);
  if (value > limits::max_position_m) size.refuse("is too large");
  return value;
}

}  // namespace

ShapeList Shapes::read(const Value& geometry, const Node& node, ShapeUse use) {
  const Linear& stretch = node.world.stretch;
  if (stretch.x == Position{} && stretch.y == Position{} && stretch.z == Position{}) return {};
  const Value shape = geometry["shape"], source = geometry["node"], mesh = geometry["mesh"];
  if (int(bool(shape)) + int(bool(source)) + int(bool(mesh)) != 1) {
    geometry.refuse("needs exactly one of shape, node and mesh");
  }
  if (shape) {
    return read_implicit(shape.item_of(root_.extension(shapes_extension)["shapes"]), node, use);
  }
  Form form = geometry["convexHull"].flag(false) ? Form::Hull : Form::Triangles;
  if (form == Form::Triangles && use != ShapeUse::StaticOrKinematic) {
    form = Form::HullForEachPiece;
    nodes_.warn(node, std::string(use == ShapeUse::Dynamic ? "a moving" : "a trigger's") +
                          " triangle mesh is approximated by the convex hull of each piece");
  }
  ShapeList shapes = read_mesh({source ? &nodes_.at(source) : nullptr, true, mesh}, node, form);
  if (shapes.empty())
    nodes_.warn(node, "its geometry has no triangle with an area, and is left out");
  return shapes;
}

ShapeList Shapes::read_visible_mesh(const Node& node) {
  return read_mesh({&node, false}, node, Form::Triangles);
}

ShapeList Shapes::read_mesh(const MeshSource& source, const Node& node, Form form) {
  const std::string key = meshes_.key_of(source, node) + " " + std::to_string(int(form));
  return shared(key, node, [&](SharedGeometry& shared_geometry) {
    const Surface surface = welded(meshes_.read(source, node));
    if (surface.points.empty()) return;
    if (form == Form::Triangles) return add_mesh(surface, shared_geometry);
    std::vector<std::vector<Position>> pieces;
    if (form == Form::HullForEachPiece) pieces = connected_components(surface);
    if (pieces.empty() || pieces.size() > limits::max_gltf_hulls_per_mesh) {
      pieces.assign(1, surface.points);
    }
    for (std::vector<Position>& piece : pieces) add_hull(std::move(piece), shared_geometry);
  });
}

ShapeList Shapes::read_implicit(const Value& shape, const Node& node, ShapeUse use) {
  shape["type"].choice({"box", "plane", "sphere", "capsule", "cylinder"});
  const std::string type = shape["type"].text();
  if (type == "plane") return read_plane(shape, node, use);
  if (type != "box") return read_round(shape, node, type);
  const Value size = shape["box"]["size"];
  if (size) size.numbers(3);
  const Position sides{read_size(size.at(0), 1), read_size(size.at(1), 1),
                       read_size(size.at(2), 1)};
  return read_box(shape, node, 0.5 * sides);
}

ShapeList Shapes::read_box(const Value& shape, const Node& node, Position half_extents) {
  if (node.world.shears()) {
    std::vector<Position> corners;
    for (int i = 0; i < 8; ++i) {
      const Position signs{(i & 1) ? 1.0 : -1.0, (i & 2) ? 1.0 : -1.0, (i & 4) ? 1.0 : -1.0};
      corners.push_back(multiply(signs, half_extents));
    }
    return shared_hull(shape, node, std::move(corners));
  }
  Position half = multiply(abs(node.world.scale()), half_extents);
  for (int axis = 0; axis < 3; ++axis) half[axis] = clamp_to_min_size(half[axis], node);
  protocol::BoxT box;
  box.half_extents = unless_zero(half);
  return primitive(std::move(box));
}

ShapeList Shapes::read_round(const Value& shape, const Node& node, const std::string& type) {
  const Value sizes = shape[type];
  const bool sphere = type == "sphere";
  const double bottom =
      sphere ? read_size(sizes["radius"], 0.5) : read_size(sizes["radiusBottom"], 0.25);
  const double top = sphere ? bottom : read_size(sizes["radiusTop"], 0.25);
  const double half_height = sphere ? 0 : read_size(sizes["height"], 0.5) / 2;
  const Position scale = abs(node.world.scale());
  const bool round = !node.world.shears() && nearly_equal(scale.x, scale.z) && top == bottom;

  if (type == "cylinder") {
    protocol::CylinderT cylinder;
    cylinder.radius = scale.x * top;
    cylinder.half_height = scale.y * half_height;
    cylinder.sides = cylinder_sides;
    if (!round || min(cylinder.radius, cylinder.half_height) < limits::min_size_m) {
      return shared_hull(shape, node, frustum_points(bottom, top, half_height, cylinder_sides));
    }
    return shared(shape.path(), node, [&](SharedGeometry& shared_geometry) {
      add_geometry(shared_geometry).kind.Set(cylinder);
    });
  }
  if (!round || !nearly_equal(scale.x, scale.y)) {
    nodes_.warn(node, (top == bottom ? "an unevenly scaled " : "a tapered ") + type +
                          " is approximated by a convex hull");
    return shared_hull(shape, node, capsule_points(bottom, top, half_height));
  }
  const double radius = clamp_to_min_size(scale.x * top, node);
  if (scale.y * half_height < limits::min_size_m) {
    protocol::SphereT ball;
    ball.radius = radius;
    return primitive(ball);
  }
  protocol::CapsuleT capsule;
  capsule.radius = radius;
  capsule.half_height = scale.y * half_height;
  return primitive(capsule);
}

ShapeList Shapes::read_plane(const Value& shape, const Node& node, ShapeUse use) {
  const Value plane = shape["plane"];
  const Position scale = max_each(abs(node.world.scale()), Position{1, 1, 1} / limits::max_scale);
  const double x = read_size(plane["sizeX"], plane_size_m / scale.x) / 2;
  const double z = read_size(plane["sizeZ"], plane_size_m / scale.z) / 2;
  const bool infinite = !plane["sizeX"] || !plane["sizeZ"];
  const bool two_sided = plane["doubleSided"].flag(false);
  if (infinite) {
    nodes_.warn(node, "an infinite plane is cut to " + format_number(plane_size_m) + " m across");
  }
  if (!plane["sizeX"] && !plane["sizeZ"] && !two_sided && !node.world.shears()) {
    ShapeList slab = read_box(shape, node, {x, plane_depth_m / 2 / scale.y, z});
    const double side = node.world.scale().y < 0 ? 1 : -1;
    slab.front()->position = unless_zero({0, side * plane_depth_m / 2, 0});
    return slab;
  }
  if (!two_sided) nodes_.warn(node, "a one-sided plane collides on both sides");
  Surface sheet{{{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}}, {{0, 1, 2}, {0, 2, 3}}};
  if (use != ShapeUse::StaticOrKinematic) return shared_hull(shape, node, sheet.points);
  for (Position& point : sheet.points) point = node.world.stretch * point;
  return shared(shape.path() + " as a mesh", node,
                [&](SharedGeometry& shared_geometry) { add_mesh(welded(sheet), shared_geometry); });
}

double Shapes::clamp_to_min_size(double size, const Node& node) {
  if (size >= limits::min_size_m) return size;
  nodes_.warn(node, "a shape is thickened to " + format_number(2 * limits::min_size_m) + " m");
  return limits::min_size_m;
}

ShapeList Shapes::shared(std::string key, const Node& node,
                         const std::function<void(SharedGeometry&)>& make) {
  const Linear& stretch = node.world.stretch;
  key.append(reinterpret_cast<const char*>(&stretch), sizeof stretch);
  const auto [entry, is_new] = shared_geometry_.try_emplace(std::move(key));
  SharedGeometry& shared_geometry = entry->second;
  if (is_new) {
    make(shared_geometry);
    for (const std::uint64_t id : shared_geometry.ids) scene_.geometry[id - 1]->name = node.name();
  }
  if (!shared_geometry.warning.empty()) nodes_.warn(node, shared_geometry.warning);
  ShapeList shapes;
  for (const std::uint64_t id : shared_geometry.ids) {
    shapes.emplace_back(std::make_unique<protocol::ShapeDefT>())->geometry = id;
  }
  return shapes;
}

ShapeList Shapes::shared_hull(const Value& shape, const Node& node, std::vector<Position> points) {
  for (Position& point : points) point = node.world.stretch * point;
  return shared(shape.path(), node, [&](SharedGeometry& shared_geometry) {
    add_hull(std::move(points), shared_geometry);
  });
}

protocol::GeometryDefT& Shapes::add_geometry(SharedGeometry& shared_geometry) {
  auto& geometry = *scene_.geometry.emplace_back(std::make_unique<protocol::GeometryDefT>());
  geometry.id = shared_geometry.ids.emplace_back(scene_.geometry.size());
  return geometry;
}

void Shapes::add_hull(std::vector<Position> points, SharedGeometry& shared_geometry) {
  points = decimated(std::move(points));
  protocol::GeometryDefT& geometry = add_geometry(shared_geometry);
  geometry.kind.Set(protocol::HullT());
  geometry.kind.AsHull()->points = to_vectors(points);
  if (is_accepted(geometry)) return;
  geometry.kind.AsHull()->points = to_vectors(thickened(points));
  shared_geometry.warning = "a flat hull is thickened";
}

void Shapes::add_mesh(const Surface& surface, SharedGeometry& shared_geometry) {
  if (surface.triangles.empty()) return;
  protocol::MeshT mesh;
  mesh.vertices = to_vectors(surface.points);
  mesh.triangles.reserve(surface.triangles.size());
  for (const auto& [a, b, c] : surface.triangles) mesh.triangles.emplace_back(a, b, c);
  add_geometry(shared_geometry).kind.Set(std::move(mesh));
}

}  // namespace reprise::gltf
