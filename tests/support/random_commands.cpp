#include <cmath>
#include <limits>

#include "reprise/limits.hpp"
#include "support/stage.hpp"

namespace reprise::support {
namespace {

using Commands = std::vector<protocol::CommandT>;

/// No story has it.
constexpr Id absent_id = limits::max_id - 3;

protocol::BodyState any_body(Stage& stage) { return stage.random.pick(stage.bodies); }

/// The closest of a few, so that joints are mostly short.
protocol::BodyState body_near(Stage& stage, const protocol::BodyState& centre) {
  protocol::BodyState best = any_body(stage);
  const auto distance = [&](const protocol::BodyState& body) {
    if (body.id() == centre.id()) return std::numeric_limits<double>::infinity();
    return std::abs(body.position().x() - centre.position().x()) +
           std::abs(body.position().z() - centre.position().z());
  };
  for (int i = 0; i < 10; ++i) {
    const protocol::BodyState other = any_body(stage);
    if (distance(other) < distance(best)) best = other;
  }
  return best;
}

Id note_destroyed(Stage& stage, Id id) { return stage.destroyed.emplace_back(id); }

Commands draw_create_geometry(Stage& stage) {
  Commands commands;
  for (const protocol::GeometryKind kind : protocol::EnumValuesGeometryKind()) {
    if (kind == protocol::GeometryKind::NONE || stage.random.one_in(4)) continue;
    commands.push_back(command_of(random_geometry(stage, kind)));
  }
  return commands;
}

Commands draw_destroy_geometry(Stage& stage) {
  const auto& ids = stage.random.one_in(2) ? stage.hulls : stage.meshes;
  if (ids.empty()) return {};
  return {destroy_geometry(note_destroyed(stage, stage.random.pick(ids)))};
}

Commands draw_create_body(Stage& stage) {
  using Type = protocol::BodyType;
  const Type type =
      stage.random.pick({Type::Static, Type::Kinematic, Type::Dynamic, Type::Dynamic});
  const protocol::Vec3 place = stage.random.one_in(2)
                                   ? stage.place_in_heap()
                                   : stage.random.vector(0.5, any_body(stage).position());
  return {command_of(random_body(stage, type, place))};
}

Commands draw_shot(Stage& stage) { return {command_of(random_bullet(stage))}; }

Commands draw_destroy_body(Stage& stage) {
  if (stage.bodies.size() < 10) return {};
  return {destroy_body(note_destroyed(stage, any_body(stage).id()))};
}

Commands draw_replace_body(Stage& stage) {
  const protocol::BodyState old = any_body(stage);
  protocol::BodyDefT body = random_body(stage, old.type(), old.position());
  body.id = old.id();
  return {destroy_body(old.id()), command_of(std::move(body))};
}

Commands draw_create_joint(Stage& stage) {
  const protocol::BodyState body = any_body(stage);
  return {command_of(random_joint(stage, body, body_near(stage, body)))};
}

Commands draw_destroy_joint(Stage& stage) {
  if (stage.joints.empty()) return {};
  return {destroy_joint(note_destroyed(stage, stage.random.pick(stage.joints)))};
}

Commands draw_impulse(Stage& stage) {
  const protocol::BodyState body = any_body(stage);
  protocol::ApplyImpulseT action;
  action.body = body.id();
  action.impulse = boxed(stage.random.vector(stage.random.pick({1.0, 100.0})));
  if (stage.random.one_in(2)) action.point = boxed(stage.random.vector(0.2, body.position()));
  return {command_of(std::move(action))};
}

Commands draw_angular_impulse(Stage& stage) {
  protocol::ApplyAngularImpulseT action;
  action.body = any_body(stage).id();
  action.impulse = boxed(stage.random.vector(5));
  return {command_of(std::move(action))};
}

Commands draw_force(Stage& stage) {
  const protocol::BodyState body = any_body(stage);
  protocol::ApplyForceT action;
  action.body = body.id();
  action.force = boxed(stage.random.vector(2000));
  if (stage.random.one_in(2)) action.point = boxed(stage.random.vector(0.2, body.position()));
  return {command_of(std::move(action))};
}

Commands draw_torque(Stage& stage) {
  protocol::ApplyTorqueT action;
  action.body = any_body(stage).id();
  action.torque = boxed(stage.random.vector(200));
  return {command_of(std::move(action))};
}

Commands draw_velocity(Stage& stage) {
  protocol::SetVelocityT action;
  action.body = any_body(stage).id();
  const double speed = stage.random.pick({0.0, 3.0, 10.0});
  if (!stage.random.one_in(4)) action.linear = boxed(stage.random.vector(speed));
  if (!stage.random.one_in(4)) action.angular = boxed(stage.random.vector(speed));
  return {command_of(std::move(action))};
}

Commands draw_pose(Stage& stage) {
  const protocol::BodyState body = any_body(stage);
  protocol::SetPoseT action;
  action.body = body.id();
  if (!stage.random.one_in(4)) {
    const double reach = stage.random.pick({0.0, 0.002, 0.1, 1.0});
    action.position = boxed(stage.random.vector(reach, body.position()));
  }
  if (stage.random.one_in(3)) action.rotation = boxed(stage.random.rotation());
  return {command_of(std::move(action))};
}

Commands draw_gravity(Stage& stage) {
  if (!stage.options.global_commands) return {};
  protocol::SetGravityT action;
  action.gravity = boxed(stage.random.vector(stage.random.pick({0.0, 1.0}), {0, -10, 0}));
  return {command_of(std::move(action))};
}

struct CommandDraw {
  Commands (*draw)(Stage&);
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
    {draw_game_commands, 6},
};

}  // namespace

std::vector<protocol::CommandT> random_commands(Stage& stage) {
  std::uint64_t total = 0;
  for (const CommandDraw& entry : command_draws) total += entry.weight;
  const CommandDraw* entry = command_draws;
  for (auto left = stage.random.below(total); left >= entry->weight; ++entry) left -= entry->weight;
  return entry->draw(stage);
}

protocol::CommandT random_bad_command(Stage& stage) {
  const protocol::BodyState body = any_body(stage);
  const auto ball = [&](Id id, double radius) {
    return command_of(body_with(id, body.type(), body.position(), sphere_shape(radius)));
  };
  protocol::GeometryDefT flat = random_geometry(stage, protocol::GeometryKind::Hull);
  flat.kind.AsHull()->points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
  return stage.random.pick<protocol::CommandT>({
      protocol::CommandT{},
      destroy_body(absent_id),
      destroy_joint(absent_id),
      destroy_geometry(absent_id),
      ball(0, 1),
      ball(limits::max_id + 1, 1),
      ball(stage.options.floor_id, 1),
      ball(absent_id, -1),
      command_of(std::move(flat)),
      command_of(random_joint(stage, body, body)),
      set_position(body.id(), {0, std::numeric_limits<double>::quiet_NaN(), 0}),
      set_linear_velocity(body.id(), {2 * limits::max_speed_m_per_s, 0, 0}),
  });
}

}  // namespace reprise::support
