#pragma once

#include <vector>

#include "dynamics/colouring.hpp"
#include "dynamics/islands.hpp"
#include "dynamics/workers.hpp"

namespace reprise {

/// What every group of one tick shares.
struct SolverTick {
  const Kernels& kernels;
  const StepParameters& step;
  RigidBodies bodies;
  /// By slot.
  std::span<Motion> motions;
  /// By slot, and null for a body without one. May be empty if none has.
  std::span<const PoseDrive* const> pose_drives = {};
};

/// Takes one group through all the substeps of a tick. Its memory serves group after group, so a
/// small group is solved without leaving the cache.
class GroupSolver {
 public:
  /// Writes the group's velocities, impulses and motions. Moves no body.
  void solve(const SolverTick& tick, const Group& group, const Workers& workers);

 private:
  void assign_rows(const SolverTick& tick, const Group& group);
  GroupData lay_out(const SolverTick& tick, const Group& group);

  /// By slot, and no_index for those not in `slot_of_row_`. As long as the largest world has
  /// needed.
  std::vector<Index> row_of_slot_;
  std::vector<Index> slot_of_row_;
  Index dynamic_rows_ = 0;
  bool has_restitution_ = false, has_drives_ = false;
  Colouring colouring_;
  std::vector<QuadPair> memory_;
};

}  // namespace reprise
