// Keeps the broad phase's boxes around the shapes.
#pragma once

#include "world/operations/shape_bounds.hpp"
#include "world/state/world_state.hpp"

namespace reprise {

void add_proxy(WorldState& world, Index shape);
void remove_proxy(WorldState& world, Index shape);
/// Follows a change of whether an enabled body is awake or static.
void update_proxy_trees(WorldState& world, Index body);
/// Gives the shape a fat AABB around `needed`, and has it searched.
void refit_proxy(WorldState& world, Index shape, const Aabb& needed);
/// These three change the trees alone, for a checkpoint that restores the rest itself.
void insert_tree_leaf(WorldState& world, Index shape, const Aabb& box);
void erase_tree_leaf(WorldState& world, Index shape);
void move_proxy(WorldState& world, Index shape, const Aabb& box);
/// Has the next `find_pairs` look for the shape's neighbours.
void queue_pair_search(WorldState& world, Index shape);
/// Leaves in `search_queue` the shapes that are really waiting, each once.
void compact_search_queue(WorldState& world);

}  // namespace reprise
