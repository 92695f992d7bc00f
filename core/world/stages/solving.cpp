// The solver's stage of a step.

#include "world/operations/joints.hpp"
#include "world/stages/stages.hpp"

namespace reprise {
namespace {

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

}  // namespace

void solve_islands(WorldState& world) {
  list_constraints(world);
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

}  // namespace reprise
