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

}  // namespace

void GroupSolver::assign_rows(const SolverTick& tick, const Group& group) {
  if (row_of_slot_.size() < tick.bodies.size()) row_of_slot_.resize(tick.bodies.size(), no_index);
  // Here and not at the end, so that a failed allocation leaves no mark for another world to find.
  for (const Index slot : slot_of_row_) row_of_slot_[slot] = no_index;
  slot_of_row_.clear();
  const auto row_of = [&](Index slot) {
    if (row_of_slot_[slot] == no_index) {
      slot_of_row_.push_back(slot);
      row_of_slot_[slot] = Index(slot_of_row_.size() - 1);
    }
    return row_of_slot_[slot];
  };
  for (const Index slot : group.bodies) {
    if (tick.bodies[slot].type == BodyType::Dynamic) row_of(slot);
  }
  dynamic_rows_ = Index(slot_of_row_.size());
  if (dynamic_rows_ < group.bodies.size()) {
    for (const Index slot : group.bodies) row_of(slot);
  }
  has_drives_ = !tick.pose_drives.empty() && std::ranges::any_of(slot_of_row_, [&](Index slot) {
    return tick.pose_drives[slot] != nullptr;
  });
  has_restitution_ = false;
  for (Constraint& constraint : group.constraints) {
    constraint.body_a = row_of(constraint.body_a);
    constraint.body_b = row_of(constraint.body_b);
    has_restitution_ |= constraint.has_restitution;
  }
}

GroupData GroupSolver::lay_out(const SolverTick& tick, const Group& group) {
  const auto rows = Index(slot_of_row_.size());
  const std::size_t vectors = (rows + tick.kernels.width - 1) / tick.kernels.width;
  const std::size_t padded = vectors * tick.kernels.width;
  const std::size_t body_memory = vectors * tick.kernels.body_memory;
  const std::size_t drive_memory = has_drives_ ? vectors * tick.kernels.drive_memory : 0;
  const std::size_t needed = 4 * padded + body_memory + drive_memory + colouring_.memory();
  if (memory_.size() < needed) {
    // Nothing in it outlives a group, so the old block goes first. The slack absorbs a slowly
    // growing pile.
    memory_ = {};
    memory_.shrink_to_fit();
    memory_.resize(needed + needed / 8);
  }
  QuadPair* next = memory_.data();
  const auto take = [&](std::size_t count) { return std::exchange(next, next + count); };
  return {.step = &tick.step,
          .bodies = tick.bodies,
          .motions = tick.motions.data(),
          .slot_of_row = slot_of_row_.data(),
          .dynamic_rows = dynamic_rows_,
          .own_rows = Index(group.bodies.size()),
          .rows = rows,
          .velocity = take(padded),
          .travel = take(padded),
          .rotation = reinterpret_cast<Quad*>(take(padded)),
          .inverse_mass = take(padded),
          .body_memory = take(body_memory),
          .pose_drives = tick.pose_drives.data(),
          .drive_memory = take(drive_memory),
          .constraints = colouring_.sorted().data(),
          .batches = colouring_.batches().data(),
          .batch_memory = next};
}

void GroupSolver::solve(const SolverTick& tick, const Group& group, const Workers& workers) {
  const Kernels& kernels = tick.kernels;
  assign_rows(tick, group);
  colouring_.build(group.constraints, dynamic_rows_, kernels);
  const GroupData data = lay_out(tick, group);

  const auto spread = [&](Kernels::Stage stage, Index first, Index last, Index per_piece) {
    workers.for_each(
        last - first, per_piece / kernels.width,
        [&](Index begin, Index end, unsigned) { stage(data, first + begin, first + end); });
  };
  const auto over_bodies = [&](Kernels::Stage stage) {
    spread(stage, 0, (data.rows + kernels.width - 1) / kernels.width, rows_per_piece);
  };
  const auto over_batches = [&](Kernels::Stage stage) {
    spread(stage, 0, Index(colouring_.batches().size()), constraints_per_piece);
  };
  const auto over_colours = [&](Kernels::Stage stage) {
    Index begin = 0;
    for (const Index end : colouring_.colour_ends()) {
      spread(stage, std::exchange(begin, end), end, constraints_per_piece);
    }
  };

  over_bodies(kernels.load_bodies);
  if (has_drives_) over_bodies(kernels.prepare_pose_drives);
  over_batches(kernels.prepare);
  for (std::uint32_t substep = 0; substep < tick.step.substeps; ++substep) {
    // Most substeps are warm-started by `accelerate`, a body at a time.
    const bool afresh = tick.step.subdivided && substep % repeated_substeps == 0;
    if (afresh) over_bodies(kernels.forget_impulses);
    over_bodies(kernels.accelerate);
    if (substep == 0 || afresh) over_colours(kernels.warm_start);
    if (afresh && has_drives_) over_bodies(kernels.warm_start_pose_drives);
    if (has_drives_) over_bodies(kernels.solve_pose_drives);
    over_colours(kernels.solve);
    over_bodies(kernels.advance);
    if (has_drives_) over_bodies(kernels.relax_pose_drives);
    over_colours(kernels.relax);
  }
  if (has_restitution_ || tick.step.restitution_propagation) {
    over_bodies(kernels.forget_impulses);
    for (std::uint32_t pass = 0; pass < tick.step.restitution_passes; ++pass)
      over_colours(kernels.bounce);
    over_bodies(kernels.end_bounce);
  }
  over_batches(kernels.store_impulses);
  over_bodies(kernels.store_bodies);
}

}  // namespace reprise
