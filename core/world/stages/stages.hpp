// The stages that `step` calls, under the name of the file that holds each.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

class StepPlan;

// warm_cache.cpp

/// Brings into the cache what a step will read out of order. Between two ticks a server has stepped
/// other worlds and a game has drawn a frame, so a step seldom finds any of it there. Returns how
/// many bytes that was.
std::size_t warm_cache(const WorldState& world);

// figures.cpp

/// Before contacts are found: moves each figure's pose on by a tick, and drives its bones to that.
void drive_figures(WorldState& world);
/// After: drives those that a contact has woken to the pose that they slept in.
void hold_woken_figures(WorldState& world);
/// Hands all the drives to the solver.
void attach_pose_drives(WorldState& world);
/// After the solver.
void detach_pose_drives(WorldState& world);

// narrow_phase.cpp

/// Brings some active pairs up to date, and notes in each entry what has changed. It writes only to
/// those pairs and entries. The entries may be copies.
void update_pairs(WorldState& world, std::span<ActivePair> entries);

// colliding.cpp

/// Brings every active pair up to date, raises its events, and wakes the sleepers that were
/// touched, whose own pairs then follow in the same tick.
void collide_pairs(WorldState& world, StepPlan& plan);

// near_misses.cpp

/// Shapes that are nearer than this count as touching already.
inline constexpr Real least_foreseen_gap_m = Real(2e-4);
/// Whether it could be seen if a contact, whose entry is up to date, stopped shapes that miss.
bool could_show_false_contact(const WorldState& world, const ActivePair& entry, const Pair& pair,
                              Real tick_s);
/// For such a contact with a patch that is still apart: gives it the patches of the place where its
/// shapes meet or pass each other in this tick. Writes only to the pair, and tells whether it did.
bool foresee_contact(WorldState& world, Index slot);

// vehicle_stages.cpp

/// Makes the vehicles among these bodies active, casts their wheels, and returns the hits.
std::span<const WheelHit> find_wheel_grounds(WorldState& world, std::span<const Index> bodies);
/// Appends a constraint for each wheel that has ground, in the order of the vehicles' ids.
void list_wheel_constraints(WorldState& world);
/// After the bodies have moved: keeps what the solver found, and keeps driven vehicles awake.
void finish_vehicles(WorldState& world);

// ghost_contacts.cpp

/// Sets ActivePair::ghost_patches.
void suppress_ghost_contacts(WorldState& world);

// solving.cpp

/// Finds the islands of the awake bodies, and their velocities, impulses and motions.
void solve_islands(WorldState& world);

// substeps.cpp

/// Once the islands are found: fills `island_paces`, and steadies the links for which even
/// those are too few.
void choose_substeps(WorldState& world, const StepParameters& step);
/// After the solver.
void release_steadied_links(WorldState& world);

// hits.cpp

/// Before the solver: notes how fast the points of each pair with `hit_events` approach.
void list_hit_candidates(WorldState& world);
/// After it: raises one event for each such pair, at its fastest point that took an impulse.
void raise_hits(WorldState& world);

// strikes.cpp

/// Before contacts are found: wakes the sleepers that a kinematic body will hit in this tick.
void wake_struck_sleepers(WorldState& world);

// continuous_collision.cpp

/// Stops each fast body at the first static or kinematic shape in its way, and then each fast
/// bullet at the first shape of any other body. Velocities are kept for the next tick's contact,
/// except in a strike. `bodies` are some of the awake ones, with every bullet among them. It sets
/// Body::deflected.
void sweep_fast_bodies(WorldState& world, std::span<const Index> bodies);

// character_heights.cpp

/// Before contacts are found: gives each character the height that it wants, if there is room.
void resize_characters(WorldState& world);

// characters.cpp

/// Before the solver: notes what each awake character stands on, and gives it its pushing force.
void prepare_characters(WorldState& world);
/// After the solver: takes back what it did to the characters.
void undo_character_motions(WorldState& world);
/// Once the other bodies' motions are final: gives the characters theirs, in id order.
void move_characters(WorldState& world, StepPlan& plan);

// sensors.cpp

/// Throws, changing no state, if more than `max_contacts` shapes and sensors have overlapping
/// bounds.
void check_sensor_limit(WorldState& world);
/// After the sweeps, before the bodies move: finds the overlaps at the end of the tick. A shape
/// that passes right through a sensor counts as inside it for this tick.
void update_sensors(WorldState& world);

// hinge_turns.cpp

/// After the sweeps, before the bodies move: counts the turns that hinges complete in this tick.
void count_hinge_turns(WorldState& world);

// moving.cpp

/// Takes the awake bodies to the ends of their motions, with their shapes' boxes. See
/// StepPlan::known_bounds.
void move_bodies(WorldState& world, std::span<const Aabb* const> known_bounds);

// joint_breaking.cpp

/// A stage of the step, just before sleep: reports and breaks the joints that were overloaded, and
/// keeps awake the bodies that a motor or a load is moving, however slowly.
void break_overloaded_joints(WorldState& world);

// sleep.cpp

/// For a body on a conveyor, which may be slower than what counts as still. One that is held up
/// sleeps.
void stay_awake_if_carried(Body& body);
/// Advances a body's sleep timer by the tick that `motion` ends.
void advance_sleep_timer(Body& body, const Motion& motion, Real tick_rate_hz);
/// The last stage of a step: islands whose bodies have all been still for long enough fall asleep.
/// `islands` has the number of each awake body's, by its place, and each is below `count`.
void put_islands_to_sleep(WorldState& world, std::span<const Index> islands, Index count);

}  // namespace reprise
