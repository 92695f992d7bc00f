// The restitution pass: Newton's law, applied once the substeps have stopped an impact.
#pragma once

#include "dynamics/kernels/contact_kernel.hpp"

namespace reprise::REPRISE_ISA {

/// Over a patch's points in one pass. With fewer, a flat landing leaves with spin.
inline constexpr int bounce_sweeps = 16;

REPRISE_INLINE void bounce_contacts(const GroupData& group, const Batch& batch, ContactLanes& c) {
  if (!c.any_bouncing) return;
  const StepParameters& step = *group.step;
  const int count = points_of(batch.rank);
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

}  // namespace reprise::REPRISE_ISA
