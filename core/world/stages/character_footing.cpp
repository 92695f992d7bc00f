#include "world/stages/character_footing.hpp"

#include "world/operations/characters.hpp"

namespace reprise {
namespace {

/// A wide body that is at least this share of a character's mass carries one that stands still.
constexpr Real bearing_mass_ratio = Real(0.5);
/// Bodies are told apart by their least radius of gyration, in radii of the character. For the
/// default one, a slab is wide from 1.7 m across and narrow below 0.6 m, and a cube below 0.45 m.
constexpr Real wide_gyration = 1, narrow_gyration = Real(0.36);
/// A body rolls or tumbles if that moves its rim faster than this, plus this share of its speed.
constexpr Real rolling_speed_m_per_s = Real(0.2), rolling_speed_share = Real(0.25);
/// What feet can pass on along the ground: a friction of 0.6 on Earth.
constexpr double grip_m_per_s2 = 6;
/// Upright it is above Earth's gravity, so that a character keeps up with ground that falls.
constexpr double upright_grip_m_per_s2 = 12;

bool is_wider_than(const WorldState& world, const Body& body, const Body& character,
                   Real gyration) {
  const Real radius = gyration * capsule_of(world, character).radius;
  const Sym3& m = body.inverse_inertia;
  return radius * radius * (m.xx + m.yy + m.zz) <= body.inverse_mass;
}

bool is_rolling(const Body& body) {
  const Vec3 spin{body.angular_velocity.x, 0, body.angular_velocity.z};
  return body.reach * length(spin) >
         rolling_speed_m_per_s + rolling_speed_share * length(body.linear_velocity);
}

bool is_walking(const ActiveCharacter& active) {
  return !(active.character->walk_velocity == Vec3{});
}

}  // namespace

bool outweighs(const Body& body, const Body& character) {
  return heavy_mass_ratio * body.inverse_mass <= character.inverse_mass;
}

bool is_loose_ground(const WorldState& world, const ActiveCharacter& active, const Body& ground) {
  if (!world.revision().firm_footing || ground.type != BodyType::Dynamic) return false;
  const Body& self = world.bodies[active.slot];
  if (is_wider_than(world, ground, self, wide_gyration)) {
    return !outweighs(ground, self) &&
           (is_walking(active) || bearing_mass_ratio * ground.inverse_mass > self.inverse_mass);
  }
  return !outweighs(ground, self) || !is_wider_than(world, ground, self, narrow_gyration) ||
         is_rolling(ground);
}

Position drift_on_loose_ground(const WorldState& world, const ActiveCharacter& active,
                               const Body& ground, Position velocity) {
  const double rate = world.settings.tick_rate;
  const Position level{active.drift.x, 0, active.drift.z};
  Position change = Position{velocity.x, 0, velocity.z} - level;
  const double size = length(change), most = grip_m_per_s2 / rate;
  if (size > most) change = (most / size) * change;
  // Following what its own steps or weight set moving, a character would go ever faster.
  const bool unsteady = is_walking(active) ||
                        (is_rolling(ground) &&
                         !is_wider_than(world, ground, world.bodies[active.slot], wide_gyration));
  if (unsteady && length_squared(level + change) > length_squared(level)) change = {};

  // A fall ends at once.
  const double rising = max(active.drift.y, min(velocity.y, 0.0));
  const double upright = upright_grip_m_per_s2 / rate;
  const double wanted = unsteady ? min(velocity.y, max(rising, 0.0)) : velocity.y;
  return level + change + Position{0, clamp(wanted, rising - upright, rising + upright), 0};
}

Position unhurried(const WorldState& world, const ActiveCharacter& active, Position stride) {
  const double walk = length(convert<double>(active.character->walk_velocity));
  if (!world.revision().firm_footing || length(stride) <= walk) return stride;
  // One that is squeezed out of a wedge moves faster than what shoves it, but does not keep that.
  double shove = 0;
  PairLists::for_each(world.bodies[active.slot], world.pairs, [&](Index pair, Index slot) {
    const Body& other = world.bodies[slot];
    if (!world.pairs[pair].touching || slot == active.ground || !other.awake ||
        is_loose_ground(world, active, other))
      return;
    shove = max(shove, length(convert<double>(other.linear_velocity) - active.drift) +
                           other.reach * length(other.angular_velocity));
  });
  const double most = walk + shove;
  return most == 0 || length(stride) <= most ? stride : (most / length(stride)) * stride;
}

}  // namespace reprise
