#include "reprise/limits.hpp"
#include "world/checks.hpp"
#include "world/definitions.hpp"
#include "world/plans.hpp"
#include "world/sleep.hpp"

namespace reprise {

Edit plan(const protocol::BodyDef& command, Draft& draft) {
  NewBody made = read_body(command, [&](Id id) { return draft.use_geometry(id); });
  draft.add_body(made.body.id, made.shapes);
  return [made = std::move(made)](WorldState& world) mutable {
    const Index slot = add_body(world, std::move(made));
    if (world.bodies[slot].type == BodyType::Static) wake_overlapping(world, slot);
  };
}

Edit plan(const protocol::DestroyBody& command, Draft& draft) {
  draft.remove_body(command.body());
  return [id = command.body()](WorldState& world) {
    const Index slot = world.order.find(id);
    wake_linked(world, slot);
    remove_body(world, slot);
  };
}

Edit plan(const protocol::SetVelocity& command, Draft& draft) {
  const Id id = draft.require_body("body", command.body());
  std::optional<Vec3> linear, angular;
  if (command.linear() != nullptr)
    linear = read_velocity("linear", command.linear(), limits::max_speed_m_per_s);
  if (command.angular() != nullptr)
    angular = read_velocity("angular", command.angular(), limits::max_spin_rad_per_s);
  return [id, linear, angular](WorldState& world) {
    const Index slot = world.order.find(id);
    Body& body = world.bodies[slot];
    if (body.type == BodyType::Static) return;
    wake(world, slot);
    if (linear) body.linear_velocity = *linear;
    if (angular && !body.lock_rotation) body.angular_velocity = *angular;
    world.changed.push_back(id);
  };
}

Edit plan(const protocol::SetPose& command, Draft& draft) {
  const Id id = draft.require_body("body", command.body());
  std::optional<Position> position;
  std::optional<Quat> rotation;
  if (command.position() != nullptr)
    position = read_vector("position", command.position(), limits::max_position_m);
  if (command.rotation() != nullptr) rotation = read_rotation("rotation", command.rotation());
  return [id, position, rotation](WorldState& world) {
    const Index slot = world.order.find(id);
    const Body& body = world.bodies[slot];
    wake(world, slot);
    wake_linked(world, slot);
    if (body.type == BodyType::Static) wake_sensed(world, slot);
    place_body(world, slot, position.value_or(body.position), rotation.value_or(body.rotation));
    if (body.type == BodyType::Static) wake_overlapping(world, slot);
  };
}

}  // namespace reprise
