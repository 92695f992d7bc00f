// Sensors: which shapes are inside them. They push nothing and wake nothing.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// Throws, changing no state, if more than `max_contacts` shapes and sensors have overlapping
/// bounds.
void check_sensor_limit(WorldState& world);

/// After the sweeps, before the bodies move: finds the overlaps at the end of the tick. A shape
/// that passes right through a sensor counts as inside it for this tick.
void update_sensors(WorldState& world);

}  // namespace reprise
