// Impulses and forces on a dynamic body. Sums are taken in double and then capped at the limits.
#pragma once

#include <optional>

#include "world/state/body.hpp"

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

}  // namespace reprise
