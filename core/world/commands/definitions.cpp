#include "world/commands/definitions.hpp"

#include "dynamics/locks.hpp"
#include "reprise/limits.hpp"
#include "world/commands/body_options.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/forces.hpp"
#include "world/operations/revision_checks.hpp"

namespace reprise {
namespace {

constexpr Vec3 default_gravity{0, Real(-9.81), 0};

/// A body's definition has the same four fields as SetMass.
MassOverride mass_of(const auto& definition) {
  MassOverride given;
  if (definition.mass().has_value()) {
    given.mass =
        Real(check_number("mass", *definition.mass(), limits::min_mass_kg, limits::max_mass_kg));
  }
  given.has_centre = definition.centre_of_mass() != nullptr;
  given.centre =
      convert<Real>(read_vector("centre_of_mass", definition.centre_of_mass(), limits::max_size_m));
  const Quat axes = read_rotation("inertia_rotation", definition.inertia_rotation());
  if (definition.inertia() == nullptr) {
    if (definition.inertia_rotation() != nullptr)
      refuse("inertia_rotation", "needs an inertia to turn");
    return given;
  }
  const auto moment = [](double value) {
    return Real(
        check_number("inertia", value, limits::min_inertia_kg_m2, limits::max_inertia_kg_m2));
  };
  const protocol::Vec3& moments = *definition.inertia();
  given.inertia =
      rotate(axes, Sym3{moment(moments.x()), moment(moments.y()), moment(moments.z()), 0, 0, 0});
  return given;
}

void read_shapes(const protocol::BodyDef& definition, NewBody& made, UseGeometry use_geometry) {
  const Index count = size_of(definition.shapes());
  check_list_length("shapes", count, limits::max_shapes_per_body);
  made.shapes.reserve(count);
  for (Index i = 0; i < count; ++i) {
    within("shapes", i, [&] {
      made.shapes.push_back(read_shape(*definition.shapes()->Get(i), i + 1, use_geometry));
      check_shape_fits(made.shapes.back(), made.body.type);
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
      .restitution_passes = check_count("restitution_passes", given->restitution_passes(), 1,
                                        limits::max_restitution_passes),
      .restitution_propagation = given->restitution_propagation(),
      .continuous_threshold =
          Real(check_number("continuous_threshold", given->continuous_threshold(), 0,
                            limits::max_continuous_threshold)),
      .hit_threshold =
          Real(check_number("hit_threshold", given->hit_threshold(), 0, limits::max_speed_m_per_s)),
      .max_bodies = count("max_bodies", given->max_bodies()),
      .max_joints = count("max_joints", given->max_joints()),
      .max_contacts = count("max_contacts", given->max_contacts()),
      .max_geometry_bytes = given->max_geometry_bytes() == 0
                                ? 0
                                : check_id("max_geometry_bytes", given->max_geometry_bytes()),
      .revision =
          &require_revision("revision", given->revision().value_or(newest_revision.number))};
}

BodyType read_body_type(protocol::BodyType type) {
  if (type > protocol::BodyType::MAX) refuse("type", "must be static, kinematic or dynamic");
  return BodyType(type);
}

std::uint8_t read_locks(const protocol::Locks* locks) {
  if (locks == nullptr) return 0;
  unsigned bits = 0;
  for (const bool locked :
       {locks->about_z(), locks->about_y(), locks->about_x(), locks->z(), locks->y(), locks->x()}) {
    bits = bits << 1 | (locked ? 1 : 0);
  }
  return std::uint8_t(bits);
}

MassOverride read_mass(const protocol::SetMass& command) { return mass_of(command); }

NewBody read_body(const protocol::BodyDef& definition, UseGeometry use_geometry) {
  NewBody made;
  Body& body = made.body;
  body.id = check_id("id", definition.id());
  made.name = read_name(definition.name());
  body.type = read_body_type(definition.type());
  body.enabled = definition.enabled();
  body.awake = body.enabled && body.type != BodyType::Static;
  body.needs_sensor_update = !body.awake;
  body.position = read_vector("position", definition.position(), limits::max_position_m);
  body.rotation = read_rotation("rotation", definition.rotation());
  const Vec3 linear =
      read_velocity("linear_velocity", definition.linear_velocity(), limits::max_speed_m_per_s);
  const Vec3 angular =
      read_velocity("angular_velocity", definition.angular_velocity(), limits::max_spin_rad_per_s);
  if (body.awake) {
    body.linear_velocity = linear;
    body.angular_velocity = angular;
  }
  body.locks = read_locks(definition.locks());
  if (definition.lock_rotation()) body.locks |= all_rotations_locked;
  apply_locks(body);
  read_body_options(definition, [&](auto member, auto value) { body.*member = value; });
  made.given_mass = mass_of(definition);
  read_shapes(definition, made, use_geometry);
  derive_mass(made);
  return made;
}

}  // namespace reprise
