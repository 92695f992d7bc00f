#include "reprise/limits.hpp"
#include "reprise/plain/list.hpp"
#include "world/commands/body_edits.hpp"
#include "world/commands/body_options.hpp"
#include "world/commands/command_handlers.hpp"
#include "world/commands/definitions.hpp"
#include "world/operations/characters.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/forces.hpp"
#include "world/operations/joints.hpp"
#include "world/operations/one_way_shapes.hpp"
#include "world/operations/pose_keeping.hpp"
#include "world/operations/revision_checks.hpp"
#include "world/operations/waking.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

std::optional<Position> optional_position(const protocol::Vec3* position) {
  if (position == nullptr) return std::nullopt;
  return read_vector("position", position, limits::max_position_m);
}

std::optional<Quat> optional_rotation(const protocol::Quat* rotation) {
  if (rotation == nullptr) return std::nullopt;
  return read_rotation("rotation", rotation);
}

Index body_to_edit(WorldState& world, Id id) {
  const Index slot = world.order.find(id);
  before_body_write(world, slot);
  return slot;
}

Edit on_body(Id id, void (*change)(WorldState&, Index)) {
  return [id, change](WorldState& world) { change(world, body_to_edit(world, id)); };
}

}  // namespace

Edit plan(const protocol::BodyDef& command, BatchValidator& validator) {
  NewBody made =
      read_body(command, [&](Id id, Vec3 scale) { return validator.use_geometry(id, scale); });
  if (command.min_substeps() != 0)
    require_feature("min_substeps", validator.revision(), &Revision::body_substeps);
  validator.add_pose_history(command.pose_history_ticks());
  validator.add_body(made.body.id, made.body.type, made.shapes);
  for (Index i = 0; i < made.shapes.size(); ++i) {
    const Id id = command.shapes()->Get(i)->id().value_or(i + 1);
    const Shape& shape = *std::ranges::lower_bound(made.shapes, id, {}, &Shape::id);
    within("shapes", i, [&] {
      if (shape.geometry == 0) require_collider(validator.revision(), shape.collider);
      check_one_way(shape, validator.revision());
    });
  }
  return [made = std::move(made)](WorldState& world) mutable {
    const Index slot = add_body(world, std::move(made));
    keep_absence(world, slot);
    if (world.bodies[slot].type == BodyType::Static) wake_overlapping(world, slot);
  };
}

Edit plan(const protocol::DestroyBody& command, BatchValidator& validator) {
  validator.remove_body(command.body());
  return [id = command.body()](WorldState& world) {
    const Index slot = body_to_edit(world, id);
    wake_linked(world, slot);
    remove_body(world, slot);
  };
}

Edit plan(const protocol::SetVelocity& command, BatchValidator& validator) {
  const Id id = validator.require_body("body", command.body());
  std::optional<Vec3> linear, angular;
  if (command.linear() != nullptr)
    linear = read_velocity("linear", command.linear(), limits::max_speed_m_per_s);
  if (command.angular() != nullptr)
    angular = read_velocity("angular", command.angular(), limits::max_spin_rad_per_s);
  return [id, linear, angular](WorldState& world) {
    const Index slot = body_to_edit(world, id);
    Body& body = world.bodies[slot];
    wake(world, slot);
    if (!body.awake) return;
    if (linear) body.linear_velocity = *linear;
    if (linear && body.character) halt_character(world, id);
    if (angular) body.angular_velocity = *angular;
    apply_locks(body);
    body.stop_in = 0;
    world.changed.push_back(id);
  };
}

Edit plan(const protocol::SetPose& command, BatchValidator& validator) {
  const Id id = validator.require_body("body", command.body());
  const auto position = optional_position(command.position());
  const auto rotation = optional_rotation(command.rotation());
  if (rotation && !is_upright(*rotation) && validator.is_character(id))
    refuse("rotation", "may turn a character about y only");
  return [id, position, rotation](WorldState& world) {
    const Index slot = body_to_edit(world, id);
    const Body& body = world.bodies[slot];
    wake(world, slot);
    wake_linked(world, slot);

    place_body(world, slot, position.value_or(body.position), rotation.value_or(body.rotation));
    reconsider_one_way_contacts(world, slot);
    recount_hinges(world, slot);
    if (body.type == BodyType::Static) wake_overlapping(world, slot);
  };
}

Edit plan(const protocol::SetTarget& command, BatchValidator& validator) {
  const Id id = validator.require_plain_body("body", command.body());
  const auto position = optional_position(command.position());
  const auto rotation = optional_rotation(command.rotation());
  const std::uint32_t ticks = check_count("ticks", command.ticks(), 1, limits::max_target_ticks);
  return [id, position, rotation, ticks](WorldState& world) {
    const Index slot = body_to_edit(world, id);
    Body& body = world.bodies[slot];
    if (body.type != BodyType::Kinematic || !body.enabled) return;
    wake(world, slot);
    set_kinematic_target(body, position.value_or(body.position), rotation.value_or(body.rotation),
                         ticks, world.settings);
    world.changed.push_back(id);
  };
}

Edit plan(const protocol::SetBody& command, BatchValidator& validator) {
  const Id id = validator.require_body("body", command.body());
  if (command.locks() != nullptr && validator.is_character(id))
    refuse("locks", "cannot be changed on a character");
  std::string name = read_name(command.name());
  plain::List<UniqueFunction<void(Body&)>> changes;
  const auto change = [&](auto member, auto value) {
    changes.emplace_back([=](Body& body) { body.*member = value; });
  };
  read_body_options(command, change);
  if (command.min_substeps().value_or(0) != 0)
    require_feature("min_substeps", validator.revision(), &Revision::body_substeps);
  validator.add_pose_history(command.pose_history_ticks().value_or(0));
  if (command.locks() != nullptr) change(&Body::locks, read_locks(command.locks()));
  return [id, name = std::move(name), changes = std::move(changes)](WorldState& world) {
    const Index slot = body_to_edit(world, id);
    Body& body = world.bodies[slot];
    wake(world, slot);
    // An empty string does not survive a copy through FlatBuffers' object API, so it is no change.
    if (!name.empty()) world.body_extras.own(slot).name = name;
    world.pose_history_ticks -= body.pose_history_ticks;
    for (const auto& apply : changes) apply(body);
    world.pose_history_ticks += body.pose_history_ticks;
    apply_locks(body);
    fit_pose_history(world, slot);
    world.changed.push_back(id);
  };
}

Edit plan(const protocol::SetMass& command, BatchValidator& validator) {
  const Id id = validator.require_plain_body("body", command.body());
  return [id, given = read_mass(command)](WorldState& world) {
    override_mass(world, body_to_edit(world, id), given);
  };
}

Edit plan(const protocol::SetType& command, BatchValidator& validator) {
  const Id id = validator.require_plain_body("body", command.body());
  const BodyType type = read_body_type(command.type());
  validator.set_type(id, type);
  return [id, type](WorldState& world) { change_type(world, body_to_edit(world, id), type); };
}

Edit plan(const protocol::EnableBody& command, BatchValidator& validator) {
  return on_body(validator.require_body("body", command.body()), enable_body);
}

Edit plan(const protocol::DisableBody& command, BatchValidator& validator) {
  return on_body(validator.require_body("body", command.body()), disable_body);
}

Edit plan(const protocol::WakeBody& command, BatchValidator& validator) {
  return on_body(validator.require_body("body", command.body()), wake);
}

Edit plan(const protocol::SleepBody& command, BatchValidator& validator) {
  return on_body(validator.require_body("body", command.body()), put_to_sleep);
}

}  // namespace reprise
