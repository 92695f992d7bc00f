// The restitution pass: Newton's law, applied once the substeps have stopped an impact.
#pragma once

#include "dynamics/kernels/body_kernel.hpp"
#include "dynamics/kernels/contact_kernel.hpp"

namespace reprise::REPRISE_ISA {

/// Over a patch's points in one pass. With fewer, a flat landing leaves with spin.
inline constexpr int bounce_sweeps = 16;

REPRISE_INLINE void bounce_contacts(const GroupData& group, const Batch& batch, ContactLanes& c) {
  if (!c.any_bouncing) return;
  const StepParameters& step = *group.step;
  const int count = points_of(batch.kind);
  Wide mass[max_manifold_points], target[max_manifold_points], least[max_manifold_points];
  bool needed = step.restitution_propagation;
  for (int i = 0; i < count; ++i) {
    const PointLanes& point = c.points[i];
    const WideMask bouncing = bounces(step, c, point);
    // With propagation, any other point only holds its ground.
    const Wide room = max(point.gap + point.of(c.closing), Wide(0));
    mass[i] = step.restitution_propagation ? point.mass : select(bouncing, point.mass, Real(0));
    target[i] = -select(bouncing, c.restitution * point.of(c.approach), room * step.inverse_h);
    // A point that leaves faster than it should gives back what the substeps pushed with, or the
    // bounce would make energy.
    least[i] = select(bouncing, -point.total_impulse, Real(0));
    needed = needed || any(bouncing);
  }
  if (!needed) return;

  const Twist a = c.a.read(group.velocity), b = c.b.read(group.velocity);
  WideVec press = relative_motion(c, a, b).press, pushed = zero_vector();
  Wide impulse[max_manifold_points];
  for (int i = 0; i < count; ++i) impulse[i] = c.bounce[i];
  for (int sweep = 0; sweep < bounce_sweeps; ++sweep) {
    for (int i = 0; i < count; ++i) {
      const Wide next = max(impulse[i] + mass[i] * (target[i] - c.points[i].of(press)), least[i]);
      press += (next - impulse[i]) * c.points[i].response;
      impulse[i] = next;
    }
  }
  for (int i = 0; i < count; ++i) {
    pushed += c.points[i].spread(impulse[i] - c.bounce[i]);
    c.bounce[i] = impulse[i];
  }
  apply(group, c, a, b, pushed, zero_vector());
}

/// The solver works with the inertia as it lay when the tick began, and a bounce keeps the energy
/// by that measure. So the spin of a body that bounced is turned along with the body; a long box
/// could otherwise gain a tenth of its energy in one fast impact.
REPRISE_INLINE void end_bounce(const GroupData& group, RowsFrom rows, const BodyLanes& lanes) {
  Twist velocity = gather_twist(group.velocity, rows);
  const unsigned bounced = bits(!(velocity.angular == lanes.unconstrained.angular));
  if (bounced == 0) return;
  const WideQuat q = lanes.rotation;
  for (int lane = 0; lane < width && rows(lane) < group.dynamic_rows; ++lane) {
    const RigidBody& body = group.bodies[group.slot_of_row[rows(lane)]];
    if ((bounced >> lane & 1) == 0 || (body.locks & all_rotations_locked) != 0) continue;
    const Vec3 local = unrotate(body.rotation, lane_of(velocity.angular, lane));
    set_lane(velocity.angular, lane,
             rotate(Quat{q.x[lane], q.y[lane], q.z[lane], q.w[lane]}, local));
  }
  scatter_twist(group.velocity, rows, all_lanes, velocity);
}

}  // namespace reprise::REPRISE_ISA
