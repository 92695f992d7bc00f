#include "world/commands/geometry_definitions.hpp"

#include <algorithm>

#include "geometry/round_hulls.hpp"
#include "reprise/limits.hpp"
#include "world/state/shared_geometry.hpp"

namespace reprise {
namespace {

Real read_dimension(std::string_view field, double size) {
  if (size == 0) refuse(field, "is missing or 0");
  return Real(check_number(field, size, limits::min_size_m, limits::max_size_m));
}

void check_one_for_each(std::string_view field, std::size_t size, std::size_t wanted,
                        std::string_view owner) {
  if (size == wanted) return;
  refuse(field, "has " + std::to_string(size) + " items, but needs " + std::to_string(wanted) +
                    ": one for each " + std::string(owner));
}

Hull read_hull_points(const protocol::Hull& hull) {
  const auto points = read_points("hull.points", hull.points(), limits::max_hull_points);
  return within("hull.points", [&] { return build_hull(points); });
}

/// Of a cylinder or a cone.
Hull read_round_hull(const auto& round, Hull (*build)(double, double, std::uint32_t)) {
  const Real radius = read_dimension("radius", round.radius());
  const Real half_height = read_dimension("half_height", round.half_height());
  return build(radius, half_height,
               check_count("sides", round.sides(), 3, limits::max_round_sides));
}

Real read_cell_size(std::string_view field, double size, std::uint32_t samples) {
  // Judged once rounded, so that a stored size passes whenever its definition did.
  const Real cell = read_dimension(field, size);
  if (Real(samples - 1) * cell > limits::max_size_m) refuse(field, "makes the field too large");
  return cell;
}

std::vector<std::uint32_t> read_holes(const flatbuffers::Vector<std::uint32_t>* list,
                                      std::uint32_t cells) {
  check_list_length("holes", size_of(list), limits::max_height_field_cells);
  std::vector<std::uint32_t> holes = copy_of(list);
  for (std::size_t i = 0; i < holes.size(); ++i) {
    within("holes", i, [&] { check_count("", holes[i], 0, cells - 1); });
  }
  std::sort(holes.begin(), holes.end());
  holes.erase(std::unique(holes.begin(), holes.end()), holes.end());
  if (holes.size() == cells) refuse("holes", "leave no cell");
  return holes;
}

CompoundChild read_child(const protocol::Child& definition) {
  CompoundChild child;
  if (const auto* sphere = definition.kind_as_Sphere()) {
    child.collider = read_collider(*sphere);
  } else if (const auto* box = definition.kind_as_Box()) {
    child.collider = read_collider(*box);
  } else if (const auto* capsule = definition.kind_as_Capsule()) {
    child.collider = read_collider(*capsule);
  } else if (const auto* cylinder = definition.kind_as_Cylinder()) {
    child.collider = read_collider(*cylinder);
  } else if (const auto* hull = definition.kind_as_Hull()) {
    child = hull_child(read_hull_points(*hull));
  } else {
    refuse("", "needs one of sphere, box, capsule, cylinder or hull");
  }
  child.pose = read_child_pose(definition.position(), definition.rotation());
  child.material = definition.material();
  return child;
}

Compound read_compound(const protocol::Compound& definition) {
  const Index count = size_of(definition.children());
  check_list_length("children", count, limits::max_compound_children);
  std::vector<CompoundChild> children;
  children.reserve(count);
  for (Index i = 0; i < count; ++i) {
    children.push_back(
        within("children", i, [&] { return read_child(*definition.children()->Get(i)); }));
  }
  return build_compound(std::move(children));
}

SharedGeometry read_geometry_kind(const protocol::GeometryDef& definition) {
  const auto share = [](std::string_view field, auto read) {
    return share_between_worlds(std::make_shared<Geometry>(within(field, read)));
  };
  if (const auto* hull = definition.kind_as_Hull()) {
    return std::make_shared<Geometry>(read_hull_points(*hull));
  }
  if (const auto* mesh = definition.kind_as_Mesh()) {
    if (size_of<char>(mesh->file()) > 0) {
      refuse("mesh.file", "can only be named by a scene on disk; send vertices and triangles");
    }
    if (mesh->scale() != 1) refuse("mesh.scale", "applies only to a file; a shape has a scale");
    if (mesh->up() != protocol::UpAxis::Y) refuse("mesh.up", "applies only to a file");
    return share("mesh",
                 [&] { return read_mesh(mesh->vertices(), mesh->triangles(), mesh->materials()); });
  }
  if (const auto* field = definition.kind_as_HeightField()) {
    return share("height_field", [&] { return read_height_field(*field); });
  }
  if (const auto* cylinder = definition.kind_as_Cylinder()) {
    return share("cylinder", [&] { return read_round_hull(*cylinder, build_cylinder); });
  }
  if (const auto* cone = definition.kind_as_Cone()) {
    return share("cone", [&] { return read_round_hull(*cone, build_cone); });
  }
  if (const auto* compound = definition.kind_as_Compound()) {
    return share("compound", [&] { return read_compound(*compound); });
  }
  refuse("", "needs one of hull, mesh, height_field, cylinder, cone or compound");
}

}  // namespace

GeometryEntry read_geometry(const protocol::GeometryDef& definition) {
  return {check_id("id", definition.id()), read_name(definition.name()),
          read_geometry_kind(definition)};
}

Collider read_collider(const protocol::Sphere& sphere) {
  return {ColliderKind::Sphere, read_dimension("sphere.radius", sphere.radius())};
}

Collider read_collider(const protocol::Capsule& capsule) {
  const Real radius = read_dimension("capsule.radius", capsule.radius());
  if (!capsule.half_height().has_value()) refuse("capsule.half_height", "is missing");
  const double half =
      check_number("capsule.half_height", *capsule.half_height(), 0, limits::max_size_m);
  return {ColliderKind::Capsule, radius, {0, Real(half), 0}};
}

Collider read_collider(const protocol::RoundCylinder& cylinder) {
  const Real radius = read_dimension("cylinder.radius", cylinder.radius());
  const Real half_height = read_dimension("cylinder.half_height", cylinder.half_height());
  return {ColliderKind::Cylinder, 0, {radius, half_height, radius}};
}

Collider read_collider(const protocol::Box& box) {
  if (box.half_extents() == nullptr) refuse("box.half_extents", "is missing");
  const Position half = from_protocol(*box.half_extents());
  Collider collider{ColliderKind::Box};
  for (int axis = 0; axis < 3; ++axis) {
    collider.half_extents[axis] = read_dimension("box.half_extents", half[axis]);
  }
  return collider;
}

void check_list_length(std::string_view field, std::size_t size, std::size_t most) {
  if (size > most) {
    refuse(field, "has " + std::to_string(size) + " items; the limit is " + std::to_string(most),
           ErrorCode::LimitExceeded);
  }
}

std::vector<Vec3> read_points(std::string_view field,
                              const flatbuffers::Vector<const protocol::Vec3*>* points,
                              std::size_t most) {
  check_list_length(field, size_of(points), most);
  std::vector<Vec3> result(size_of(points));
  for (std::size_t i = 0; i < result.size(); ++i) {
    result[i] = convert<Real>(within(field, i, [&] {
      return check_components("", from_protocol(struct_at(*points, i)), limits::max_size_m);
    }));
  }
  return result;
}

Mesh read_mesh(const flatbuffers::Vector<const protocol::Vec3*>* vertices,
               const flatbuffers::Vector<const protocol::Triangle*>* triangles,
               const flatbuffers::Vector<std::uint8_t>* materials) {
  check_list_length("triangles", size_of(triangles), limits::max_mesh_triangles);
  if (size_of(materials) > 0) {
    check_one_for_each("materials", size_of(materials), size_of(triangles), "triangle");
  }
  std::vector<TriangleIndices> corners(size_of(triangles));
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const protocol::Triangle triangle = struct_at(*triangles, i);
    corners[i] = {triangle.a(), triangle.b(), triangle.c()};
  }
  return build_mesh(read_points("vertices", vertices, limits::max_mesh_vertices),
                    std::move(corners), copy_of(materials));
}

