#include "dynamics/solver.hpp"

#include "collision/thread_scratch.hpp"
#include "dynamics/group_solver.hpp"

namespace reprise {
namespace {

/// Contact springs make one swing in this many substeps. Fewer, and a tall stack rings.
constexpr double substeps_per_contact_period = 8;
/// With very short substeps, a stiffer spring would only amplify rounding.
constexpr double max_contact_frequency_hz = 240;
/// Heavily overdamped, so that overlap is pushed out without a bounce.
constexpr double contact_damping_ratio = 10;
/// A joint's error shows more than an overlap does, so joints close faster.
constexpr double joint_damping_ratio = 2;

/// Bodies plus constraints in a group: enough to fill its lanes, and few enough that its lanes and
/// the patches and bodies that they come from fit a 512 kB cache.
constexpr Index group_load = 640;
/// Below this, a group's half-empty batches cost more than another thread gains.
constexpr Index least_group_load = 192;
/// A smaller island is not worth the barriers of sharing it between threads.
constexpr Index least_shared_load = 2048;
/// In load times substeps: what another thread must be able to take over, to repay its waking.
constexpr std::size_t least_shared_work = 384;

std::size_t load_of(const Group& group) { return group.bodies.size() + group.constraints.size(); }

Softness softness(double frequency_hz, double damping_ratio, double h) {
  const double omega = 2 * double(pi) * frequency_hz;
  const double a = 2 * damping_ratio + h * omega;
  const double b = h * omega * a;
  return {Real(omega / a), Real(b / (1 + b))};
}

/// The springs grow stiffer with the square of the substep rate, but close their errors no sooner.
/// A heavy body would keep the speed of a faster correction, and so gain energy whenever the number
/// of substeps rose.
StepParameters with_substeps(StepParameters step, std::uint32_t substeps) {
  const Real ratio = Real(substeps) / Real(step.substeps);
  const Real stiffness = ratio * ratio * stiffness_of(step.contact, step);
  // For the ground and joints. With four times, as in the usual substeps, a loaded rope rings.
  const Real firm = max(2 * stiffness, stiffness_of(step.joint, step));
  const Real rate = step.contact.rate;
  step.substeps = substeps;
  step.subdivided = true;
  step.h /= ratio;
  step.inverse_h *= ratio;
  const auto spring = [&](Real own_rate, Real own_stiffness) {
    return Softness{own_rate, own_stiffness / (own_stiffness + own_rate * step.inverse_h)};
  };
  step.contact = spring(rate, stiffness);
  step.ground_contact = spring(2 * rate, firm);
  step.joint = spring(2 * rate, firm);
  return step;
}

void scale_impulses(const SolverTick& tick, const Group& group, Real factor) {
  for (const Index member : group.constraints) {
    const Constraint& constraint = tick.constraints[member];
    if (is_contact(constraint.kind)) scale_impulses(*constraint.item.patch, factor);
    if (is_joint(constraint.kind)) scale_impulses(*constraint.item.joint, factor);
  }
}

void solve_group(GroupSolver& solver, const SolverTick& tick, const Group& group,
                 const Workers& workers) {
  if (group.pace.substeps == tick.step.substeps) {
    solver.solve(tick, group, workers);
    return;
  }
  SolverTick own = tick;
  own.step = with_substeps(tick.step, group.pace.substeps);
  own.step.closes_slowly = group.pace.closes_slowly;
  scale_impulses(tick, group, own.step.h / tick.step.h);
  solver.solve(own, group, workers);
  scale_impulses(tick, group, tick.step.h / own.step.h);
}

}  // namespace

StepParameters step_parameters(double tick_rate_hz, std::uint32_t substeps, Vec3 gravity) {
  const double inverse_h = tick_rate_hz * substeps;
  const double h = 1 / inverse_h;
  const double frequency_hz =
      min(inverse_h / substeps_per_contact_period, max_contact_frequency_hz);
  // The ground and joints bear whole piles and chains, and get twice the frequency.
  return {.h = Real(h),
          .inverse_h = Real(inverse_h),
          .substeps = substeps,
          .gravity = gravity,
          .contact = softness(frequency_hz, contact_damping_ratio, h),
          .ground_contact = softness(2 * frequency_hz, contact_damping_ratio, h),
          .joint = softness(2 * frequency_hz, joint_damping_ratio, h)};
}

Real stiffness_of(Softness spring, const StepParameters& step) {
  return spring.rate * step.inverse_h * spring.scale / (1 - spring.scale);
}

Solver::Solver() = default;
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

void Solver::solve(const SolverTick& tick, std::span<const IslandPace> paces,
                   const Workers& workers) {
  group_solvers_.resize(workers.count());

  const auto total_load = Index(islands_.islands_by_place().size() + tick.constraints.size());
  const Index fair_share = total_load / workers.count();
  // The CPUs that take wider kernels have larger caches too.
  const Index most = tick.large_group_kernels == nullptr ? group_load : 2 * group_load;
  const Index wanted = workers.count() == 1 ? most : clamp(fair_share / 2, least_group_load, most);
  // Groups of one size, since a small remainder would be mostly empty lanes.
  const Index load = total_load / max((total_load + wanted / 2) / wanted, 1) + 1;
  small_groups_.clear();
  std::size_t work = 0, greatest_work = 0;
  for (const Group& group : islands_.group(tick.constraints, paces, load)) {
    if (load_of(group) > max(fair_share / 2, least_shared_load)) {
      solve_group(group_solvers_[0], tick, group, workers);
      continue;
    }
    small_groups_.push_back(&group);
    work += load_of(group) * group.pace.substeps;
    greatest_work = max(greatest_work, load_of(group) * group.pace.substeps);
  }
  const auto count = Index(small_groups_.size());
  const Index per_piece = work - greatest_work < least_shared_work ? count : 1;
  workers.for_each(count, per_piece, [&](Index begin, Index end, unsigned worker) {
    const Workers alone;
    for (Index i = begin; i < end; ++i) {
      const Group& group = *small_groups_[i];
      // Memory that fits the cache is the thread's, so worlds that take turns find it there. More
      // than that is the world's, and goes with it.
      GroupSolver& solver = load_of(group) <= least_shared_load ? thread_scratch<GroupSolver>()
                                                                : group_solvers_[worker];
      solve_group(solver, tick, group, alone);
    }
  });
}

}  // namespace reprise
