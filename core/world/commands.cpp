#include "world/commands.hpp"

#include <functional>

#include "reprise/limits.hpp"
#include "world/checks.hpp"
#include "world/definitions.hpp"
#include "world/draft.hpp"
#include "world/joints.hpp"
#include "world/loads.hpp"
#include "world/sleep.hpp"

namespace reprise {
namespace {

using Edit = std::function<void(WorldState&)>;

Edit plan(const protocol::GeometryDef& command, Draft& draft) {
  GeometryEntry entry = read_geometry(command);
  draft.add_geometry(entry);
  return [entry = std::move(entry)](WorldState& world) { world.geometry.add(entry); };
}

Edit plan(const protocol::DestroyGeometry& command, Draft& draft) {
  draft.remove_geometry(command.geometry());
  return [id = command.geometry()](WorldState& world) { world.geometry.remove(id); };
}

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

Edit plan(const protocol::JointDef& command, Draft& draft) {
  JointSlot joint = read_joint(command);
  draft.add_joint(joint);
  return [joint = std::move(joint)](WorldState& world) {
    for (const Id body : {joint.body_a, joint.body_b}) wake_dynamic(world, world.order.find(body));
    add_joint(world, joint);
  };
}

Edit plan(const protocol::DestroyJoint& command, Draft& draft) {
  draft.remove_joint(command.joint());
  return [id = command.joint()](WorldState& world) {
    const Index slot = world.joint_slots.at(id);
    for (const Index body : world.joints[slot].edge.body) wake_dynamic(world, body);
    remove_joint(world, slot);
  };
}

/// An edit that wakes a dynamic body and acts on it, and leaves any other body alone.
template <class Act>
Edit on_dynamic_body(Id id, Act act) {
  return [id, act](WorldState& world) {
    const Index slot = world.order.find(id);
    if (world.bodies[slot].type != BodyType::Dynamic) return;
    wake(world, slot);
    act(world.bodies[slot]);
    world.changed.push_back(id);
  };
}

std::optional<Position> read_point(const protocol::Vec3* point) {
  if (point == nullptr) return std::nullopt;
  return read_vector("point", point, limits::max_position_m);
}

Edit plan(const protocol::ApplyImpulse& command, Draft& draft) {
  const Id id = draft.require_body("body", command.body());
  const Position impulse = require_vector("impulse", command.impulse(), limits::max_load);
  return on_dynamic_body(id, [impulse, point = read_point(command.point())](Body& body) {
    add_impulse(body, impulse, moment_of(body, impulse, point));
  });
}

Edit plan(const protocol::ApplyAngularImpulse& command, Draft& draft) {
  const Id id = draft.require_body("body", command.body());
  const Position impulse = require_vector("impulse", command.impulse(), limits::max_load);
  return on_dynamic_body(id, [impulse](Body& body) { add_impulse(body, {}, impulse); });
}

Edit plan(const protocol::ApplyForce& command, Draft& draft) {
  const Id id = draft.require_body("body", command.body());
  const Position force = require_vector("force", command.force(), limits::max_load);
  return on_dynamic_body(id, [force, point = read_point(command.point())](Body& body) {
    add_force(body, force, moment_of(body, force, point));
  });
}

Edit plan(const protocol::ApplyTorque& command, Draft& draft) {
  const Id id = draft.require_body("body", command.body());
  const Position torque = require_vector("torque", command.torque(), limits::max_load);
  return on_dynamic_body(id, [torque](Body& body) { add_force(body, {}, torque); });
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

Edit plan(const protocol::SetGravity& command, Draft&) {
  const Vec3 gravity =
      convert<Real>(require_vector("gravity", command.gravity(), limits::max_gravity_m_per_s2));
  return [gravity](WorldState& world) {
    if (std::exchange(world.settings.gravity, gravity) == gravity) return;
    for (Index slot = 0; slot < world.bodies.slots().size(); ++slot) wake_dynamic(world, slot);
  };
}

template <class Table>
Edit plan_as(std::string_view name, const protocol::Command& command, Draft& draft) {
  return within(name, [&] {
    const Table* table = command.action_as<Table>();
    if (table == nullptr) refuse("", "has no value");
    return plan(*table, draft);
  });
}

Edit plan(const protocol::Command& command, Draft& draft) {
  namespace p = protocol;
  switch (command.action_type()) {
    case p::Action::CreateGeometry:
      return plan_as<p::GeometryDef>("create_geometry", command, draft);
    case p::Action::DestroyGeometry:
      return plan_as<p::DestroyGeometry>("destroy_geometry", command, draft);
    case p::Action::CreateBody:
      return plan_as<p::BodyDef>("create_body", command, draft);
    case p::Action::DestroyBody:
      return plan_as<p::DestroyBody>("destroy_body", command, draft);
    case p::Action::CreateJoint:
      return plan_as<p::JointDef>("create_joint", command, draft);
    case p::Action::DestroyJoint:
      return plan_as<p::DestroyJoint>("destroy_joint", command, draft);
    case p::Action::ApplyImpulse:
      return plan_as<p::ApplyImpulse>("apply_impulse", command, draft);
    case p::Action::ApplyAngularImpulse:
      return plan_as<p::ApplyAngularImpulse>("apply_angular_impulse", command, draft);
    case p::Action::ApplyForce:
      return plan_as<p::ApplyForce>("apply_force", command, draft);
    case p::Action::ApplyTorque:
      return plan_as<p::ApplyTorque>("apply_torque", command, draft);
    case p::Action::SetVelocity:
      return plan_as<p::SetVelocity>("set_velocity", command, draft);
    case p::Action::SetPose:
      return plan_as<p::SetPose>("set_pose", command, draft);
    case p::Action::SetGravity:
      return plan_as<p::SetGravity>("set_gravity", command, draft);
    case p::Action::NONE:
      break;
  }
  refuse("", "names no command that this build knows");
}

void commit(WorldState& world, std::vector<Edit>& edits) {
  world.changed.clear();
  world.hash.reset();
  // Each is dropped as it is done, so that a large scene is not held twice.
  for (Edit& edit : edits) std::exchange(edit, nullptr)(world);
}

}  // namespace

void apply_commands(WorldState& world, std::span<const protocol::Command* const> commands) {
  Draft draft(world);
  std::vector<Edit> edits;
  edits.reserve(commands.size());
  for (std::size_t i = 0; i < commands.size(); ++i) {
    edits.push_back(within("commands", i, [&] {
      if (commands[i] == nullptr) refuse("", "names no command");
      return plan(*commands[i], draft);
    }));
  }
  commit(world, edits);
  world.after_commands = true;
}

void apply_scene(WorldState& world, const protocol::Scene& scene) {
  Draft draft(world);
  std::vector<Edit> edits;
  const auto plan_list = [&](std::string_view name, const auto* list) {
    for (Index i = 0; i < size_of(list); ++i) {
      edits.push_back(within(name, i, [&] { return plan(*list->Get(i), draft); }));
    }
  };
  plan_list("geometry", scene.geometry());
  plan_list("bodies", scene.bodies());
  plan_list("joints", scene.joints());
  commit(world, edits);
}

}  // namespace reprise
