#include "world/stages/step.hpp"

#include "reprise/limits.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/joints.hpp"
#include "world/operations/pairs.hpp"
#include "world/operations/proxies.hpp"
#include "world/stages/stages.hpp"
#include "world/stages/swept_paths.hpp"

namespace reprise {
namespace {

constexpr Index moves_per_piece = 128;

/// A body on its way to a target keeps its velocity until the next step begins, so that one which
/// is given a new target in every tick never stops.
void stop_bodies_at_targets(WorldState& world) {
  for (const Index slot : world.awake) {
    Body& body = world.bodies[slot];
    if (body.type != BodyType::Kinematic || body.stop_in == 0) continue;
    --body.stop_in;
    if (body.stop_in == 0) body.linear_velocity = body.angular_velocity = {};
  }
}

/// The joints, the wheels and then the patches, each in id order.
void list_constraints(WorldState& world) {
  if (world.joints_removed) prune_joints(world);
  sort_active_joints(world);
  world.constraints.clear();
  for (const ActiveJoint& entry : world.active_joints.entries) {
    world.constraints.push_back({{.joint = &world.joints[entry.slot].joint},
                                 entry.body_a,
                                 entry.body_b,
                                 entry.kind,
                                 false});
  }
  list_wheel_constraints(world);
  for (const ActivePair& entry : world.active_pairs.entries) {
    if (entry.points == 0) continue;
    if (entry.deep_in_mesh) world.bodies[entry.body_b].deep_in_mesh = true;
    if (entry.conveyor) stay_awake_if_carried(world.bodies[entry.body_b]);
    Patch* patch = first_patch(world, entry);
    for (std::uint32_t points = entry.points, ghost_patches = entry.ghost_patches; points != 0;
         points >>= 4, ghost_patches >>= 1, ++patch) {
      if ((ghost_patches & 1) != 0) continue;
      world.constraints.push_back({{.patch = patch},
                                   entry.body_a,
                                   entry.body_b,
                                   contact_kind(points & 15),
                                   entry.has_restitution,
                                   entry.a_is_kinematic});
    }
  }
}

void solve(WorldState& world) {
  const Settings& settings = world.settings;
  StepParameters parameters =
      step_parameters(settings.tick_rate, settings.substeps, settings.gravity);
  parameters.restitution_threshold = settings.restitution_threshold;
  parameters.restitution_passes = settings.restitution_passes;
  parameters.restitution_propagation = settings.restitution_propagation;
  world.motions.resize(world.bodies.slots().size());
  SolverTick tick{*world.kernels, parameters, world.bodies.slots(), world.motions};
  if (!world.figures.active.empty()) tick.pose_drives = world.figures.pose_drives;

  world.solver.find_islands(tick.bodies, world.awake, world.constraints);
  const Islands& islands = world.solver.islands();
  if (world.revision().impacts_on_touch)
    world.ordered_impacts.find(parameters, tick.bodies, world.constraints, islands);
  list_hit_candidates(world);
  world.ordered_impacts.begin(tick.bodies);
  if (world.revision().adaptive_substeps) {
    choose_substeps(world, parameters);
  } else {
    world.island_paces.assign(islands.count(), {std::uint16_t(settings.substeps)});
  }
  world.solver.solve(tick, world.awake, world.constraints, world.island_paces, world.workers);
  release_steadied_links(world);
  world.ordered_impacts.finish(world.motions);
}

void move_body(WorldState& world, Index slot, std::vector<Index>& shapes_to_refit) {
  Body& body = world.bodies[slot];
  const Motion& motion = world.motions[slot];
  if (world.settings.sleep) advance_sleep_timer(body, motion, Real(world.settings.tick_rate));
  body.position = origin_after(body, motion);
  body.rotation = motion.rotation;
  body.centre_offset = rotate(body.rotation, body.local_centre);
  body.force = body.torque = {};
  body.deep_in_mesh = false;

  for_each_shape(world, body, [&](Index shape_slot) {
    Shape& shape = world.shapes[shape_slot];
    shape.bounds = shape_bounds(shape, body.position, body.rotation);
    if (!contains(world.broad_phase.box(shape_slot), shape.bounds))
      shapes_to_refit.push_back(shape_slot);
  });
}

void move_bodies(WorldState& world) {
  const auto move = [&](Index begin, Index end, unsigned worker) {
    for (Index place = begin; place < end; ++place) {
      move_body(world, world.awake[place], world.scratch[worker].shapes_to_refit);
    }
  };
  world.workers.for_each(Index(world.awake.size()), moves_per_piece, move);
  for (WorkerScratch& scratch : world.scratch) {
    for (const Index shape : scratch.shapes_to_refit)
      refit_proxy(world, shape, world.shapes[shape].bounds);
    scratch.shapes_to_refit.clear();
  }
}

/// Commands can wake a body and put it to sleep within one tick. Only the net change is reported.
void cancel_opposite_sleep_events(std::vector<Event>& events) {
  const auto of_kind = [&](EventKind kind) {
    return std::ranges::find_if(events, [&](const Event& event) { return !(event < Event{kind}); });
  };
  auto woke = of_kind(EventKind::Wake), slept = of_kind(EventKind::Sleep);
  bool cancelled = false;
  while (woke != events.end() && woke->kind == EventKind::Wake && slept != events.end() &&
         slept->kind == EventKind::Sleep) {
    if (woke->key == slept->key) {
      woke++->key = slept++->key = {};
      cancelled = true;
    } else {
      ++(woke->key < slept->key ? woke : slept);
    }
  }
  if (!cancelled) return;
  std::erase_if(events, [](const Event& event) {
    return event.key.body_a == 0 && event.kind != EventKind::Game;
  });
}

void publish_events(WorldState& world) {
  std::sort(world.pending_events.begin(), world.pending_events.end());
  cancel_opposite_sleep_events(world.pending_events);
  world.events.swap(world.pending_events);
  world.pending_events.clear();
}

void end_stage(const WorldState& world, std::string_view name) noexcept {
  if (world.on_stage_end) world.on_stage_end(name);
}

}  // namespace

void step(WorldState& world) {
  if (world.tick == limits::max_tick)
    refuse("tick", "is the last there is", ErrorCode::LimitExceeded);
  warm_cache(world);
  check_sensor_limit(world);
  find_pairs_within_limit(world);
  end_stage(world, "pairs");
  // The tick cannot be abandoned from here on.
  world.changed.clear();
  stop_bodies_at_targets(world);
  resize_characters(world);
  wake_struck_sleepers(world);
  drive_figures(world);
  end_stage(world, "figures");
  collide_pairs(world);
  suppress_ghost_contacts(world);
  end_stage(world, "collide");
  prepare_characters(world);
  attach_pose_drives(world);
  list_constraints(world);
  solve(world);
  detach_pose_drives(world);
  raise_hits(world);
  end_stage(world, "solve");
  undo_character_motions(world);
  sweep_fast_bodies(world);
  end_stage(world, "sweep");
  move_characters(world);
  end_stage(world, "characters");
  update_sensors(world);
  end_stage(world, "sensors");
  count_hinge_turns(world);
  move_bodies(world);
  finish_vehicles(world);
  break_overloaded_joints(world);
  end_stage(world, "move");
  put_islands_to_sleep(world);
  publish_events(world);
  end_stage(world, "sleep");
  end_players_tick(world.players);
  ++world.tick;
  world.after_commands = false;
  world.hash = world.order.hash(world.bodies.slots());
  end_stage(world, "hash");
}

}  // namespace reprise
