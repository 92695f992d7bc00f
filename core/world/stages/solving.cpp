// The solver's stage of a step.

#include <bit>

#include "world/operations/joints.hpp"
#include "world/stages/stages.hpp"

namespace reprise {
namespace {

/// What some contact of the tick has.
struct ContactNeeds {
  bool restitution = false, hit_events = false;
};

/// It is filled in place, since copying a record that was just written field by field stalls.
Constraint& add_constraint(WorldState& world, Index body_a, Index body_b, ConstraintKind kind) {
  Constraint& constraint = world.constraints.emplace_back();
  constraint.body_a = body_a;
  constraint.body_b = body_b;
  constraint.kind = kind;
  return constraint;
}

/// The joints, the wheels and then the patches, each in id order.
ContactNeeds list_constraints(WorldState& world) {
  if (world.joints_removed) prune_joints(world);
  sort_active_joints(world);
  world.constraints.clear();
  // Growing by steps from nothing would leave as much again behind.
  if (world.constraints.capacity() == 0) {
    world.constraints.reserve(
        std::bit_ceil(world.active_joints.entries.size() + world.active_pairs.entries.size()));
  }
  for (const ActiveJoint& entry : world.active_joints.entries) {
    add_constraint(world, entry.body_a, entry.body_b, entry.kind).item.joint =
        &world.joints[entry.slot].joint;
  }
  list_wheel_constraints(world);
  ContactNeeds needs;
  for (const ActivePair& entry : world.active_pairs.entries) {
    if (entry.points == 0) continue;
    if (entry.deep_in_mesh) world.bodies[entry.body_b].deep_in_mesh = true;
    if (entry.conveyor) stay_awake_if_carried(world.bodies[entry.body_b]);
    needs.restitution |= entry.has_restitution;
    needs.hit_events |= entry.hit_events;
    Patch* patch = entry.patches;
    for (std::uint32_t points = entry.points, ghost_patches = entry.ghost_patches; points != 0;
         points >>= 4, ghost_patches >>= 1, ++patch) {
      if ((ghost_patches & 1) != 0) continue;
      Constraint& constraint =
          add_constraint(world, entry.body_a, entry.body_b, contact_kind(points & 15));
      constraint.item.patch = patch;
      constraint.has_restitution = entry.has_restitution;
      constraint.a_is_kinematic = entry.a_is_kinematic;
    }
  }
  return needs;
}

}  // namespace

void solve_islands(WorldState& world) {
  const ContactNeeds needs = list_constraints(world);
  const Settings& settings = world.settings;
  StepParameters parameters =
      step_parameters(settings.tick_rate, settings.substeps, settings.gravity);
  parameters.restitution_threshold = settings.restitution_threshold;
  parameters.restitution_passes = settings.restitution_passes;
  parameters.restitution_propagation = settings.restitution_propagation;
  world.motions.resize(world.bodies.slots().size());
  SolverTick tick{*world.kernels, world.large_group_kernels, parameters, world.bodies.slots(),
                  world.motions,  world.constraints};
  if (!world.figures.active.empty()) tick.pose_drives = world.figures.pose_drives;

  world.solver.find_islands(tick, world.awake);
  const Islands& islands = world.solver.islands();
  if (world.revision().impacts_on_touch && needs.restitution) {
    world.ordered_impacts.find(parameters, tick.bodies, world.constraints, islands);
  } else {
    world.ordered_impacts.clear();
  }
  if (needs.hit_events) list_hit_candidates(world);
  world.ordered_impacts.begin(tick.bodies);
  if (world.revision().adaptive_substeps) {
    choose_substeps(world, parameters);
  } else {
    world.island_paces.assign(islands.count(), {std::uint16_t(settings.substeps)});
  }
  world.solver.solve(tick, world.island_paces, world.workers);
  release_steadied_links(world);
  world.ordered_impacts.finish(world.motions);
}

}  // namespace reprise
