#pragma once

#include <memory>

#include "dynamics/colouring.hpp"
#include "dynamics/solver.hpp"

namespace reprise {

/// Takes one group through all the substeps of a tick. Its memory serves group after group, so a
/// small group is solved without leaving the cache.
class GroupSolver {
 public:
  /// Writes the group's velocities, impulses and motions. Moves no body.
  void solve(const SolverTick& tick, const Group& group, const Workers& workers);

 private:
  /// Memory that is aligned for the widest vector.
  struct alignas(64) Chunk {
    QuadPair pairs[2];
  };

  QuadPair* reserve(std::size_t quad_pairs);
  GroupData lay_out(const SolverTick& tick, const Group& group, const Kernels& kernels);

  GroupRows rows_;
  bool has_drives_ = false;
  Colouring colouring_;
  /// It is not initialised, so that the system provides only the pages that are used.
  std::unique_ptr<Chunk[]> memory_;
  std::size_t chunk_count_ = 0;
};

}  // namespace reprise
