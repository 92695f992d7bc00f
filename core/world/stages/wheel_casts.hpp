#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// The strength of the pull on a body, in m/s^2.
inline Real gravity_on(const WorldState& world, const Body& body) {
  return abs(body.gravity_factor) * length(world.settings.gravity);
}

/// Finds the ground under each wheel, as the bodies stand when the tick begins. It needs a
/// refreshed broad phase, and many may run at once.
///
/// A loose prop that a wheel meets on the slant may slide away at any moment. So while there is
/// ground beneath it, that stays the wheel's hit, and the prop goes in `props`.
void cast_wheels(const WorldState& world, ActiveVehicle& active, std::span<WheelHit> hits,
                 std::span<WheelHit> props);

}  // namespace reprise
