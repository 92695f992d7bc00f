// Waking and sleeping. No contact or joint ever links an awake body to a sleeping dynamic one.
#pragma once

#include "world/state.hpp"

namespace reprise {

/// Lists or unlists one body. Its pairs, joints and proxies are the caller's to follow up.
void set_awake(WorldState& world, Index body, bool awake);

/// Restarts the body's sleep timer, and wakes it and every dynamic body that contacts and joints
/// lead to. Does nothing to a static or disabled body.
void wake(WorldState& world, Index body);
/// The same, but only for a dynamic body.
void wake_dynamic(WorldState& world, Index body);
/// Wakes the dynamic bodies that this one touches or is jointed to.
void wake_linked(WorldState& world, Index body);
/// Wakes the dynamic sleepers that a resting body may touch where it now stands, with one of its
/// shapes or with any.
void wake_overlapping(WorldState& world, Index body, Index shape = no_index);
/// Makes a body awake that was static or disabled, or has changed its type, with no event.
void start_moving(WorldState& world, Index body);

/// Puts a dynamic body's island to sleep, if all of it may.
void put_to_sleep(WorldState& world, Index body);
/// Takes the pairs and joints of resting bodies off the active lists.
void tidy_active_lists(WorldState& world);

/// For a body on a conveyor, which may be slower than what counts as still. One that is held up
/// sleeps.
void stay_awake_if_carried(Body& body);
/// Advances a body's sleep timer by the tick that `motion` ends.
void count_stillness(Body& body, const Motion& motion, Real tick_rate_hz);
/// The last stage of a step: islands whose bodies have all been still for long enough fall asleep.
void put_islands_to_sleep(WorldState& world);

}  // namespace reprise
