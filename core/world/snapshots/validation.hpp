// The world's invariants. Each function throws an Error for the first that is broken.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Every field of the state is within its range.
void validate_values(const WorldState& world);
/// A shape's fields agree with each other . It need not be in the world yet.
void validate_shape(const WorldState& world, const Shape& shape);
/// The records agree with each other, and all that is derived agrees with them.
void validate_links(const WorldState& world);

/// Refuses a loaded joint that uses what the revision lacks.
void require_joint_features(const Joint& joint, const Revision& revision);

}  // namespace reprise
