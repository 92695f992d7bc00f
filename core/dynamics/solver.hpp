// The solver: substepped soft constraints with warm starting, a relax pass, speculative contacts
// and a restitution pass (Erin Catto, "Solver2D", 2024).
#pragma once

#include <vector>

#include "dynamics/islands.hpp"
#include "dynamics/kernel_builds.hpp"
#include "dynamics/pose_drive.hpp"
#include "dynamics/step_parameters.hpp"
#include "dynamics/workers.hpp"

namespace reprise {

/// All but those of restitution.
StepParameters step_parameters(double tick_rate_hz, std::uint32_t substeps, Vec3 gravity);

/// The force with which a spring at rest answers a unit of error, for each unit of mass.
Real stiffness_of(Softness spring, const StepParameters& step);

/// What every group of one tick shares.
struct SolverTick {
  const Kernels& kernels;
  /// If this is not null, large groups take it in place of `kernels`.
  const Kernels* large_group_kernels;
  StepParameters step;
  RigidBodies bodies;
  /// By slot.
  std::span<Motion> motions;
  /// The constraints come in id order, which is the only order that the result depends on.
  std::span<const Constraint> constraints;
  /// By slot, and null for a body without one. May be empty if none has.
  std::span<const PoseDrive* const> pose_drives = {};
};

class GroupSolver;

class Solver {
 public:
  Solver();
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  void find_islands(const SolverTick& tick, std::span<const Index> awake) {
    islands_.find(tick.bodies, awake, tick.constraints);
  }

  /// Writes the velocities, impulses and motions of everything awake. It takes the tick that
  /// `find_islands` took, and the pace of each island. Stored impulses are for the tick's own
  /// substeps.
  void solve(const SolverTick& tick, std::span<const IslandPace> paces, const Workers& workers);

  const Islands& islands() const { return islands_; }

 private:
  Islands islands_;
  /// One for each worker.
  std::vector<GroupSolver> group_solvers_;
  std::vector<const Group*> small_groups_;
};

}  // namespace reprise
