#include "reprise/limits.hpp"
#include "world/checks.hpp"
#include "world/commands/body_edits.hpp"
#include "world/commands/definitions.hpp"
#include "world/commands/plans.hpp"
#include "world/history/touch.hpp"
#include "world/loads.hpp"
#include "world/snapshots/character_records.hpp"
#include "world/stages/characters.hpp"
#include "world/stages/sleep.hpp"
#include "world/stages/targets.hpp"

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

/// What SetBody gives.
struct BodyChanges {
  std::optional<std::string> name;
  std::optional<std::uint64_t> user_value;
  std::optional<Real> linear_damping, angular_damping, gravity_factor;
  std::optional<bool> bullet, gyroscopic, allow_sleep;
  std::optional<std::uint8_t> locks;
};

BodyChanges read_changes(const protocol::SetBody& command) {
  BodyChanges changes;
  if (command.name() != nullptr) changes.name = read_name(command.name());
  changes.user_value = command.user_value();
  if (const auto value = command.linear_damping())
    changes.linear_damping = read_damping("linear_damping", *value);
  if (const auto value = command.angular_damping())
    changes.angular_damping = read_damping("angular_damping", *value);
  if (const auto value = command.gravity_factor())
    changes.gravity_factor = read_gravity_factor(*value);
  changes.bullet = command.bullet();
  changes.gyroscopic = command.gyroscopic();
  changes.allow_sleep = command.allow_sleep();
  if (command.locks() != nullptr) changes.locks = read_locks(command.locks());
  // An empty string does not survive a copy through FlatBuffers' object API, so it means no change.
  if (changes.name == "") changes.name.reset();
  return changes;
}

Index body_to_edit(WorldState& world, Id id) {
  const Index slot = world.order.find(id);
  touch_body(world, slot);
  return slot;
}

Edit on_body(Id id, void (*act)(WorldState&, Index)) {
  return [id, act](WorldState& world) { act(world, body_to_edit(world, id)); };
}

}  // namespace

Edit plan(const protocol::BodyDef& command, Draft& draft) {
  NewBody made =
      read_body(command, [&](Id id, Vec3 scale) { return draft.use_geometry(id, scale); });
  draft.add_body(made.body.id, made.body.type, made.shapes);
  return [made = std::move(made)](WorldState& world) mutable {
    const Index slot = add_body(world, std::move(made));
    if (world.bodies[slot].type == BodyType::Static) wake_overlapping(world, slot);
  };
}

Edit plan(const protocol::DestroyBody& command, Draft& draft) {
  draft.remove_body(command.body());
  return [id = command.body()](WorldState& world) {
    const Index slot = body_to_edit(world, id);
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
    const Index slot = body_to_edit(world, id);
    Body& body = world.bodies[slot];
    wake(world, slot);
    if (!body.awake) return;
    if (linear) body.linear_velocity = *linear;
    if (linear && body.character) halt_character(world, id);
    if (angular) body.angular_velocity = *angular;
    obey_locks(body);
    body.stop_in = 0;
    world.changed.push_back(id);
  };
}

Edit plan(const protocol::SetPose& command, Draft& draft) {
  const Id id = draft.require_body("body", command.body());
  const auto position = optional_position(command.position());
  const auto rotation = optional_rotation(command.rotation());
  if (rotation && !is_upright(*rotation) && draft.is_character(id))
    refuse("rotation", "may turn a character about y only");
  return [id, position, rotation](WorldState& world) {
    const Index slot = body_to_edit(world, id);
    const Body& body = world.bodies[slot];
    wake(world, slot);
    wake_linked(world, slot);

    place_body(world, slot, position.value_or(body.position), rotation.value_or(body.rotation));
    if (body.type == BodyType::Static) wake_overlapping(world, slot);
  };
}

Edit plan(const protocol::SetTarget& command, Draft& draft) {
  const Id id = draft.require_plain_body("body", command.body());
  const auto position = optional_position(command.position());
  const auto rotation = optional_rotation(command.rotation());
  const std::uint32_t ticks = check_count("ticks", command.ticks(), 1, limits::max_target_ticks);
  return [id, position, rotation, ticks](WorldState& world) {
    const Index slot = body_to_edit(world, id);
    Body& body = world.bodies[slot];
    if (body.type != BodyType::Kinematic || !body.enabled) return;
    wake(world, slot);
    aim_at(body, position.value_or(body.position), rotation.value_or(body.rotation), ticks,
           world.settings);
    world.changed.push_back(id);
  };
}

Edit plan(const protocol::SetBody& command, Draft& draft) {
  const Id id = draft.require_body("body", command.body());
  if (command.locks() != nullptr && draft.is_character(id))
    refuse("locks", "cannot be changed on a character");
  return [id, changes = read_changes(command)](WorldState& world) {
    const Index slot = body_to_edit(world, id);
    Body& body = world.bodies[slot];
    wake(world, slot);
    const auto change = [](auto& field, const auto& value) { field = value.value_or(field); };
    change(world.body_names[slot], changes.name);
    change(body.user_value, changes.user_value);
    change(body.linear_damping, changes.linear_damping);
    change(body.angular_damping, changes.angular_damping);
    change(body.gravity_factor, changes.gravity_factor);
    change(body.bullet, changes.bullet);
    change(body.gyroscopic, changes.gyroscopic);
    change(body.allow_sleep, changes.allow_sleep);
    change(body.locks, changes.locks);
    obey_locks(body);
    world.changed.push_back(id);
  };
}

Edit plan(const protocol::SetMass& command, Draft& draft) {
  const Id id = draft.require_plain_body("body", command.body());
  return [id, given = read_mass(command)](WorldState& world) {
    override_mass(world, body_to_edit(world, id), given);
  };
}

Edit plan(const protocol::SetType& command, Draft& draft) {
  const Id id = draft.require_plain_body("body", command.body());
  const BodyType type = read_body_type(command.type());
  draft.set_type(id, type);
  return [id, type](WorldState& world) { change_type(world, body_to_edit(world, id), type); };
}

Edit plan(const protocol::EnableBody& command, Draft& draft) {
  return on_body(draft.require_body("body", command.body()), enable_body);
}

Edit plan(const protocol::DisableBody& command, Draft& draft) {
  return on_body(draft.require_body("body", command.body()), disable_body);
}

Edit plan(const protocol::WakeBody& command, Draft& draft) {
  return on_body(draft.require_body("body", command.body()), wake);
}

Edit plan(const protocol::SleepBody& command, Draft& draft) {
  return on_body(draft.require_body("body", command.body()), put_to_sleep);
}

}  // namespace reprise
