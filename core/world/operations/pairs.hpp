// Which shapes are paired, and the upkeep of the pairs' lists.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Whether the shapes' filters, bodies and joints let them push on each other.
bool should_collide(const WorldState& world, const Shape& a, const Shape& b);
/// The slot of the pair of two of the world's shapes, or no_index.
Index find_pair(const WorldState& world, const Shape& a, const Shape& b);
bool are_in_contact(const WorldState& world, const Shape& a, const Shape& b);

/// A candidate, which is active if either body is awake. Gives its slot.
Index add_pair(WorldState& world, Index shape_a, Index shape_b);
/// Reports the end of a contact as a pending event.
void remove_pair(WorldState& world, Index slot);
void activate_pair(WorldState& world, Index slot);
/// Takes an entry off the active list. Only a contact outlives that.
void deactivate_pair(WorldState& world, ActivePair& entry);
/// Puts the active list in key order.
void sort_active_pairs(WorldState& world);

/// The event for a pair that begins or ceases to touch.
Event pair_event(const WorldState& world, Index slot, bool began);

}  // namespace reprise
