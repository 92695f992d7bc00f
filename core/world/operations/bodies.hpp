// Adding, moving and removing bodies.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// A body that is not yet in a world.
struct NewBody {
  Body body;
  std::string name;
  /// In id order.
  std::vector<Shape> shapes;
  MassOverride given_mass;
};

/// Sets the body's mass, centre and inertia from its shapes and what was given.
void derive_mass(NewBody& made);

/// Derives the rest and gives the slot. The shapes' geometry must exist. Wakes nothing else.
Index add_body(WorldState& world, NewBody made);
/// With its shapes, pairs and joints. Wakes nothing.
void remove_body(WorldState& world, Index slot);
/// Between steps. Wakes nothing.
void place_body(WorldState& world, Index slot, Position position, Quat rotation);

}  // namespace reprise
