// The step's stage that puts still islands to sleep.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// For a body on a conveyor, which may be slower than what counts as still. One that is held up
/// sleeps.
void stay_awake_if_carried(Body& body);
/// Advances a body's sleep timer by the tick that `motion` ends.
void advance_sleep_timer(Body& body, const Motion& motion, Real tick_rate_hz);
/// The last stage of a step: islands whose bodies have all been still for long enough fall asleep.
void put_islands_to_sleep(WorldState& world);

}  // namespace reprise
