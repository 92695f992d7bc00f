// The restitution pass: Newton's law, applied once the substeps have stopped an impact.
#pragma once

#include "dynamics/kernels/body_kernel.hpp"
#include "dynamics/kernels/contact_transfer.hpp"

namespace reprise::REPRISE_ISA {

/// Over a patch's points in one pass. With fewer, a flat landing leaves with spin.
inline constexpr int bounce_sweeps = 16;

REPRISE_INLINE void bounce_batch(const GroupData& group, const Batch& batch,
                                 const ContactLanes& c) {
  const StepParameters& step = *group.step;
  RareContactLanes& rare = rare_lanes(group, batch);
  const int count = c.point_count;
  Wide mass[max_manifold_points], target[max_manifold_points], least[max_manifold_points];
  bool needed = step.restitution_propagation;
  for (int i = 0; i < count; ++i) {
    const PointLanes& point = c.points[i];
    const WideMask bouncing = bounces(step, rare, point);
    // With propagation, any other point only holds its ground.
    const Wide room = max(point.gap, Wide(0));
    mass[i] = step.restitution_propagation ? point.mass : select(bouncing, point.mass, Real(0));
    target[i] =
        -select(bouncing, rare.restitution * point.of(rare.approach), room * step.inverse_h);
    // A point that leaves faster than it should gives back what the substeps pushed with, or the
    // bounce would make energy.
    least[i] = select(bouncing, -point.total_impulse, Real(0));
    needed = needed || any(bouncing);
  }
  if (!needed) return;

  ContactBlock block;
  block.add(group, batch);
  ContactPass& pass = *block.begin();
  pass.bitangent = cross(c.normal, c.tangent);
  WideVec press = press_of(c, pass.bitangent, read_relative(group.velocity, c, pass.a, pass.b));
  WideVec pushed = zero_vector();
  Wide impulse[max_manifold_points];
  for (int i = 0; i < count; ++i) impulse[i] = rare.bounce[i];
  for (int sweep = 0; sweep < bounce_sweeps; ++sweep) {
    for (int i = 0; i < count; ++i) {
      const Wide next = max(impulse[i] + mass[i] * (target[i] - c.points[i].of(press)), least[i]);
      press += (next - impulse[i]) * c.points[i].response;
      impulse[i] = next;
    }
  }
  for (int i = 0; i < count; ++i) {
    pushed += c.points[i].spread(impulse[i] - rare.bounce[i]);
    rare.bounce[i] = impulse[i];
  }
  pass.press = pushed;
  pass.slide = zero_vector();
  apply_all_impulses(group, block);
}

REPRISE_PHASE void bounce_contacts(const GroupData& group, ContactBlock& block) {
  for (const ContactPass& pass : block) {
    if (pass.lanes->any_bouncing) bounce_batch(group, *pass.batch, *pass.lanes);
  }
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
