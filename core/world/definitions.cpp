#include "world/definitions.hpp"

#include "reprise/limits.hpp"
#include "world/checks.hpp"

namespace reprise {
namespace {

constexpr Vec3 default_gravity{0, Real(-9.81), 0};

Transform read_transform(const protocol::Vec3* position, const protocol::Quat* rotation) {
  return {convert<Real>(read_vector("position", position, limits::max_size_m)),
          read_rotation("rotation", rotation)};
}

Collider read_primitive(const protocol::ShapeDef& shape) {
  if (const auto* sphere = shape.kind_as_Sphere()) return read_collider(*sphere);
  if (const auto* capsule = shape.kind_as_Capsule()) return read_collider(*capsule);
  if (const auto* box = shape.kind_as_Box()) return read_collider(*box);
  refuse("", "needs one of sphere, box, capsule or geometry");
}

Shape read_shape(const protocol::ShapeDef& definition, Id default_id,
                 FunctionRef<Collider(Id)> use_geometry) {
  Shape shape;
  shape.id = check_id("id", definition.id().value_or(default_id));
  shape.name = read_name(definition.name());
  if (definition.geometry().has_value()) {
    if (definition.kind_type() != protocol::ShapeKind::NONE) {
      refuse("geometry", "cannot be given beside a sphere, box or capsule");
    }
    shape.geometry = check_id("geometry", *definition.geometry());
    shape.collider = use_geometry(shape.geometry);
  } else {
    shape.collider = read_primitive(definition);
  }
  shape.local = read_transform(definition.position(), definition.rotation());
  if (definition.density() != 0) {
    shape.density =
        Real(check_number("density", definition.density(), limits::min_density_kg_per_m3,
                          limits::max_density_kg_per_m3));
  }
  shape.friction = Real(check_number("friction", definition.friction(), 0, limits::max_friction));
  shape.restitution = Real(check_number("restitution", definition.restitution(), 0, 1));
  shape.category = definition.category();
  shape.mask = definition.mask();
  shape.sensor = definition.sensor();
  return shape;
}

void read_shapes(const protocol::BodyDef& definition, NewBody& made,
                 FunctionRef<Collider(Id)> use_geometry) {
  const Index count = size_of(definition.shapes());
  check_list_length("shapes", count, limits::max_shapes_per_body);
  made.shapes.reserve(count);
  for (Index i = 0; i < count; ++i) {
    within("shapes", i, [&] {
      made.shapes.push_back(read_shape(*definition.shapes()->Get(i), i + 1, use_geometry));
      check_shape_suits_body(made.shapes.back(), made.body);
    });
  }
  std::ranges::sort(made.shapes, {}, &Shape::id);
  const auto twin = std::ranges::adjacent_find(made.shapes, {}, &Shape::id);
  if (twin != made.shapes.end()) {
    refuse("shapes", "two have the id " + std::to_string(twin->id), ErrorCode::AlreadyExists);
  }
}

}  // namespace

Settings read_settings(const protocol::Settings* given) {
  flatbuffers::FlatBufferBuilder defaults;
  if (given == nullptr)
    given = flatbuffers::GetTemporaryPointer(defaults, protocol::CreateSettings(defaults));
  const auto count = [](std::string_view field, std::uint32_t value) {
    return check_count(field, value, 0, limits::max_count_setting);
  };
  return {
      .tick_rate = check_number("tick_rate", given->tick_rate(), limits::min_tick_rate_hz,
                                limits::max_tick_rate_hz),
      .substeps = check_count("substeps", given->substeps(), 1, limits::max_substeps),
      .gravity = given->gravity() == nullptr
                     ? default_gravity
                     : convert<Real>(
                           read_vector("gravity", given->gravity(), limits::max_gravity_m_per_s2)),
      .sleep = given->sleep(),
      .continuous = given->continuous(),
      .restitution_threshold = Real(check_number(
          "restitution_threshold", given->restitution_threshold(), 0, limits::max_speed_m_per_s)),
      .max_bodies = count("max_bodies", given->max_bodies()),
      .max_joints = count("max_joints", given->max_joints()),
      .max_contacts = count("max_contacts", given->max_contacts())};
}

void check_shape_suits_body(const Shape& shape, const Body& body) {
  if (!is_composite(shape.collider.kind)) return;
  if (body.type == BodyType::Dynamic) {
    refuse("geometry",
           "is a mesh, height field or compound, which only a static or kinematic body can have; "
           "use hulls");
  }
  if (shape.sensor) refuse("sensor", "cannot be a mesh, height field or compound; use a hull");
}

NewBody read_body(const protocol::BodyDef& definition, FunctionRef<Collider(Id)> use_geometry) {
  NewBody made;
  Body& body = made.body;
  body.id = check_id("id", definition.id());
  made.name = read_name(definition.name());
  if (definition.type() > protocol::BodyType::MAX)
    refuse("type", "must be static, kinematic or dynamic");
  body.type = BodyType(definition.type());
  body.awake = body.type != BodyType::Static;
  body.position = read_vector("position", definition.position(), limits::max_position_m);
  body.rotation = read_rotation("rotation", definition.rotation());
  const Vec3 linear =
      read_velocity("linear_velocity", definition.linear_velocity(), limits::max_speed_m_per_s);
  const Vec3 angular =
      read_velocity("angular_velocity", definition.angular_velocity(), limits::max_spin_rad_per_s);
  body.lock_rotation = definition.lock_rotation();
  if (body.awake) body.linear_velocity = linear;
  if (body.awake && !body.lock_rotation) body.angular_velocity = angular;
  body.linear_damping = Real(
      check_number("linear_damping", definition.linear_damping(), 0, limits::max_damping_per_s));
  body.angular_damping = Real(
      check_number("angular_damping", definition.angular_damping(), 0, limits::max_damping_per_s));
  body.gravity_factor = Real(check_number("gravity_factor", definition.gravity_factor(),
                                          -limits::max_gravity_factor, limits::max_gravity_factor));
  body.bullet = definition.bullet();
  body.gyroscopic = definition.gyroscopic();
  read_shapes(definition, made, use_geometry);
  derive_mass(made);
  return made;
}

}  // namespace reprise
