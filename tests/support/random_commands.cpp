#include <cmath>
#include <limits>

#include "reprise/limits.hpp"
#include "support/generator_context.hpp"

namespace reprise::support {
namespace {

using Commands = std::vector<protocol::CommandT>;

/// No scenario has it.
constexpr Id absent_id = limits::max_id - 3;

protocol::BodyState any_body(GeneratorContext& context) {
  return context.random.pick(context.bodies);
}

/// The closest of a few, so that joints are mostly short.
protocol::BodyState body_near(GeneratorContext& context, const protocol::BodyState& centre) {
  protocol::BodyState best = any_body(context);
  const auto distance = [&](const protocol::BodyState& body) {
    if (body.id() == centre.id()) return std::numeric_limits<double>::infinity();
    return std::abs(body.position().x() - centre.position().x()) +
           std::abs(body.position().z() - centre.position().z());
  };
  for (int i = 0; i < 10; ++i) {
    const protocol::BodyState other = any_body(context);
    if (distance(other) < distance(best)) best = other;
  }
  return best;
}

Id note_destroyed(GeneratorContext& context, Id id) { return context.destroyed.emplace_back(id); }

Commands draw_create_geometry(GeneratorContext& context) {
  Commands commands;
  for (const protocol::GeometryKind kind : protocol::EnumValuesGeometryKind()) {
    if (kind == protocol::GeometryKind::NONE || context.random.one_in(4)) continue;
    commands.push_back(command_of(random_geometry(context, kind)));
  }
  return commands;
}

Commands draw_destroy_geometry(GeneratorContext& context) {
  const auto& ids = context.random.one_in(2) ? context.hulls : context.meshes;
  if (ids.empty()) return {};
  return {destroy_geometry(note_destroyed(context, context.random.pick(ids)))};
}

Commands draw_create_body(GeneratorContext& context) {
  using Type = protocol::BodyType;
  const Type type =
      context.random.pick({Type::Static, Type::Kinematic, Type::Dynamic, Type::Dynamic});
  const protocol::Vec3 place = context.random.one_in(2)
                                   ? context.place_in_heap()
                                   : context.random.vector(0.5, any_body(context).position());
  return {command_of(random_body(context, type, place))};
}

Commands draw_shot(GeneratorContext& context) { return {command_of(random_bullet(context))}; }

Commands draw_destroy_body(GeneratorContext& context) {
  if (context.bodies.size() < 10) return {};
  return {destroy_body(note_destroyed(context, any_body(context).id()))};
}

Commands draw_replace_body(GeneratorContext& context) {
  const protocol::BodyState old = any_body(context);
  protocol::BodyDefT body = random_body(context, old.type(), old.position());
  body.id = old.id();
  return {destroy_body(old.id()), command_of(std::move(body))};
}

Commands draw_create_joint(GeneratorContext& context) {
  const protocol::BodyState body = any_body(context);
  return {command_of(random_joint(context, body, body_near(context, body)))};
}

Commands draw_destroy_joint(GeneratorContext& context) {
  if (context.joints.empty()) return {};
  return {destroy_joint(note_destroyed(context, context.random.pick(context.joints)))};
}

Commands draw_impulse(GeneratorContext& context) {
  const protocol::BodyState body = any_body(context);
  protocol::ApplyImpulseT action;
  action.body = body.id();
  action.impulse = boxed(context.random.vector(context.random.pick({1.0, 100.0})));
  if (context.random.one_in(2)) action.point = boxed(context.random.vector(0.2, body.position()));
  return {command_of(std::move(action))};
}

Commands draw_angular_impulse(GeneratorContext& context) {
  protocol::ApplyAngularImpulseT action;
  action.body = any_body(context).id();
  action.impulse = boxed(context.random.vector(5));
  return {command_of(std::move(action))};
}

Commands draw_force(GeneratorContext& context) {
  const protocol::BodyState body = any_body(context);
  protocol::ApplyForceT action;
  action.body = body.id();
  action.force = boxed(context.random.vector(2000));
  if (context.random.one_in(2)) action.point = boxed(context.random.vector(0.2, body.position()));
  return {command_of(std::move(action))};
}

Commands draw_torque(GeneratorContext& context) {
  protocol::ApplyTorqueT action;
  action.body = any_body(context).id();
  action.torque = boxed(context.random.vector(200));
  return {command_of(std::move(action))};
}

Commands draw_velocity(GeneratorContext& context) {
  protocol::SetVelocityT action;
  action.body = any_body(context).id();
  const double speed = context.random.pick({0.0, 3.0, 10.0});
  if (!context.random.one_in(4)) action.linear = boxed(context.random.vector(speed));
  if (!context.random.one_in(4)) action.angular = boxed(context.random.vector(speed));
  return {command_of(std::move(action))};
}

Commands draw_pose(GeneratorContext& context) {
  const protocol::BodyState body = any_body(context);
  protocol::SetPoseT action;
  action.body = body.id();
  if (!context.random.one_in(4)) {
    const double reach = context.random.pick({0.0, 0.002, 0.1, 1.0});
    action.position = boxed(context.random.vector(reach, body.position()));
  }
  if (context.random.one_in(3)) action.rotation = boxed(context.random.rotation());
  return {command_of(std::move(action))};
}

Commands draw_gravity(GeneratorContext& context) {
  if (!context.options.global_commands) return {};
  protocol::SetGravityT action;
  action.gravity = boxed(context.random.vector(context.random.pick({0.0, 1.0}), {0, -10, 0}));
  return {command_of(std::move(action))};
}

struct CommandDraw {
  Commands (*draw)(GeneratorContext&);
  std::uint64_t weight;
};

constexpr CommandDraw command_draws[] = {
    {draw_create_geometry, 2}, {draw_destroy_geometry, 3},
    {draw_create_body, 9},     {draw_shot, 3},
    {draw_destroy_body, 4},    {draw_replace_body, 3},
    {draw_create_joint, 4},    {draw_destroy_joint, 2},
    {draw_impulse, 3},         {draw_angular_impulse, 2},
    {draw_force, 3},           {draw_torque, 2},
    {draw_velocity, 4},        {draw_pose, 6},
    {draw_gravity, 1},         {draw_set_joint, 8},
    {draw_ragdoll, 1},         {draw_create_character, 1},
    {draw_move_character, 6},  {draw_edits, 16},
    {draw_create_figure, 2},   {draw_figure_orders, 8},
    {draw_game_commands, 6},   {draw_vehicle_commands, 8},
};

}  // namespace

std::vector<protocol::CommandT> random_commands(GeneratorContext& context) {
  std::uint64_t total = 0;
  for (const CommandDraw& entry : command_draws) total += entry.weight;
  const CommandDraw* entry = command_draws;
  for (auto left = context.random.below(total); left >= entry->weight; ++entry)
    left -= entry->weight;
  return entry->draw(context);
}

protocol::CommandT random_bad_command(GeneratorContext& context) {
  const protocol::BodyState body = any_body(context);
  const auto ball = [&](Id id, double radius) {
    return command_of(body_with(id, body.type(), body.position(), sphere_shape(radius)));
  };
  protocol::GeometryDefT flat = random_geometry(context, protocol::GeometryKind::Hull);
  flat.kind.AsHull()->points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
  return context.random.pick<protocol::CommandT>({
      protocol::CommandT{},
      destroy_body(absent_id),
      destroy_joint(absent_id),
      destroy_geometry(absent_id),
      ball(0, 1),
      ball(limits::max_id + 1, 1),
      ball(context.options.floor_id, 1),
      ball(absent_id, -1),
      command_of(std::move(flat)),
      command_of(random_joint(context, body, body)),
      set_position(body.id(), {0, std::numeric_limits<double>::quiet_NaN(), 0}),
      set_linear_velocity(body.id(), {2 * limits::max_speed_m_per_s, 0, 0}),
  });
}

}  // namespace reprise::support
