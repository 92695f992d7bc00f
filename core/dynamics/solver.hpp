// The solver: substepped soft constraints with warm starting, a relax pass, speculative contacts
// and a restitution pass (Erin Catto, "Solver2D", 2024).
#pragma once

#include <vector>

#include "dynamics/group_solver.hpp"

namespace reprise {

/// All but those of restitution.
StepParameters step_parameters(double tick_rate_hz, std::uint32_t substeps, Vec3 gravity);

/// Null where the build or the CPU lacks AVX2.
const Kernels* avx2_kernels();

class Solver {
 public:
  /// Writes the velocities, impulses and motions of everything awake. The constraints come in id
  /// order, which is the only order that the result depends on.
  void solve(const SolverTick& tick, std::span<const Index> awake,
             std::span<const Constraint> constraints, const Workers& workers);

  /// Of the last `solve`.
  const Islands& islands() const { return islands_; }

 private:
  Islands islands_;
  /// One for each worker.
  std::vector<GroupSolver> group_solvers_;
  std::vector<const Group*> small_groups_;
};

}  // namespace reprise
