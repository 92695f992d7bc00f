// The world as a character's mover sees it.
#pragma once

#include <limits>

#include "collision/capsule_mover.hpp"
#include "world/state/world_state.hpp"

namespace reprise {

enum class TickPhase : std::uint8_t { Start, End };

/// Of a body, from `origin`.
CorePose body_pose(const WorldState& world, Index slot, TickPhase phase, Position origin);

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
  /// If given, this grows to hold each region that is searched.
  Aabb* searched = nullptr;
  Index ignored_body = no_index;
  /// Bodies that are lighter than this says are left out.
  Real most_inverse_mass = std::numeric_limits<Real>::max();

  void operator()(const Region& region, ObstacleVisitor visit) const;
  /// The same among the parts of one shape.
  void visit_parts(const Shape& shape, const Region& region, ObstacleVisitor visit) const;
  /// The static ground that the last step left the character on, if it still stands there.
  std::optional<GroundContact> former_ground(const Character& character,
                                             const MoverShape& mover) const;
  Support support(const GroundContact& contact, Position point) const;
};

MoverShape mover_shape(const WorldState& world, const ActiveCharacter& active);

/// Fills Characters::active, in id order.
void list_awake_characters(WorldState& world);

}  // namespace reprise
