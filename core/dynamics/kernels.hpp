// What the solver's SIMD kernels are handed. They are compiled once for each instruction set, so
// only plain data crosses this header.
#pragma once

#include <cstddef>

#include "dynamics/constraint.hpp"
#include "dynamics/kernel_builds.hpp"
#include "dynamics/pose_drive.hpp"
#include "dynamics/step_parameters.hpp"

namespace reprise {

/// Four reals that load as one vector.
struct alignas(4 * sizeof(Real)) Quad {
  Real values[4];
};

/// A linear and an angular vector, or a body's inverse mass and inertia.
struct alignas(8 * sizeof(Real)) QuadPair {
  Quad first, second;
};

/// Names a body's row. It holds four times the number, since x86 scales an index by at most 8.
struct RowHandle {
  Index scaled;

  REPRISE_INLINE static RowHandle of(Index row) { return {4 * row}; }
  template <class T>
  REPRISE_INLINE T& in(T* rows) const {
    using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
    return *reinterpret_cast<T*>(reinterpret_cast<Byte*>(rows) + scaled * (sizeof(T) / 4));
  }
};

/// Constraints that share no dynamic body and fill the lanes of one vector.
struct Batch {
  /// Where its lanes begin in GroupData::items, `rows_a` and `rows_b`.
  Index first;
  /// Into GroupData::batch_memory, in QuadPairs.
  Index memory;
  std::uint8_t count;
  /// Of the first lane, which needs the most work.
  ConstraintKind kind;
  /// How many batches from this one on have its colour and are, like it, all of joints, of wheels
  /// or of contacts. It stops counting at 255.
  std::uint8_t run;
};

/// A group's bodies are copied to rows. The dynamic ones come first, then the group's own
/// kinematic bodies, then private copies of the static and kinematic bodies that its constraints
/// name. The rows are padded to a whole number of vectors.
///
/// What few bodies or contacts need has memory apart from the rest. Where nothing touches that, it
/// takes no room in a cache, and the system need not even provide it.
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
  /// It is kept up to date only for joints.
  Quad* rotation;
  /// The inverse mass, the inverse inertia in the world's axes at the start of the tick, and a code
  /// for the linear locks; see `locks_code`.
  QuadPair* inverse_mass;
  QuadPair* body_memory;
  /// By slot, and null for a body without one.
  const PoseDrive* const* pose_drives;
  QuadPair* drive_memory;

  /// A batch's spare lanes repeat its first, so that they compute on sound numbers. These four
  /// arrays end with one batch more, which is only there to be looked ahead to.
  const ConstraintItem* items;
  const RowHandle *rows_a, *rows_b;
  const Batch* batches;
  QuadPair* batch_memory;

  QuadPair *rare_body_memory, *rare_contact_memory;

  bool has_joints;
  /// Set if `remeasure` is called before each `relax`, which otherwise does that itself.
  bool remeasures_apart;
  /// Set if the batches' memory is more than a core's cache holds.
  bool exceeds_cache;
};

struct Kernels {
  /// Takes vectors of rows, or batches, from `begin` up to `end`.
  using Stage = void (*)(const GroupData& group, Index begin, Index end);

  Index width;
  /// In QuadPairs: the memory for a vector of rows, and for a batch of each kind.
  Index body_memory, rare_body_memory, drive_memory;
  Index batch_memory[kind_count], rare_contact_memory;

  // Over rows.
  Stage load_bodies, accelerate, advance, forget_impulses, end_bounce, store_bodies;
  Stage prepare_pose_drives, warm_start_pose_drives, solve_pose_drives, relax_pose_drives;
  // Over batches, in any order.
  Stage remeasure, store_impulses;
  // Over batches, in the order of their colours. The first also does `warm_start`.
  Stage prepare, warm_start, solve, relax, bounce;
  /// `relax` and then `store_impulses`, in one pass over memory. It is not for wheels, which store
  /// what follows from their bodies' last velocities.
  Stage relax_and_store;
};

}  // namespace reprise