HeightField read_height_field(const protocol::HeightField& definition) {
  HeightField field;
  field.columns = check_count("columns", definition.columns(), 2, limits::max_height_field_cells);
  field.rows = check_count("rows", definition.rows(), 2, limits::max_height_field_cells);
  const std::uint64_t cells = std::uint64_t{field.columns - 1} * (field.rows - 1);
  if (cells > limits::max_height_field_cells) {
    refuse("rows",
           "and columns make " + std::to_string(cells) + " cells; the limit is " +
               std::to_string(limits::max_height_field_cells),
           ErrorCode::LimitExceeded);
  }
  field.cell_size_x = read_cell_size("cell_size_x", definition.cell_size_x(), field.columns);
  field.cell_size_z = read_cell_size("cell_size_z", definition.cell_size_z(), field.rows);

  check_one_for_each("heights", size_of(definition.heights()),
                     std::size_t{field.columns} * field.rows, "sample");
  field.heights = copy_of(definition.heights());
  for (std::size_t i = 0; i < field.heights.size(); ++i) {
    field.heights[i] = float(within("heights", i, [&] {
      return check_number("", field.heights[i], -limits::max_size_m, limits::max_size_m);
    }));
  }
  field.holes = read_holes(definition.holes(), std::uint32_t(cells));
  if (size_of(definition.materials()) > 0) {
    check_one_for_each("materials", size_of(definition.materials()), std::size_t(cells), "cell");
  }
  field.materials = copy_of(definition.materials());
  return field;
}

Transform read_child_pose(const protocol::Vec3* position, const protocol::Quat* rotation) {
  return {convert<Real>(read_vector("position", position, limits::max_size_m)),
          read_rotation("rotation", rotation)};
}

}  // namespace reprise
