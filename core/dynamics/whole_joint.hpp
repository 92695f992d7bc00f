// An exact solve of one joint, with all its locks, limits and drives at once.
//
// The kernels solve a joint a row at a time, and each row sees only its bodies' own inertia. A
// strong drive then wins against a limit, and an arm whose mass is far from its pivot converges
// slowly. Here the locked coordinates are eliminated first, and the drives and limits settle the
// speeds of the others together. Only the net impulse is applied and kept, so nothing winds up
// while a motor presses on a limit. It is scalar and in double precision, so `derive_method`
// chooses it only for the joints that need it.
#pragma once

#include "dynamics/joint.hpp"
#include "dynamics/step_parameters.hpp"
#include "math/trigonometry.hpp"

namespace reprise {

/// One of a joint's bodies, in the world's axes.
struct JointSide {
  Quat rotation;
  /// From the centre of mass, in the body's frame.
  Vec3 anchor;
  /// The inverse mass along each axis.
  Vec3 mobility;
  Sym3 inverse_inertia;
  Vec3 linear, angular;
};

/// What one pass of the solver hands to a joint. The velocities and impulses come back changed.
struct WholeJointPass {
  JointSide a, b;
  /// From a's centre of mass to b's when the tick began, and how that has changed since.
  Vec3 offset, shift;
  /// What the joint has given to b so far in this substep: at its anchor, and angular.
  Vec3 linear_impulse, angular_impulse;
  /// Whether the bodies have just moved, so that errors are held rather than closed.
  bool relax;
};

/// What a joint remembers from one pass to the next, within a tick.
struct WholeJointMemory {
  /// The full angle about z, now and when the tick began.
  double angle, first_angle;
  /// How far the springs were from their targets when the substep began, by coordinate.
  Real spring_errors[6];
  /// The bounds that this substep has put on the free rows' speeds, apart from their limits.
  Real slowest[6], fastest[6];
  /// Whether either body has locks, which can make the joint's rows redundant.
  bool has_locks;
  /// See Joint::running.
  bool running;
};

/// The angle by which the integrator turns a body, given its spin times the length of a substep.
REPRISE_INLINE double substep_turn(double spin_times_h) { return 2 * angle_of(spin_times_h, 2.0); }

/// Before the first pass of a tick.
void begin_whole_joint(const Joint& joint, const RigidBody& a, const RigidBody& b,
                       WholeJointMemory& memory);
void solve_whole_joint(const Joint& joint, const StepParameters& step, WholeJointPass& pass,
                       WholeJointMemory& memory);

}  // namespace reprise
