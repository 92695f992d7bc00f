// Sensors: which shapes are inside them. They push nothing and wake nothing.
#pragma once

#include "world/state.hpp"

namespace reprise {

/// Has the next step look at the overlaps of a body that changed while not awake.
void mark_unsensed(WorldState& world, Index body);

/// Both shapes must exist.
void add_overlap(WorldState& world, const ContactKey& key);
/// Of the body's shape with this id, or of all for 0. Reports them as pending events.
void end_overlaps(WorldState& world, Index body, Id shape);
/// Those of the body's own sensors, then those that hold it.
std::vector<ContactKey> overlaps_of(const WorldState& world, Id body);

/// Throws, changing no state, if more than `max_contacts` shapes and sensors have overlapping
/// bounds.
void check_sensor_limit(WorldState& world);

/// After the sweeps, before the bodies move: finds the overlaps at the end of the tick. A shape
/// that passes right through a sensor counts as inside it for this tick.
void update_sensors(WorldState& world);

}  // namespace reprise
