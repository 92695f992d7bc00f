#include "reprise/limits.hpp"
#include "world/commands/command_handlers.hpp"
#include "world/commands/explosion.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/forces.hpp"
#include "world/operations/waking.hpp"

namespace reprise {
namespace {

Edit edit_of(const Load& load) {
  return [load](WorldState& world) { apply_load(world, world.order.find(load.body), load); };
}

std::optional<Position> read_point(const protocol::Vec3* point) {
  if (point == nullptr) return std::nullopt;
  return read_vector("point", point, limits::max_position_m);
}

}  // namespace

Edit plan(const protocol::ApplyImpulse& command, BatchValidator& validator) {
  const Id id = validator.require_body("body", command.body());
  const Position impulse = require_vector("impulse", command.impulse(), limits::max_load);
  return edit_of({true, false, id, impulse, read_point(command.point())});
}

Edit plan(const protocol::ApplyAngularImpulse& command, BatchValidator& validator) {
  const Id id = validator.require_body("body", command.body());
  const Position impulse = require_vector("impulse", command.impulse(), limits::max_load);
  return edit_of({true, true, id, impulse});
}

Edit plan(const protocol::ApplyForce& command, BatchValidator& validator) {
  const Id id = validator.require_body("body", command.body());
  const Position force = require_vector("force", command.force(), limits::max_load);
  return edit_of({false, false, id, force, read_point(command.point())});
}

Edit plan(const protocol::ApplyTorque& command, BatchValidator& validator) {
  const Id id = validator.require_body("body", command.body());
  const Position torque = require_vector("torque", command.torque(), limits::max_load);
  return edit_of({false, true, id, torque});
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
