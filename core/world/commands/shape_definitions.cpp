#include "world/commands/shape_definitions.hpp"

#include "reprise/limits.hpp"
#include "world/commands/geometry_definitions.hpp"
#include "world/operations/revision_checks.hpp"

namespace reprise {
namespace {

protocol::Combine read_combine(std::string_view field, protocol::Combine way) {
  if (way > protocol::Combine::MAX) refuse(field, "is not a way to combine");
  return way;
}

/// A shape has the same six fields as a material.
Material material_of(const auto& definition) {
  return {
      Real(check_number("friction", definition.friction(), 0, limits::max_friction)),
      Real(check_number("restitution", definition.restitution(), 0, 1)),
      Real(check_number("rolling_resistance", definition.rolling_resistance(), 0,
                        limits::max_rolling_resistance)),
      read_velocity("conveyor_velocity", definition.conveyor_velocity(), limits::max_speed_m_per_s),
      read_combine("friction_combine", definition.friction_combine()),
      read_combine("restitution_combine", definition.restitution_combine())};
}

Collider read_primitive(const protocol::ShapeDef& shape) {
  if (const auto* sphere = shape.kind_as_Sphere()) return read_collider(*sphere);
  if (const auto* capsule = shape.kind_as_Capsule()) return read_collider(*capsule);
  if (const auto* box = shape.kind_as_Box()) return read_collider(*box);
  if (const auto* cylinder = shape.kind_as_Cylinder()) return read_collider(*cylinder);
  refuse("", "needs one of sphere, box, capsule, cylinder or geometry");
}

void read_shape_collider(const protocol::ShapeDef& definition, Shape& shape,
                         UseGeometry use_geometry) {
  if (definition.scale() != nullptr) shape.scale = check_scale(from_protocol(*definition.scale()));
  if (!definition.geometry().has_value()) {
    shape.collider = read_primitive(definition);
    if (shape.scale != no_scale)
      refuse("scale", "is only for geometry; give a sphere, box, capsule or cylinder its size");
    return;
  }
  if (definition.kind_type() != protocol::ShapeKind::NONE) {
    refuse("geometry", "cannot be given beside a sphere, box, capsule or cylinder");
  }
  shape.geometry = check_id("geometry", *definition.geometry());
  shape.instance = use_geometry(shape.geometry, shape.scale);
  shape.collider = shape.instance->collider();
}

/// A direction whose length is this near to 1 keeps its bits, since normalising twice is not exact.
constexpr double unit_direction_tolerance = 1e-6;

Vec3 read_one_way(const protocol::Vec3* given) {
  const Position direction = read_vector("one_way", given, limits::max_size_m);
  const double size = length(direction);
  if (size < unit_direction_tolerance) refuse("one_way", "has no direction");
  return convert<Real>(abs(size - 1) <= unit_direction_tolerance ? direction : direction / size);
}

}  // namespace

Material read_material(const protocol::Material& definition) { return material_of(definition); }

Shape read_shape(const protocol::ShapeDef& definition, Id default_id, UseGeometry use_geometry) {
  Shape shape;
  shape.id = check_id("id", definition.id().value_or(default_id));
  shape.name = read_name(definition.name());
  read_shape_collider(definition, shape, use_geometry);
  shape.local = {convert<Real>(read_vector("position", definition.position(), limits::max_size_m)),
                 read_rotation("rotation", definition.rotation())};
  if (definition.density() != 0) {
    shape.density =
        Real(check_number("density", definition.density(), limits::min_density_kg_per_m3,
                          limits::max_density_kg_per_m3));
  }
  shape.material = material_of(definition);
  check_list_length("materials", size_of(definition.materials()), limits::max_materials_per_shape);
  for (Index i = 0; i < size_of(definition.materials()); ++i) {
    shape.materials.push_back(
        within("materials", i, [&] { return read_material(*definition.materials()->Get(i)); }));
  }
  shape.category = definition.category();
  shape.mask = definition.mask();
  shape.sensor = definition.sensor();
  shape.hit_events = definition.hit_events();
  if (definition.one_way() != nullptr) shape.one_way = read_one_way(definition.one_way());
  return shape;
}

Vec3 check_scale(Position scale) {
  for (int axis = 0; axis < 3; ++axis) {
    check_number("scale", abs(scale[axis]), float(limits::min_scale), limits::max_scale);
  }
  return convert<Real>(scale);
}

void check_scaled_parts(std::size_t parts) {
  if (parts <= limits::max_scaled_parts) return;
  refuse("scale",
         "would take the world's scaled shapes past " + std::to_string(limits::max_scaled_parts) +
             " triangles; make geometry of that size instead",
         ErrorCode::LimitExceeded);
}

void check_one_way(const Shape& shape, const Revision& revision) {
  if (shape.one_way == Vec3{}) return;
  require_feature("one_way", revision, &Revision::one_way_shapes);
  if (shape.sensor) refuse("one_way", "cannot be given to a sensor, which is solid on no side");
  if (abs(length(convert<double>(shape.one_way)) - 1) > 2 * unit_direction_tolerance)
    refuse("one_way", "is not a unit vector");
}

void check_shape_fits(const Shape& shape, BodyType type) {
  const std::uint32_t needed = material_count(shape.collider);
  if (!shape.materials.empty() && shape.materials.size() < needed) {
    refuse("materials", "has " + std::to_string(shape.materials.size()) +
                            ", but the geometry uses " + std::to_string(needed));
  }
  if (!is_composite(shape.collider.kind)) return;
  if (type == BodyType::Dynamic) {
    refuse("geometry",
           "is a mesh, height field or compound, which only a static or kinematic body can have; "
           "use hulls");
  }
  if (shape.sensor) refuse("sensor", "cannot be a mesh, height field or compound; use a hull");
}

}  // namespace reprise
