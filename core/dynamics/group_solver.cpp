#include "dynamics/group_solver.hpp"

#include <algorithm>
#include <utility>

namespace reprise {
namespace {

/// Pieces of a shared stage: a few microseconds of work, well above the cost of taking one.
constexpr Index rows_per_piece = 512;
constexpr Index constraints_per_piece = 128;

/// In a very short substep, a heavy body's velocity rounds away the change of its constraints'
/// impulses. Repeating stale ones for longer than this would feed a loaded rope energy.
constexpr std::uint32_t repeated_substeps = 4;

/// The second-level cache of the smaller cores in use.
constexpr std::size_t core_cache_bytes = std::size_t{512} << 10;

/// With so few batches of joints, a colour has too few to keep the processor busy, and all of them
/// fit its first cache. They are then measured together, whatever their colours.
constexpr Index most_joint_batches_apart = 12;

/// A group has about ten colours, each of which leaves half a batch of joints and half a batch of
/// contacts empty. From this size on, that is under a third of sixteen lanes.
constexpr std::size_t least_large_group_constraints = 400;

const Kernels& kernels_for(const SolverTick& tick, const Group& group) {
  const bool large = group.constraints.size() >= least_large_group_constraints;
  return large && tick.large_group_kernels != nullptr ? *tick.large_group_kernels : tick.kernels;
}

}  // namespace

QuadPair* GroupSolver::reserve(std::size_t quad_pairs) {
  const std::size_t needed = (quad_pairs + 1) / 2;
  if (chunk_count_ < needed) {
    // Nothing in it outlives a group, so the old block goes first. The slack absorbs a growing
    // pile.
    memory_.reset();
    chunk_count_ = 0;
    memory_ = std::make_unique_for_overwrite<Chunk[]>(needed + needed / 2);
    chunk_count_ = needed + needed / 2;
  }
  return reinterpret_cast<QuadPair*>(memory_.get());
}

GroupData GroupSolver::lay_out(const SolverTick& tick, const Group& group, const Kernels& kernels) {
  const auto rows = Index(rows_.slots().size());
  const std::size_t vectors = (rows + kernels.width - 1) / kernels.width;
  const std::size_t padded = vectors * kernels.width, rotations = (padded + 1) / 2;
  const std::size_t body_memory = vectors * kernels.body_memory;
  const std::size_t rare_body_memory = vectors * kernels.rare_body_memory;
  const std::size_t drive_memory = has_drives_ ? vectors * kernels.drive_memory : 0;
  const std::size_t rare_contact_memory = colouring_.batches().size() * kernels.rare_contact_memory;
  QuadPair* next = reserve(3 * padded + rotations + body_memory + drive_memory +
                           colouring_.memory() + rare_body_memory + rare_contact_memory);
  const auto take = [&](std::size_t count) { return std::exchange(next, next + count); };
  const Index joint_batches = colouring_.joint_batches();
  return {.step = &tick.step,
          .bodies = tick.bodies,
          .motions = tick.motions.data(),
          .slot_of_row = rows_.slots().data(),
          .dynamic_rows = group.dynamic_bodies,
          .own_rows = Index(group.bodies.size()),
          .rows = rows,
          .velocity = take(padded),
          .travel = take(padded),
          .rotation = reinterpret_cast<Quad*>(take(rotations)),
          .inverse_mass = take(padded),
          .body_memory = take(body_memory),
          .pose_drives = tick.pose_drives.data(),
          .drive_memory = take(drive_memory),
          .items = colouring_.items(),
          .rows_a = colouring_.rows_a(),
          .rows_b = colouring_.rows_b(),
          .batches = colouring_.batches().data(),
          .batch_memory = take(colouring_.memory()),
          .rare_body_memory = take(rare_body_memory),
          .rare_contact_memory = next,
          .has_joints = joint_batches > 0,
          .remeasures_apart = joint_batches > 0 && joint_batches <= most_joint_batches_apart,
          .exceeds_cache = colouring_.memory() * sizeof(QuadPair) > core_cache_bytes};
}

void GroupSolver::solve(const SolverTick& tick, const Group& group, const Workers& workers) {
  const Kernels& kernels = kernels_for(tick, group);
  rows_.start(group.bodies, group.dynamic_bodies, tick.bodies.size());
  has_drives_ = !tick.pose_drives.empty() && std::ranges::any_of(group.bodies, [&](Index slot) {
    return tick.pose_drives[slot] != nullptr;
  });
  colouring_.build(tick.constraints, group.constraints, rows_, kernels);
  const GroupData data = lay_out(tick, group, kernels);

  const bool alone = workers.count() == 1;
  const Index vectors = (data.rows + kernels.width - 1) / kernels.width;
  const auto spread = [&](Kernels::Stage stage, Index first, Index last, Index per_piece) {
    if (alone) return stage(data, first, last);
    workers.for_each(
        last - first, per_piece / kernels.width,
        [&](Index begin, Index end, unsigned) { stage(data, first + begin, first + end); });
  };
  const auto over_bodies = [&](Kernels::Stage stage) { spread(stage, 0, vectors, rows_per_piece); };
  const auto over_batches = [&](Kernels::Stage stage) {
    spread(stage, 0, Index(colouring_.batches().size()), constraints_per_piece);
  };
  const auto over_colours = [&](Kernels::Stage stage) {
    if (alone) return over_batches(stage);
    Index begin = 0;
    for (const Index end : colouring_.colour_ends()) {
      spread(stage, std::exchange(begin, end), end, constraints_per_piece);
    }
  };

  const bool bounces = colouring_.has_restitution() || tick.step.restitution_propagation;
  const bool stores_apart = bounces || colouring_.has_wheels();
  over_bodies(kernels.load_bodies);
  if (has_drives_) over_bodies(kernels.prepare_pose_drives);
  for (std::uint32_t substep = 0; substep < tick.step.substeps; ++substep) {
    // Most substeps are warm-started by `accelerate`, a body at a time.
    const bool afresh = tick.step.subdivided && substep % repeated_substeps == 0;
    if (afresh) over_bodies(kernels.forget_impulses);
    over_bodies(kernels.accelerate);
    if (substep == 0 || afresh) over_colours(substep == 0 ? kernels.prepare : kernels.warm_start);
    if (afresh && has_drives_) over_bodies(kernels.warm_start_pose_drives);
    if (has_drives_) over_bodies(kernels.solve_pose_drives);
    over_colours(kernels.solve);
    over_bodies(kernels.advance);
    if (has_drives_) over_bodies(kernels.relax_pose_drives);
    if (data.remeasures_apart) over_batches(kernels.remeasure);
    const bool last = substep + 1 == tick.step.substeps;
    over_colours(last && !stores_apart ? kernels.relax_and_store : kernels.relax);
  }
  if (bounces) {
    over_bodies(kernels.forget_impulses);
    for (std::uint32_t pass = 0; pass < tick.step.restitution_passes; ++pass)
      over_colours(kernels.bounce);
    over_bodies(kernels.end_bounce);
  }
  if (stores_apart) over_batches(kernels.store_impulses);
  over_bodies(kernels.store_bodies);
}

}  // namespace reprise
