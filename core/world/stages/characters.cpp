// The stages of a step that move characters.
//
// To the solver a character is a frictionless dynamic capsule. That gives it contacts, events,
// islands and sleep, and lets it weigh on, push and stop other bodies with a finite mass. Where the
// solver takes it is thrown away: the mover finds its way among the other bodies as they will stand
// at the end of the tick.

#include "world/operations/characters.hpp"
#include "collision/tolerances.hpp"
#include "reprise/limits.hpp"
#include "world/operations/forces.hpp"
#include "world/stages/character_crush.hpp"
#include "world/stages/character_footing.hpp"
#include "world/stages/character_surroundings.hpp"
#include "world/stages/stages.hpp"
#include "world/stages/step_plan.hpp"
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
/// Obstacles are sought this far beyond where a character is expected to go, which covers the look
/// at a step's tread.
constexpr double obstacle_room_m = 0.045;
/// Enough for the edge of a crowd to shove a crate out of its way.
constexpr Real most_solved_overlap_m = Real(0.05);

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
  active.searched_first = active.searched_moving = world.shapes[body.first_shape].bounds;
  const Surroundings surroundings{world, body, TickPhase::Start, &active.searched_first};
  std::optional<GroundContact> contact;
  if (world.revision().remembered_ground) contact = surroundings.former_ground(character, shape);
  if (!contact) {
    NearbyObstacles obstacles(surroundings, world.revision().closed_form_distances,
                              {obstacle_room_m, obstacle_room_m, obstacle_room_m});
    contact = CapsuleMover(shape, obstacles).snap_to_ground(ground_reach_m);
  }
  if (!contact) return;
  const auto [slot, belt_velocity, velocity] = surroundings.support(*contact, lower_cap(shape));
  // Against the ground's last velocity, so that it keeps to ground that starts or stops at once.
  const Position before =
      character.ground_body != 0 ? convert<double>(character.ground_velocity) : velocity;
  const bool pulled_away = body.gravity_factor * world.settings.gravity.y > 0;
  if (pulled_away || active.drift.y - before.y > take_off_speed_m_per_s) return;
  const bool loose = is_loose_ground(world, active, world.bodies[slot]);
  if (character.jump > 0) {
    active.drift = (loose ? active.drift : velocity) + Position{0, character.jump, 0};
    return;
  }
  active.ground = slot;
  active.on_loose_ground = loose;
  active.belt_velocity = belt_velocity;
}

/// Characters leave each other by their own moves. If the solver saw all of their overlaps, those
/// at the edge of a crowd would throw what they touch with the speed of all the pushes together.
void lessen_overlaps_with_characters(WorldState& world, const Body& body) {
  PairLists::for_each(body, world.pairs, [&](Index slot, Index other) {
    if (world.pairs[slot].patch_count == 0 || !world.bodies[other].character) return;
    Patch& patch = *patches_of(world, slot);
    // Between two that are almost in one place the normal points anywhere, and may act as a wedge.
    const bool coincident = least_gap_of(patch) < -(body.inner_radius + linear_slop_m);
    for (Real& gap : patch.gap) gap = max(gap, coincident ? 0 : -most_solved_overlap_m);
  });
}

