#include "world/step.hpp"

#include "reprise/limits.hpp"
#include "world/checks.hpp"
#include "world/contacts.hpp"
#include "world/joints.hpp"
#include "world/pairs.hpp"
#include "world/proxies.hpp"
#include "world/sleep.hpp"
#include "world/sweeps.hpp"

namespace reprise {
namespace {

constexpr Index moves_per_piece = 128;

/// The joints and then the patches, each in id order.
void list_constraints(WorldState& world) {
  if (world.joints_removed) prune_joints(world);
  settle_joints(world);
  world.constraints.clear();
  for (const ActiveJoint& entry : world.active_joints.entries) {
    world.constraints.push_back({{.joint = &world.joints[entry.slot].joint},
                                 entry.body_a,
                                 entry.body_b,
                                 entry.rank,
                                 false});
  }
  for (const ActivePair& entry : world.active_pairs.entries) {
    if (entry.sunk) world.bodies[entry.body_b].sunk = true;
    Patch* patch = entry.block == no_index ? &world.pairs[entry.slot].patch
                                           : world.patch_blocks[entry.block].data();
    for (std::uint32_t points = entry.points; points != 0; points >>= 4) {
      world.constraints.push_back({{.patch = patch++},
                                   entry.body_a,
                                   entry.body_b,
                                   rank_of_points(points & 15),
                                   entry.bouncy});
    }
  }
}

void solve(WorldState& world) {
  const Settings& settings = world.settings;
  const StepParameters parameters = step_parameters(
      settings.tick_rate, settings.substeps, settings.gravity, settings.restitution_threshold);
  world.motions.resize(world.bodies.slots().size());
  world.solver.solve({*world.kernels, parameters, world.bodies.slots(), world.motions}, world.awake,
                     world.constraints, world.workers);
}

void move_body(WorldState& world, Index slot, std::vector<Index>& strayed_shapes) {
  Body& body = world.bodies[slot];
  const Motion& motion = world.motions[slot];
  if (world.settings.sleep) count_stillness(body, motion, Real(world.settings.tick_rate));
  body.position = origin_after(body, motion);
  body.rotation = motion.rotation;
  body.centre_offset = rotate(body.rotation, body.local_centre);
  body.force = body.torque = {};
  body.sunk = false;
  for_each_shape(world, body, [&](Index shape_slot) {
    Shape& shape = world.shapes[shape_slot];
    shape.bounds = shape_bounds(shape, body.position, body.rotation);
    if (!contains(world.broad_phase.box(shape_slot), shape.bounds))
      strayed_shapes.push_back(shape_slot);
  });
}

void move_bodies(WorldState& world) {
  const auto move = [&](Index begin, Index end, unsigned worker) {
    for (Index place = begin; place < end; ++place) {
      move_body(world, world.awake[place], world.scratch[worker].strayed_shapes);
    }
  };
  world.workers.for_each(Index(world.awake.size()), moves_per_piece, move);
  for (WorkerScratch& scratch : world.scratch) {
    for (const Index shape : scratch.strayed_shapes)
      refit_proxy(world, shape, world.shapes[shape].bounds);
    scratch.strayed_shapes.clear();
  }
}

void publish_events(WorldState& world) {
  std::sort(world.pending_events.begin(), world.pending_events.end());
  world.events.swap(world.pending_events);
  world.pending_events.clear();
}

}  // namespace

void step(WorldState& world) {
  if (world.tick == limits::max_tick)
    refuse("tick", "is the last there is", ErrorCode::LimitExceeded);
  find_pairs_within_limit(world);
  // The tick cannot be abandoned from here on.
  world.changed.clear();
  activate_due_sensing(world);
  collide_pairs(world);
  list_constraints(world);
  solve(world);
  sweep_fast_bodies(world);
  move_bodies(world);
  put_islands_to_sleep(world);
  publish_events(world);
  ++world.tick;
  world.after_commands = false;
  world.hash = world.order.hash(world.bodies.slots());
}

}  // namespace reprise
