// A linear cast that ends on a flat face, in closed form. Most casts at a level do.
#pragma once

#include "collision/proximity.hpp"

namespace reprise {

/// What `linear_cast` gives without a limit, to within its tolerance, if the mover's leading point
/// lands within a face of a triangle or a box. Otherwise it gives nothing, which proves no miss.
std::optional<CastHit> cast_onto_face(const PlacedCore& mover, Position translation,
                                      const PlacedCore& obstacle, double target);

}  // namespace reprise
