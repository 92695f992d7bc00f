// Impulses and forces on a dynamic body. Sums are taken in double and then capped at the limits.
#pragma once

#include <optional>

#include "world/state/world_state.hpp"

namespace reprise {

/// About the centre of mass, of a load at a point in the world, or at the centre itself.
Position moment_of(const Body& body, Position load, std::optional<Position> point);

/// Along and about the axes that are not locked. For kinematic bodies too.
void add_velocity(Body& body, Position linear, Position angular);
/// Stops what motion the locks forbid.
void apply_locks(Body& body);

void add_impulse(Body& body, Position linear, Position angular);
/// For the next step.
void add_force(Body& body, Position force, Position torque);

/// What `apply_impulse`, `apply_angular_impulse`, `apply_force` or `apply_torque` gives.
struct Load {
  bool is_impulse, is_angular;
  Id body;
  Position amount;
  std::optional<Position> point{};
};

/// Wakes a dynamic body and acts on it, and leaves any other body alone.
void apply_load(WorldState& world, Index slot, const Load& load);

}  // namespace reprise
