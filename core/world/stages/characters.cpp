// The stages of a step that move characters.
//
// To the solver a character is a frictionless dynamic capsule. That gives it contacts, events,
// islands and sleep, and lets it weigh on, push and stop other bodies with a finite mass. Where the
// solver takes it is thrown away: the mover finds its way among the other bodies as they will stand
// at the end of the tick.

#include <algorithm>

#include "collision/capsule_mover.hpp"
#include "collision/placed_parts.hpp"
#include "reprise/limits.hpp"
#include "world/operations/characters.hpp"
#include "world/operations/forces.hpp"
#include "world/operations/pairs.hpp"
#include "world/operations/shapes.hpp"
#include "world/stages/stages.hpp"
#include "world/stages/swept_paths.hpp"

namespace reprise {
namespace {

/// Ground this close below a character that is not rising is stood on.
constexpr double ground_reach_m = 0.005;
/// A character that leaves its ground faster than this is in the air. It is far above the rounding
/// of a velocity, and far below any jump.
constexpr double take_off_speed_m_per_s = 0.1;
/// A smaller change of velocity is too much rounding to have a direction.
constexpr double least_impact_m_per_s = 0.005;
/// Characters that have had their turn are found by where they were. This covers 30 m/s at 60 Hz.
constexpr float character_travel_m = 0.5F;

enum class TickPhase : std::uint8_t { Start, End };

/// Of a body, from `origin`.
CorePose body_pose(const WorldState& world, Index slot, TickPhase phase, Position origin) {
  const Body& body = world.bodies[slot];
  if (phase == TickPhase::Start || !body.awake)
    return {exact_axes(body.rotation), body.position - origin};
  const Motion& motion = world.motions[slot];
  return {exact_axes(motion.rotation), origin_after(body, motion) - origin};
}

/// The ground under a character, and how it moves there.
struct Support {
  Index slot;
  Position belt_velocity;
  /// The belt's included.
  Position velocity;
};

/// The world from where one character starts the tick. It is an ObstacleSearch.
struct Surroundings {
  const WorldState& world;
  const Body& self;
  TickPhase phase;
  Index ignored_body = no_index;

  void operator()(const Region& region, ObstacleVisitor visit) const {
    const Shape& capsule = world.shapes[self.first_shape];
    const Aabb near = box_around(region, self.position), wide = inflate(near, character_travel_m);
    const auto meet = [&](Index slot, const Aabb& around) {
      const Shape& shape = world.shapes[slot];
      const Body& body = world.bodies[shape.body];
      if (shape.sensor || shape.body == ignored_body) return;
      if (body.character ? !overlaps(wide, shape.bounds) : !overlaps(near, around)) return;
      if (!should_collide(world, capsule, shape)) return;
      const bool firm = body.character || body.inverse_mass <= self.inverse_mass;
      const CorePose pose = body_pose(world, shape.body, phase, self.position);
      for_each_placed_part(shape.collider, nested_pose(pose, shape.local), region,
                           [&](const PlacedCore& part, std::uint32_t index) {
                             visit({part, {body.id, shape.id, index}, firm});
                           });
    };
    if (phase == TickPhase::End) {
      search_paths(world, wide, capsule.mask, meet);
    } else {
      world.broad_phase.search(wide, capsule.mask,
                               [&](Index slot) { meet(slot, world.broad_phase.box(slot)); });
    }
  }

