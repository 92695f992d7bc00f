// A kinematic body goes on into the capsule, so the depth tells of it. The solver holds a dynamic
// one off, so there it is the force.
#include "world/stages/character_crush.hpp"

#include "collision/tolerances.hpp"
#include "world/operations/characters.hpp"
#include "world/operations/pairs.hpp"
#include "world/stages/character_footing.hpp"
#include "world/stages/swept_paths.hpp"

namespace reprise {
namespace {

/// The depth that crushes a character against what cannot give way, in its radii.
constexpr double crushing_depth = 0.1;
/// The same against anything at all, which may take a few ticks to get out of the way.
constexpr double sure_crushing_depth = 0.5, giving_way_ticks = 2;
/// The force that crushes a character, for each kilogram of it: two and a half times its weight.
constexpr double crushing_force_n_per_kg = 25;
/// A character slips out of a squeeze that leaves more than this share of the push, which jaws at
/// 20 degrees do.
constexpr double least_slide_share = 0.35;
/// Any slide upward is a way out, since it is the character's own weight that holds it there.
constexpr double least_rising_share = 0.05;
/// A slower body has come to rest.
constexpr Real least_rebound_m_per_s = Real(0.002);

double contact_force(WorldState& world, Index pair) {
  const Patch* patches = patches_of(world, pair);
  double impulse = 0;
  for (int i = 0; i < world.pairs[pair].patch_count; ++i) {
    for (int k = 0; k < int(patches[i].point_count); ++k) impulse += patches[i].total_impulse[k];
  }
  return impulse * world.settings.tick_rate;
}

bool can_crush(const Body& body, const Body& character) {
  return body.type != BodyType::Static && !body.character && outweighs(body, character);
}

bool has_no_way_out(const CapsuleMover& mover, Position push) {
  const Position slide = mover.way_out(push, contact_margin_m).slide;
  return length(slide) < least_slide_share && slide.y < least_rising_share;
}

/// Whether a body that touches the character with this force begins to crush it.
bool starts_crush(Index slot, const Proximity& touch, double force, Surroundings& surroundings,
                  const CapsuleMover& mover) {
  const WorldState& world = surroundings.world;
  const Body &self = surroundings.self, &other = world.bodies[slot];
  const auto is_held_by = [&](Real most_inverse_mass) {
    const Real all = std::exchange(surroundings.most_inverse_mass, most_inverse_mass);
    const bool held = has_no_way_out(mover, touch.normal);
    surroundings.most_inverse_mass = all;
    return held;
  };
  const double radius = capsule_of(world, self).radius, depth = -touch.gap;
  if (depth > crushing_depth * radius && is_held_by(0)) return true;
  const double travel = travel_of(other, motion_of(world, slot));
  if (depth > sure_crushing_depth * radius + giving_way_ticks * travel)
    return has_no_way_out(mover, touch.normal);
  return other.type == BodyType::Dynamic && force * self.inverse_mass > crushing_force_n_per_kg &&
         is_held_by(self.inverse_mass / heavy_mass_ratio);
}

std::optional<ObstacleKey> find_crusher(WorldState& world, Surroundings& surroundings,
                                        const CapsuleMover& mover) {
  std::optional<ObstacleTouch> deepest;
  PairLists::for_each(surroundings.self, world.pairs, [&](Index pair, Index slot) {
    if (!world.pairs[pair].touching || !can_crush(world.bodies[slot], surroundings.self)) return;
    const auto touch = mover.touch_of(world.bodies[slot].id, contact_margin_m);
    if (!touch) return;
    if (deepest && std::tie(deepest->at.gap, deepest->key) <= std::tie(touch->at.gap, touch->key))
      return;
    if (starts_crush(slot, touch->at, contact_force(world, pair), surroundings, mover))
      deepest = touch;
  });
  return deepest ? std::optional(deepest->key) : std::nullopt;
}

/// One that touches nothing may be at the top of its flight.
bool is_rebounding(const WorldState& world, const Body& body) {
  if (body.type != BodyType::Dynamic || !body.awake) return false;
  bool touches = false;
  PairLists::for_each(body, world.pairs,
                      [&](Index pair, Index) { touches = touches || world.pairs[pair].touching; });
  return !touches || length(body.linear_velocity) > least_rebound_m_per_s;
}

/// A crush lasts for as long as a body that could crush is there, or rebounds nearby, so that one
/// squeeze raises one event.
bool crush_goes_on(const Surroundings& surroundings, const CapsuleMover& mover) {
  const WorldState& world = surroundings.world;
  const Collider& capsule = capsule_of(world, surroundings.self);
  const double radius = capsule.radius, half_height = height_of(capsule) / 2;
  const double reach = max(radius, contact_margin_m);
  const Region around{mover.feet() + Position{0, half_height, 0},
                      {radius + reach, half_height + reach, radius + reach}};
  bool goes_on = false;
  surroundings(around, [&](const Obstacle& obstacle) {
    const Body& other = world.bodies[world.order.find(obstacle.key.body)];
    if (goes_on || !can_crush(other, surroundings.self)) return;
    const auto touch =
        mover.touch_of(other.id, is_rebounding(world, other) ? reach : contact_margin_m);
    goes_on = touch &&
              (-touch->at.gap > crushing_depth * radius || has_no_way_out(mover, touch->at.normal));
  });
  return goes_on;
}

}  // namespace

void update_crush(WorldState& world, const ActiveCharacter& active, Surroundings& surroundings,
                  const CapsuleMover& mover) {
  bool& crushed = active.character->crushed;
  Body& self = world.bodies[active.slot];
  if (crushed) {
    crushed = crush_goes_on(surroundings, mover);
    // What presses on it may leave without waking it.
    self.still_ticks = 0;
    return;
  }
  const std::optional<ObstacleKey> crusher = find_crusher(world, surroundings, mover);
  if (!crusher) return;
  crushed = true;
  world.pending_events.push_back(
      {EventKind::CharacterCrush,
       {self.id, crusher->body, world.shapes[self.first_shape].id, crusher->shape}});
}

}  // namespace reprise
