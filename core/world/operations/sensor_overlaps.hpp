// The upkeep of the record of which shapes are inside which sensors.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// The visitor may end the overlap that it is given.
template <class Visit>
void for_each_overlap(const WorldState& world, Id body, Visit visit) {
  for (auto at = world.overlaps.lower_bound({body});
       at != world.overlaps.end() && at->first.body_a == body;) {
    visit(ContactKey(at++->first));
  }
  const auto& others = world.reversed_overlaps;
  for (auto at = others.lower_bound({body}); at != others.end() && at->body_a == body;)
    visit(reversed(*at++));
}

/// Has the next step look at the overlaps of a body that changed while not awake.
void queue_sensor_update(WorldState& world, Index body);
/// Both shapes must exist.
void add_overlap(WorldState& world, const ContactKey& key);
/// Of the body's shape with this id, or of all for 0. Reports them as pending events.
void end_overlaps(WorldState& world, Index body, Id shape);
/// Those of the body's own sensors, then those that hold it.
std::vector<ContactKey> overlaps_of(const WorldState& world, Id body);
/// Ends one overlap, and reports that as a pending event.
void end_overlap(WorldState& world, const ContactKey& key);
/// Leaves in `sensor_queue` the bodies that are really waiting, each once.
void compact_sensor_queue(WorldState& world);

}  // namespace reprise
