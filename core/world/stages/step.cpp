#include "world/stages/step.hpp"

#include "reprise/limits.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/pose_keeping.hpp"
#include "world/stages/stages.hpp"

namespace reprise {
namespace {

/// Adds the awake bodies from a place on to the lists of their kinds. Returns where they end.
std::size_t sort_out_awake_bodies(WorldState& world, std::size_t first) {
  if (first == 0) {
    world.awake_kinematic.clear();
    world.awake_characters.clear();
  }
  for (const Index slot : std::span(world.awake).subspan(first)) {
    const Body& body = world.bodies[slot];
    if (body.type == BodyType::Kinematic) world.awake_kinematic.push_back(slot);
    if (body.character) world.awake_characters.push_back(slot);
  }
  return world.awake.size();
}

/// A body on its way to a target keeps its velocity until the next step begins, so that one which
/// is given a new target in every tick never stops.
void stop_bodies_at_targets(WorldState& world) {
  for (const Index slot : world.awake_kinematic) {
    Body& body = world.bodies[slot];
    if (body.stop_in == 0) continue;
    --body.stop_in;
    if (body.stop_in == 0) body.linear_velocity = body.angular_velocity = {};
  }
}

void publish_events(WorldState& world) {
  world.pending_events.sort();
  world.pending_events.cancel_opposite_sleep_events();
  world.events.swap(world.pending_events);
  world.pending_events.clear();
}

void end_stage(const WorldState& world, std::string_view name) noexcept {
  if (world.on_stage_end) world.on_stage_end(name);
}

}  // namespace

void step(WorldState& world, StepPlan& plan) {
  if (world.tick == limits::max_tick)
    refuse("tick", "is the last there is", ErrorCode::LimitExceeded);
  if (!plan.follows_at_once()) warm_cache(world);
  check_sensor_limit(world);
  plan.find_pairs(world);
  end_stage(world, "pairs");
  // The tick cannot be abandoned from here on.
  world.changed.clear();
  const std::size_t first_woken = sort_out_awake_bodies(world, 0);
  stop_bodies_at_targets(world);
  resize_characters(world);
  wake_struck_sleepers(world);
  drive_figures(world);
  end_stage(world, "figures");
  plan.begin(world);
  collide_pairs(world, plan);
  sort_out_awake_bodies(world, first_woken);
  hold_woken_figures(world);
  plan.solve(world, [&] {
    suppress_ghost_contacts(world);
    end_stage(world, "collide");
    prepare_characters(world);
    attach_pose_drives(world);
    solve_islands(world);
    detach_pose_drives(world);
    raise_hits(world);
    undo_character_motions(world);
  });
  end_stage(world, "solve");
  sweep_fast_bodies(world, plan.bodies_to_sweep(world));
  end_stage(world, "sweep");
  move_characters(world, plan);
  plan.note_motions(world);
  end_stage(world, "characters");
  update_sensors(world);
  end_stage(world, "sensors");
  count_hinge_turns(world);
  keep_awake_poses(world);
  move_bodies(world, plan.known_bounds(world));
  finish_vehicles(world);
  break_overloaded_joints(world);
  end_stage(world, "move");
  const StepPlan::IslandNumbers islands = plan.islands(world);
  put_islands_to_sleep(world, islands.by_place, islands.count);
  plan.finish(world);
  publish_events(world);
  end_stage(world, "sleep");
  end_players_tick(world.players);
  ++world.tick;
  world.after_commands = false;
  world.hash = world.order.hash(world.bodies.slots());
  end_stage(world, "hash");
}

}  // namespace reprise
