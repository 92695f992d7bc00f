#include "reprise/limits.hpp"
#include "world/commands/command_handlers.hpp"
#include "world/operations/characters.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/revision_checks.hpp"
#include "world/operations/waking.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

/// The sizes must have been checked. The rest is checked as any body's is, under the same names.
Edit plan_character_body(const protocol::CharacterDef& command, BatchValidator& validator) {
  const auto radius = Real(command.radius());
  const auto half_height = Real(command.height() / 2 - command.radius());
  protocol::CapsuleT capsule;
  capsule.radius = radius;
  capsule.half_height = half_height;
  auto shape = std::make_unique<protocol::ShapeDefT>();
  shape->kind.Set(capsule);
  shape->position = std::make_unique<protocol::Vec3>(0, radius + half_height, 0);
  shape->friction = 0;
  shape->category = command.category();
  shape->mask = command.mask();

  protocol::BodyDefT body;
  body.id = command.id();
  body.name = read_name(command.name());
  if (command.position() != nullptr)
    body.position = std::make_unique<protocol::Vec3>(*command.position());
  body.gravity_factor = command.gravity_factor();
  body.mass = command.mass();
  body.lock_rotation = true;
  body.pose_history_ticks = command.pose_history_ticks();
  body.shapes.push_back(std::move(shape));
  flatbuffers::FlatBufferBuilder builder;
  return plan(*flatbuffers::GetTemporaryPointer(builder, protocol::BodyDef::Pack(builder, &body)),
              validator);
}

std::optional<Real> read_height(const protocol::MoveCharacter& command,
                                const BatchValidator& validator) {
  const auto height = command.height();
  if (!height) return std::nullopt;
  require_feature("height", validator.revision(), &Revision::character_heights);
  // The radius may have been rounded up.
  const double least = 2 * double(validator.character_radius(command.body()));
  const bool is_least = abs(*height - least) < same_height_share * least;
  return Real(
      check_number("height", is_least ? least : *height, least, limits::max_character_height_m));
}

}  // namespace

Edit plan(const protocol::CharacterDef& command, BatchValidator& validator) {
  const double radius = check_number("radius", command.radius(), limits::min_character_radius_m,
                                     limits::max_character_radius_m);
  const double height =
      check_number("height", command.height(), 2 * radius, limits::max_character_height_m);
  check_number("mass", command.mass(), limits::min_character_mass_kg,
               limits::max_character_mass_kg);
  const Character character{
      .body = command.id(),
      .max_slope =
          Real(check_number("max_slope", command.max_slope(), 0, limits::max_character_slope_rad)),
      .step_height = Real(check_number("step_height", command.step_height(), 0, height)),
      .push_force =
          Real(check_number("push_force", command.push_force(), 0, limits::max_character_force_n))};
  Edit make_body = plan_character_body(command, validator);
  validator.mark_character(character.body, Real(radius));
  return [make_body = std::move(make_body), character](WorldState& world) {
    make_body(world);
    add_character(world, character);
  };
}

Edit plan(const protocol::MoveCharacter& command, BatchValidator& validator) {
  const Id id = validator.require_character("body", command.body());
  std::optional<Vec3> velocity;
  if (command.velocity() != nullptr) {
    velocity = read_velocity("velocity", command.velocity(), limits::max_speed_m_per_s) + Vec3{};
    velocity->y = 0;
  }
  const auto jump = Real(check_number("jump", command.jump(), 0, limits::max_speed_m_per_s));
  const std::optional<Real> height = read_height(command, validator);
  return [id, velocity, jump, height](WorldState& world) {
    Character& character = world.characters.by_id.at(id);
    const Vec3 walk = velocity.value_or(character.walk_velocity);
    Real wanted_height = character.wanted_height;
    if (height) {
      const Real present = height_of(capsule_of(world, world.bodies[world.order.find(id)]));
      wanted_height = abs(*height - present) < same_height_share * present ? 0 : *height;
    }
    // A game sends its input on every tick, and "stand still" must not keep the body awake.
    if (walk == Vec3{} && walk == character.walk_velocity && jump == 0 &&
        wanted_height == character.wanted_height) {
      return;
    }
    before_body_write(world, world.order.find(id));
    character.walk_velocity = walk;
    character.wanted_height = wanted_height;
    if (jump > 0) character.jump = jump;
    wake(world, world.order.find(id));
  };
}

}  // namespace reprise
