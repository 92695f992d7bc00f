// Quick proofs that a sweep meets nothing, which is true of most.
#pragma once

#include "collision/sweep.hpp"

namespace reprise {

/// True only if `full_time_of_impact` finds no impact, under any rules.
bool surely_misses(const Collider& mover, const Sweep& mover_sweep, const Collider& other,
                   const Sweep& other_sweep);

/// Whether each edge of the triangle leads on to another at less than `smooth_edge_cosine`.
bool has_only_smooth_edges(const Mesh& mesh, Index triangle);

}  // namespace reprise