  Support support(const GroundContact& contact, Position point) const {
    const Index slot = world.order.find(contact.key.body);
    const Body& body = world.bodies[slot];
    const Shape& shape = world.shapes[find_shape(world, body, contact.key.shape)];
    const CorePose pose = body_pose(world, slot, phase, self.position);
    const Vec3 conveyor = material_at(shape, contact.key.part).conveyor_velocity;
    Position belt = pose.axes * convert<double>(rotate(shape.local.rotation, conveyor));
    belt -= dot(belt, contact.normal) * contact.normal;
    const Position arm = point - pose.place(convert<double>(body.local_centre));
    return {slot, belt,
            belt + convert<double>(body.linear_velocity) +
                cross(convert<double>(body.angular_velocity), arm)};
  }
};

MoverShape mover_shape(const WorldState& world, const ActiveCharacter& active) {
  const Collider& capsule = world.shapes[world.bodies[active.slot].first_shape].collider;
  return {capsule.radius, capsule.half_extents.y, active.character->max_slope,
          active.character->step_height};
}

Position no_longer_than(Position v, double most) {
  const double size = length(v);
  return size > most ? (most / size) * v : v;
}

Vec3 within_speed_limit(Position velocity) {
  return convert<Real>(no_longer_than(velocity, limits::max_speed_m_per_s) + Position{});
}

/// Where the character is tied to its ground: the one point that keeps its distance as that tilts.
Position lower_cap(const MoverShape& shape) { return {0, shape.radius, 0}; }

/// What gravity adds to a velocity in a tick.
Position fall_gain(const WorldState& world, const Body& body) {
  return (double(body.gravity_factor) / world.settings.tick_rate) *
         convert<double>(world.settings.gravity);
}

void find_starting_ground(const WorldState& world, ActiveCharacter& active) {
  const Character& character = *active.character;
  const Body& body = world.bodies[active.slot];
  const MoverShape shape = mover_shape(world, active);
  const Surroundings surroundings{world, body, TickPhase::Start};
  CapsuleMover mover(shape, surroundings);
  const std::optional<GroundContact> contact = mover.snap_to_ground(ground_reach_m);
  if (!contact) return;
  const auto [slot, belt_velocity, velocity] = surroundings.support(*contact, lower_cap(shape));
  // Against the ground's last velocity, so that it keeps to ground that starts or stops at once.
  const Position before =
      character.ground_body != 0 ? convert<double>(character.ground_velocity) : velocity;
  const bool pulled_away = body.gravity_factor * world.settings.gravity.y > 0;
  if (pulled_away || active.drift.y - before.y > take_off_speed_m_per_s) return;
  if (character.jump > 0) {
    active.drift = velocity + Position{0, character.jump, 0};
    return;
  }
  active.ground = slot;
  active.belt_velocity = belt_velocity;
}

void prepare_character(WorldState& world, ActiveCharacter& active) {
  Character& character = *active.character;
  Body& body = world.bodies[active.slot];
  const double rate = world.settings.tick_rate, mass = 1 / double(body.inverse_mass);
  active.drift = convert<double>(body.linear_velocity) - convert<double>(character.stride) +
                 convert<double>(body.force) / (mass * rate);
  find_starting_ground(world, active);
  character.jump = 0;

  // The solver passes this on to whatever held the character back.
  Position lacking = convert<double>(character.walk_velocity - character.stride);
  lacking.y = 0;
  add_force(body, no_longer_than(mass * rate * lacking, character.push_force), {});
  active.unhindered = convert<double>(body.linear_velocity) +
                      convert<double>(body.force) / (mass * rate) + fall_gain(world, body);
}

/// How far the ground takes a point in this tick.
Position ground_travel(const WorldState& world, const ActiveCharacter& active, Position point) {
  const Position origin = world.bodies[active.slot].position;
  const CorePose start = body_pose(world, active.ground, TickPhase::Start, origin);
  const CorePose end = body_pose(world, active.ground, TickPhase::End, origin);
  return end.place(project(start.axes, point - start.position)) - point +
         active.belt_velocity / world.settings.tick_rate;
}

CollisionPlanes fall_freely(const WorldState& world, ActiveCharacter& active, CapsuleMover& mover) {
  const double rate = world.settings.tick_rate;
  const Position gain = fall_gain(world, world.bodies[active.slot]);
  const Position mean = no_longer_than(active.drift + 0.5 * gain, limits::max_speed_m_per_s);
  active.drift += gain;
  return mover.fall(mean / rate);
}

/// Ground that a character in the air has come down on.
std::optional<GroundContact> land(const Surroundings& surroundings, Position drift,
                                  CapsuleMover& mover) {
  CapsuleMover trial = mover;
  const std::optional<GroundContact> contact = trial.snap_to_ground(ground_reach_m);
  if (!contact) return std::nullopt;
  const Position relative = drift - surroundings.support(*contact, contact->point).velocity;
  if (dot(relative, contact->normal) > take_off_speed_m_per_s / 2) return std::nullopt;
  mover = trial;
  return contact;
}

bool leans_on_dynamic_body(const WorldState& world, const ActiveCharacter& active) {
  bool leans = false;
  PairLists::for_each(world.bodies[active.slot], world.pairs, [&](Index pair, Index other) {
    const Body& body = world.bodies[other];
    leans = leans || (world.pairs[pair].patch_count > 0 && other != active.ground &&
                      body.type == BodyType::Dynamic && !body.character);
  });
  return leans;
}

/// Takes from a stride the speed that the solver has handed to another body. The mover may have had
/// room for the whole move, and the same momentum would then be handed over again in the next tick.
Position after_impact(const WorldState& world, const ActiveCharacter& active, Position stride) {
  Position change = active.solved - active.unhindered;
  change.y = 0;
  if (length(change) < least_impact_m_per_s || !leans_on_dynamic_body(world, active)) return stride;
  const Position back = normalize(change);
  return stride + max(dot(active.solved - active.drift - stride, back), 0.0) * back;
}

void note_ground(Character& character, const GroundContact& contact, Position velocity) {
  character.ground_body = contact.key.body;
  character.ground_shape = contact.key.shape;
  character.ground_normal = convert<Real>(contact.normal + Position{});
  character.ground_velocity = within_speed_limit(velocity);
}

void move_character(WorldState& world, ActiveCharacter& active) {
  Character& character = *active.character;
  Body& body = world.bodies[active.slot];
  const double rate = world.settings.tick_rate;
  const MoverShape shape = mover_shape(world, active);
  // The ground has moved already, so it may be in the way of the move that follows it.
  Surroundings surroundings{world, body, TickPhase::End, active.ground};
  CapsuleMover mover(shape, surroundings);
  CollisionPlanes planes;
  if (active.ground != no_index) {
    mover.slide(ground_travel(world, active, lower_cap(shape)));
  } else {
    planes = fall_freely(world, active, mover);
  }
  surroundings.ignored_body = no_index;

  const Position carried = mover.feet();
  mover.depenetrate();
  const Position freed = mover.feet();
  // Only as far as the solver agrees, since to be let out of an overlap is not to be given speed.
  Position stride = no_longer_than(rate * (freed - carried), length(active.solved - active.drift));

  const Position wanted = convert<double>(character.walk_velocity) / rate;
  const bool walks = !(wanted == Position{});
  std::optional<GroundContact> contact;
  if (active.ground != no_index)
    contact = mover.snap_to_ground(max(shape.step_height, ground_reach_m));
  if (contact && walks) {
    contact = mover.walk(wanted, *contact);
  } else if (!contact) {
    mover.steer(wanted);
    contact = land(surroundings, active.drift, mover);
    active.drift = planes.clip(active.drift);
  }
  stride = after_impact(world, active, stride + rate * (mover.feet() - freed));
  // A step up or down is a jump in place, and no part of the velocity.
  stride.y = 0;
  if (contact) {
    stride.y = -dot(stride, contact->normal) / contact->normal.y;
    active.drift = surroundings.support(*contact, mover.feet() + lower_cap(shape)).velocity;
  }
  note_ground(character, contact.value_or(GroundContact{}), contact ? active.drift : Position{});

  character.stride = within_speed_limit(stride);
  body.linear_velocity = within_speed_limit(active.drift + convert<double>(character.stride));
  if (walks) body.still_ticks = 0;
  world.motions[active.slot].shift = convert<Real>(mover.feet());
}

}  // namespace

void prepare_characters(WorldState& world) {
  auto& characters = world.characters.active;
  characters.clear();
  if (world.characters.by_id.empty()) return;
  for (const Index slot : world.awake) {
    const Body& body = world.bodies[slot];
    if (body.character) characters.push_back({&world.characters.by_id.at(body.id), slot});
  }
  if (characters.empty()) return;
  std::ranges::sort(characters, {},
                    [](const ActiveCharacter& active) { return active.character->body; });
  world.broad_phase.refresh();
  for (ActiveCharacter& active : characters) prepare_character(world, active);
}

void undo_character_motions(WorldState& world) {
  for (ActiveCharacter& active : world.characters.active) {
    Body& body = world.bodies[active.slot];
    active.solved = convert<double>(body.linear_velocity);
    world.motions[active.slot] = {{}, body.rotation};
  }
}

void move_characters(WorldState& world) {
  if (world.characters.active.empty()) return;
  index_paths(world);
  for (ActiveCharacter& active : world.characters.active) move_character(world, active);
}

}  // namespace reprise
