#include "reprise/limits.hpp"
#include "world/commands/command_handlers.hpp"
#include "world/commands/explosion.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/forces.hpp"
#include "world/operations/waking.hpp"

namespace reprise {
namespace {

/// An edit that wakes a dynamic body and acts on it, and leaves any other body alone.
template <class Change>
Edit on_dynamic_body(Id id, Change change) {
  return [id, change](WorldState& world) {
    const Index slot = world.order.find(id);
    if (world.bodies[slot].type != BodyType::Dynamic || !world.bodies[slot].enabled) return;
    wake(world, slot);
    change(world.bodies[slot]);
    world.changed.push_back(id);
  };
}

std::optional<Position> read_point(const protocol::Vec3* point) {
  if (point == nullptr) return std::nullopt;
  return read_vector("point", point, limits::max_position_m);
}

}  // namespace

Edit plan(const protocol::ApplyImpulse& command, BatchValidator& validator) {
  const Id id = validator.require_body("body", command.body());
  const Position impulse = require_vector("impulse", command.impulse(), limits::max_load);
  return on_dynamic_body(id, [impulse, point = read_point(command.point())](Body& body) {
    add_impulse(body, impulse, moment_of(body, impulse, point));
  });
}

Edit plan(const protocol::ApplyAngularImpulse& command, BatchValidator& validator) {
  const Id id = validator.require_body("body", command.body());
  const Position impulse = require_vector("impulse", command.impulse(), limits::max_load);
  return on_dynamic_body(id, [impulse](Body& body) { add_impulse(body, {}, impulse); });
}

Edit plan(const protocol::ApplyForce& command, BatchValidator& validator) {
  const Id id = validator.require_body("body", command.body());
  const Position force = require_vector("force", command.force(), limits::max_load);
  return on_dynamic_body(id, [force, point = read_point(command.point())](Body& body) {
    add_force(body, force, moment_of(body, force, point));
  });
}

Edit plan(const protocol::ApplyTorque& command, BatchValidator& validator) {
  const Id id = validator.require_body("body", command.body());
  const Position torque = require_vector("torque", command.torque(), limits::max_load);
  return on_dynamic_body(id, [torque](Body& body) { add_force(body, {}, torque); });
}

Edit plan(const protocol::SetGravity& command, BatchValidator&) {
  const Vec3 gravity =
      convert<Real>(require_vector("gravity", command.gravity(), limits::max_gravity_m_per_s2));
  return [gravity](WorldState& world) {
    if (std::exchange(world.settings.gravity, gravity) == gravity) return;
    for (Index slot = 0; slot < world.bodies.slots().size(); ++slot) wake_dynamic(world, slot);
  };
}

Edit plan(const protocol::Explode& command, BatchValidator&) {
  const Explosion blast{read_vector("position", command.position(), limits::max_position_m),
                        check_number("radius", command.radius(), 0, limits::max_size_m),
                        check_number("falloff", command.falloff(), 0, limits::max_size_m),
                        check_number("impulse_per_area", command.impulse_per_area(),
                                     -limits::max_load, limits::max_load),
                        command.mask()};
  return [blast](WorldState& world) { explode(world, blast); };
}

}  // namespace reprise
