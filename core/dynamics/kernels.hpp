// What the solver's SIMD kernels are handed. They are compiled once for each instruction set, so
// only plain data crosses this header.
#pragma once

#include <cstddef>

#include "dynamics/constraint.hpp"
#include "dynamics/pose_drive.hpp"

namespace reprise {

/// Four reals that load as one vector.
struct alignas(4 * sizeof(Real)) Quad {
  Real values[4];
};

/// A linear and an angular vector, or a body's inverse mass and inertia.
struct alignas(8 * sizeof(Real)) QuadPair {
  Quad first, second;
};

/// A spring and damper as a constraint (Catto, "Solver2D"): the new impulse is
/// scale * (impulse - mass * (velocity + rate * error)).
struct Softness {
  Real rate;
  Real scale;
};

struct StepParameters {
  /// The length of a substep, and its inverse.
  Real h, inverse_h;
  std::uint32_t substeps;
  Vec3 gravity;
  Softness contact, ground_contact, joint;
  Real restitution_threshold;
  std::uint32_t restitution_passes;
  bool restitution_propagation;
  /// Set for an island that takes more substeps than its world.
  bool subdivided = false;
  /// See `closing_rate` in the kernels.
  bool closes_slowly = false;
};

/// Constraints that share no dynamic body and fill the lanes of one vector.
struct Batch {
  /// Into GroupData::constraints.
  Index first;
  /// Into GroupData::batch_memory, in QuadPairs.
  Index memory;
  std::uint8_t count;
  /// Of the first lane, which needs the most work.
  ConstraintKind kind;
};

/// A group's bodies are copied to rows. The dynamic ones come first, then the group's own
/// kinematic bodies, then private copies of the static and kinematic bodies that its constraints
/// name. The rows are padded to a whole number of vectors.
struct GroupData {
  const StepParameters* step;
  RigidBodies bodies;
  /// By slot.
  Motion* motions;

  const Index* slot_of_row;
  Index dynamic_rows, own_rows, rows;
  QuadPair* velocity;
  /// The shift, and the sum of h times the angular velocity, since the tick began.
  QuadPair* travel;
  Quad* rotation;
  /// The inverse mass, the inverse inertia in the world's axes at the start of the tick, and the
  /// three linear locks as a number.
  QuadPair* inverse_mass;
  QuadPair* body_memory;
  /// By slot, and null for a body without one.
  const PoseDrive* const* pose_drives;
  QuadPair* drive_memory;

  const Constraint* constraints;
  const Batch* batches;
  QuadPair* batch_memory;
};

struct Kernels {
  /// Takes vectors of rows, or batches, from `begin` up to `end`.
  using Stage = void (*)(const GroupData& group, Index begin, Index end);

  Index width;
  /// In QuadPairs: the memory for a vector of rows, and for a batch of each kind.
  Index body_memory, drive_memory;
  Index batch_memory[kind_count];

  // Over rows.
  Stage load_bodies, accelerate, advance, forget_impulses, end_bounce, store_bodies;
  Stage prepare_pose_drives, warm_start_pose_drives, solve_pose_drives, relax_pose_drives;
  // Over batches, in any order.
  Stage prepare, store_impulses;
  // Over batches, a colour at a time.
  Stage warm_start, solve, relax, bounce;
};

namespace scalar {
extern const Kernels kernels;
}
namespace baseline {
extern const Kernels kernels;
}
namespace avx2 {
extern const Kernels kernels;
}

}  // namespace reprise
