// The narrow phase's work on many pairs at once, one in each lane, and the choice of its build.
//
// Each kernel does to a lane what would be done to that pair alone, so a result depends neither on
// the width nor on the other lanes.
#pragma once

#include "collision/contact_isa.hpp"
#include "dynamics/patch.hpp"
#include "dynamics/rigid_body.hpp"

namespace reprise {

/// A vector that a kernel stores as four reals.
struct alignas(4 * sizeof(Real)) PaddedVec3 {
  Vec3 vector;
  Real padding;
};

/// How body b has moved, as body a sees it.
struct PairMotion {
  const RigidBody *a, *b;
  /// The pose of b's centre of mass that it has moved from.
  const Transform* from;
  /// How far b's shape reaches from there, and how far that may move.
  Real reach, slack;

  /// Found: where the centre is now, how far it has moved, and the small rotation vector.
  PaddedVec3 offset, shift, turn;
};

struct PatchCarry {
  Patch* patch;
  const PairMotion* motion;
};

/// A transform that a kernel stores as two rows.
struct PaddedTransform {
  PaddedVec3 position;
  Quat rotation;

  REPRISE_INLINE Transform transform() const { return {position.vector, rotation}; }
};

/// Where the shapes of a pair are.
struct PairPlacement {
  const RigidBody *a, *b;
  /// Each shape's frame, from its body's origin.
  const Transform *local_a, *local_b;

  /// Found: b's centre of mass and a's shape from a's centre of mass, and b's shape from a's.
  PaddedTransform pose, frame_a, b_in_a;
};

/// A pair that has one manifold now, and had at most one patch.
struct PatchRenewal {
  const Manifold* manifold;
  const PairPlacement* placement;
  Patch* patch;
  /// Whether `patch` holds the last tick's.
  bool continues;
};

struct PairKernels {
  /// The most motions that `measure` takes.
  static constexpr int most_motions = 64;

  /// As `collide`.
  void (*collide)(const Collider& a, const Collider& b, const Transform& b_in_a,
                  CollisionCache& cache, Manifolds& result, const MeshRules& rules);
  /// Returns a bit for each motion that is within its slack.
  std::uint64_t (*measure)(PairMotion* motions, int count);
  /// Carries patches along with b. That is exact to first order.
  void (*carry)(const PatchCarry* carries, int count);
  void (*place)(PairPlacement* placements, int count);
  /// As `make_patch` and `inherit_impulses`.
  void (*renew)(const PatchRenewal* renewals, int count);
};

inline namespace REPRISE_CONTACT_ISA {
extern const PairKernels own_pair_kernels;
void renew_patches(const PatchRenewal* renewals, int count);
}  // namespace REPRISE_CONTACT_ISA

/// The widest kernels that go with the solver's of that many lanes.
const PairKernels& pair_kernels_for(Index solver_width);

}  // namespace reprise
