// Materials, body options, and the commands that edit a live body.
#include "support/generator_context.hpp"

namespace reprise::support {
namespace {

/// A shape has the same six fields as a material.
void draw_material(Random& random, auto& material) {
  const auto way = [&] {
    return protocol::Combine(random.below(std::uint64_t(protocol::Combine::MAX) + 1));
  };
  if (random.one_in(3)) material.friction = random.pick({0.0, 0.2, 1.5});
  if (random.one_in(4)) material.restitution = random.between(0.2, 1);
  if (random.one_in(4)) material.rolling_resistance = random.between(0, 0.5);
  if (random.one_in(8)) material.conveyor_velocity = boxed(random.vector(1));
  if (random.one_in(2)) material.friction_combine = way();
  if (random.one_in(2)) material.restitution_combine = way();
}

std::unique_ptr<protocol::MaterialT> random_material(Random& random) {
  auto material = std::make_unique<protocol::MaterialT>();
  draw_material(random, *material);
  return material;
}

std::unique_ptr<protocol::LocksT> random_locks(Random& random) {
  protocol::LocksT locks;
  for (bool* lock : {&locks.x, &locks.y, &locks.z, &locks.about_x, &locks.about_y, &locks.about_z})
    *lock = random.one_in(3);
  return boxed(locks);
}

/// A body's definition has the same four fields as SetMass.
void draw_mass(Random& random, auto& given) {
  if (random.one_in(2)) given.mass = random.between(5, 200);
  if (random.one_in(2)) given.centre_of_mass = boxed(random.vector(0.1));
  if (random.one_in(2)) return;
  given.inertia = boxed(random.vector(1, {3, 3, 3}));
  if (random.one_in(2)) given.inertia_rotation = boxed(random.rotation());
}

template <class Action>
Action on(const protocol::BodyState& body) {
  Action action;
  action.body = body.id();
  return action;
}

protocol::SetBodyT random_options(GeneratorContext& context, const protocol::BodyState& body) {
  Random& random = context.random;
  auto action = on<protocol::SetBodyT>(body);
  if (random.one_in(2)) action.name = "renamed";
  if (random.one_in(2)) action.user_value = random.bits();
  if (random.one_in(2)) action.linear_damping = random.between(0, 2);
  if (random.one_in(2)) action.angular_damping = random.between(0, 2);
  if (random.one_in(2)) action.gravity_factor = random.between(0.5, 2);
  if (random.one_in(2)) action.bullet = random.one_in(2);
  if (random.one_in(2)) action.gyroscopic = random.one_in(2);
  if (context.revision().body_substeps && random.one_in(4))
    action.min_substeps = random.pick({0U, 5U, 12U});
  action.pose_history_ticks = context.pose_history_ticks();
  if (random.one_in(3)) action.allow_sleep = !random.one_in(3);
  if (random.one_in(2)) action.locks = random_locks(random);
  return action;
}

protocol::CommandT random_shape_edit(GeneratorContext& context, const protocol::BodyState& body) {
  Random& random = context.random;
  const Id shape = random.pick<Id>({1, 1, 2});
  const auto with_shape = [&](auto action) {
    action.shape = boxed(random_shape(context, body.type()));
    if (random.one_in(2)) action.shape->position = boxed(random.vector(0.3));
    if (random.one_in(2)) action.shape->id = shape;
    return command_of(std::move(action));
  };
  switch (random.below(4)) {
    case 0:
      return with_shape(on<protocol::AddShapeT>(body));
    case 1:
      return with_shape(on<protocol::SetShapeT>(body));
    case 2: {
      auto action = on<protocol::RemoveShapeT>(body);
      action.shape = shape;
      return command_of(action);
    }
    default: {
      auto action = on<protocol::SetMaterialT>(body);
      if (random.one_in(2)) action.shape = shape;
      action.material = random_material(random);
      return command_of(std::move(action));
    }
  }
}

protocol::CommandT random_target(GeneratorContext& context) {
  std::vector<protocol::BodyState> kinematic = context.bodies;
  std::erase_if(kinematic,
                [](const auto& body) { return body.type() != protocol::BodyType::Kinematic; });
  const protocol::BodyState body =
      context.random.pick(kinematic.empty() ? context.bodies : kinematic);
  auto action = on<protocol::SetTargetT>(body);
  if (!context.random.one_in(4))
    action.position = boxed(context.random.vector(0.3, body.position()));
  if (context.random.one_in(2)) action.rotation = boxed(context.random.rotation());
  action.ticks = context.random.pick<std::uint32_t>({1, 10, 30});
  return command_of(std::move(action));
}

protocol::CommandT random_explosion(GeneratorContext& context) {
  protocol::ExplodeT action;
  action.position = boxed(context.place_in_heap());
  action.radius = context.random.between(0.2, 1.5);
  action.falloff = context.random.pick({0.0, 1.0});
  action.impulse_per_area = context.random.between(-200, 600);
  if (context.random.one_in(3)) action.mask = 1;
  return command_of(std::move(action));
}

protocol::CommandT random_edit(GeneratorContext& context, const protocol::BodyState& body) {
  Random& random = context.random;
  switch (random.below(12)) {
    case 0:
      return command_of(random_options(context, body));
    case 1: {
      auto action = on<protocol::SetMassT>(body);
      draw_mass(random, action);
      return command_of(std::move(action));
    }
    case 2: {
      auto action = on<protocol::SetTypeT>(body);
      action.type = protocol::BodyType(random.below(3));
      return command_of(action);
    }
    case 3:
      return command_of(on<protocol::EnableBodyT>(body));
    case 4:
      return command_of(on<protocol::DisableBodyT>(body));
    case 5:
      return command_of(on<protocol::WakeBodyT>(body));
    case 6:
      return command_of(on<protocol::SleepBodyT>(body));
    case 7:
      return random_target(context);
    case 8:
      return random_explosion(context);
    default:
      return random_shape_edit(context, body);
  }
}

}  // namespace

void draw_surface(Random& random, protocol::ShapeDefT& shape) {
  draw_material(random, shape);
  shape.hit_events = random.one_in(3);
  if (!shape.geometry.has_value()) return;
  if (random.one_in(2)) {
    for (int i = 0; i < 3; ++i) shape.materials.push_back(random_material(random));
  }
  if (random.one_in(3)) {
    // The same size on every axis suits a compound too.
    const double size = random.between(0.7, 1.3);
    shape.scale = boxed(protocol::Vec3{size, size, random.pick({size, -size})});
  }
}

void draw_options(Random& random, protocol::BodyDefT& body) {
  if (random.one_in(3)) body.linear_damping = random.between(0, 3);
  if (random.one_in(2)) body.angular_damping = random.between(0, 10);
  if (random.one_in(8)) body.gravity_factor = random.pick({0.0, -0.2, 2.0});
  body.bullet = random.one_in(8);
  body.lock_rotation = random.one_in(8);
  body.gyroscopic = random.one_in(4);
  if (random.one_in(8)) body.locks = random_locks(random);
  if (random.one_in(6)) draw_mass(random, body);
  if (random.one_in(4)) body.user_value = random.bits();
  body.allow_sleep = !random.one_in(30);
  body.enabled = !random.one_in(20);
}

std::vector<protocol::CommandT> draw_edits(GeneratorContext& context) {
  // Several on one body, since it is their mixtures that go wrong.
  const protocol::BodyState body = context.random.pick(context.bodies);
  std::vector<protocol::CommandT> commands;
  do {
    commands.push_back(random_edit(context, body));
  } while (!context.random.one_in(3));
  return commands;
}

}  // namespace reprise::support