void prepare_character(WorldState& world, ActiveCharacter& active) {
  Character& character = *active.character;
  Body& body = world.bodies[active.slot];
  const double rate = world.settings.tick_rate, mass = 1 / double(body.inverse_mass);
  active.drift = convert<double>(body.linear_velocity) - convert<double>(character.stride) +
                 convert<double>(body.force) / (mass * rate);
  find_starting_ground(world, active);
  if (world.revision().parting_crowds) lessen_overlaps_with_characters(world, body);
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
  if (world.revision().remembered_ground && !world.bodies[active.ground].awake)
    return active.belt_velocity / world.settings.tick_rate;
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

/// How far around a character to seek obstacles at first. A fast one searches again as it goes.
Position room_to_move(const MoverShape& shape, Position walk) {
  const double level = min(length(walk), shape.radius) + obstacle_room_m;
  return {level, shape.step_height + 3 * level, level};
}

/// False while it is still making its way out of a crowd.
bool leave_overlaps(const WorldState& world, const Body& body, CapsuleMover& mover) {
  const int overlapped = world.revision().parting_crowds ? mover.characters_overlapped() : 0;
  // The shortest way out of one character is of no use among several.
  if (overlapped < 2) {
    mover.depenetrate();
    if (overlapped == 0 || mover.characters_overlapped() == 0) return true;
  }
  mover.push_through_crowd(body.id);
  return false;
}

void move_character(WorldState& world, ActiveCharacter& active) {
  Character& character = *active.character;
  Body& body = world.bodies[active.slot];
  const double rate = world.settings.tick_rate;
  const MoverShape shape = mover_shape(world, active);
  // The ground has moved already, so it may be in the way of the move that follows it.
  Surroundings surroundings{world, body, TickPhase::End, &active.searched_moving, active.ground};
  const Position wanted = convert<double>(character.walk_velocity) / rate;
  NearbyObstacles obstacles(surroundings, world.revision().closed_form_distances,
                            room_to_move(shape, wanted));
  CapsuleMover mover(shape, obstacles);
  CollisionPlanes planes;
  if (active.on_loose_ground) {
    const Position velocity = rate * ground_travel(world, active, lower_cap(shape));
    mover.slide(drift_on_loose_ground(world, active, world.bodies[active.ground], velocity) / rate);
  } else if (active.ground != no_index) {
    mover.slide(ground_travel(world, active, lower_cap(shape)));
  } else {
    planes = fall_freely(world, active, mover);
  }
  if (std::exchange(surroundings.ignored_body, no_index) != no_index) obstacles.forget();

  const Position carried = mover.feet();
  const bool parting = !leave_overlaps(world, body, mover);
  if (parting) body.still_ticks = 0;
  const Position freed = mover.feet();
  // Only as far as the solver agrees, since to be let out of an overlap is not to be given speed.
  const double shove = parting ? 0 : length(active.solved - active.drift);
  Position stride = no_longer_than(rate * (freed - carried), shove);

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
  stride = unhurried(world, active, stride);
  if (contact) {
    stride.y = -dot(stride, contact->normal) / contact->normal.y;
    const Support support = surroundings.support(*contact, mover.feet() + lower_cap(shape));
    const Body& ground = world.bodies[support.slot];
    if (is_loose_ground(world, active, ground)) {
      active.drift = drift_on_loose_ground(world, active, ground, support.velocity);
      // The slope of a prop that is falling away adds nothing to that fall.
      const double descent = length(Position{stride.x, 0, stride.z}) + min(active.drift.y, 0.0);
      stride.y = max(stride.y, -max(descent, 0.0));
    } else {
      active.drift = support.velocity;
    }
  }
  note_ground(character, contact.value_or(GroundContact{}), contact ? active.drift : Position{});

  character.stride = within_speed_limit(stride);
  body.linear_velocity = within_speed_limit(active.drift + convert<double>(character.stride));
  // Nothing would wake one that waits for room, since it does not touch what is over it.
  if (walks || character.wanted_height != 0) body.still_ticks = 0;
  // The test for a crush leaves out some bodies.
  obstacles.stop_keeping();
  if (world.revision().crush_events) update_crush(world, active, surroundings, mover);
  world.motions[active.slot].shift = convert<Real>(mover.feet());
}

}  // namespace

void prepare_characters(WorldState& world) {
  list_awake_characters(world);
  if (world.characters.active.empty()) return;
  world.broad_phase.refresh();
  for (ActiveCharacter& active : world.characters.active) prepare_character(world, active);
}

void undo_character_motions(WorldState& world) {
  for (ActiveCharacter& active : world.characters.active) {
    Body& body = world.bodies[active.slot];
    active.solved = convert<double>(body.linear_velocity);
    world.motions[active.slot] = {{}, body.rotation};
  }
}

void move_characters(WorldState& world, StepPlan& plan) {
  if (world.characters.active.empty()) return;
  index_paths(world);
  for (std::size_t place = 0; place < world.characters.active.size(); ++place) {
    plan.move_character(world, place,
                        [&] { move_character(world, world.characters.active[place]); });
  }
}

}  // namespace reprise
