// The search for what a fast shape may meet. The box around a long, slanting path holds much that
// the shape passes far from or at another time, such as all the other bullets of a volley.
#pragma once

#include "world/stages/swept_paths.hpp"

namespace reprise {

/// Visits at least each shape of that activity which a shape of an awake body runs into, if it
/// stays within its box in the broad phase.
void search_along_path(const WorldState& world, const Shape& shape, Activity activity,
                       FunctionRef<void(Index)> visit);

/// Readies `search_flights` for these bullets, with the motions as they are.
void index_flights(WorldState& world, std::span<const Index> bullets);
/// Visits, once, at least each solid shape of another dynamic body that a bullet's shape runs into.
void search_flights(const WorldState& world, const Shape& shape, FunctionRef<void(Index)> visit);

}  // namespace reprise
