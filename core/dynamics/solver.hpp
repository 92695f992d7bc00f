// The solver: substepped soft constraints with warm starting, a relax pass, speculative contacts
// and a restitution pass (Erin Catto, "Solver2D", 2024).
#pragma once

#include <vector>

#include "dynamics/group_solver.hpp"

namespace reprise {

/// All but those of restitution.
StepParameters step_parameters(double tick_rate_hz, std::uint32_t substeps, Vec3 gravity);

/// The force with which a spring at rest answers a unit of error, for each unit of mass.
Real stiffness_of(Softness spring, const StepParameters& step);

/// Null where the build or the CPU lacks AVX2.
const Kernels* avx2_kernels();

class Solver {
 public:
  /// The constraints come in id order, which is the only order that the result depends on.
  void find_islands(RigidBodies bodies, std::span<const Index> awake,
                    std::span<const Constraint> constraints) {
    islands_.find(bodies, awake, constraints);
  }

  /// Writes the velocities, impulses and motions of everything awake. It takes what `find_islands`
  /// took, and the pace of each island. Stored impulses are for the tick's own substeps.
  void solve(const SolverTick& tick, std::span<const Index> awake,
             std::span<const Constraint> constraints, std::span<const IslandPace> paces,
             const Workers& workers);

  const Islands& islands() const { return islands_; }

 private:
  Islands islands_;
  /// One for each worker.
  std::vector<GroupSolver> group_solvers_;
  std::vector<const Group*> small_groups_;
};

}  // namespace reprise
