// Anchors, for a vector of bodies. Each acts on one body, so they need no colours.
#pragma once

#include "dynamics/kernels/body_kernel.hpp"
#include "dynamics/kernels/joint_rows.hpp"

namespace reprise::REPRISE_ISA {

/// The linear or the angular half. M is Wide or WideSym.
template <class M>
struct AnchorSpring {
  /// The error is this plus the body's travel. It moves on with the pose, a substep at a time.
  WideVec offset;
  WideVec velocity, wanted, impulse;
  /// As in Drive.
  Wide most, give;
  M mass;

  /// Gives the change of impulse.
  template <bool Relax>
  REPRISE_INLINE WideVec solve(Wide h, Wide rate, WideVec travel, WideVec speed) {
    if constexpr (!Relax) {
      wanted = velocity - rate * (offset + travel);
      offset -= h * velocity;
    }
    const WideVec before = impulse;
    impulse = bounded(impulse - mass * ((speed - wanted) + give * impulse), most);
    return impulse - before;
  }
};

struct AnchorLanes {
  /// The lanes that have an anchor. Nothing else is set if there is none.
  unsigned anchored;
  Wide rate;
  WideVec mobility;
  WideSym inverse_inertia;
  AnchorSpring<Wide> linear;
  AnchorSpring<WideSym> angular;
};

REPRISE_INLINE void prepare_anchors(const GroupData& group, RowsFrom rows, AnchorLanes& lanes) {
  const Anchor none;
  const Anchor* anchors[width];
  lanes.anchored = 0;
  for (int lane = 0; lane < width; ++lane) {
    const Anchor* anchor =
        rows(lane) < group.dynamic_rows ? group.anchors[group.slot_of_row[rows(lane)]] : nullptr;
    anchors[lane] = anchor == nullptr ? &none : anchor;
    lanes.anchored |= unsigned(anchor != nullptr) << lane;
  }
  if (lanes.anchored == 0) return;
  const WideQuat offset = gather([&](int lane) { return &anchors[lane]->offset; });
  const WideQuat velocity = gather([&](int lane) { return &anchors[lane]->velocity; });
  const WideQuat turn = gather([&](int lane) { return &anchors[lane]->turn; });
  const WideQuat spin = gather([&](int lane) { return &anchors[lane]->spin; });
  const WideQuat first = gather([&](int lane) { return &group.inverse_mass[rows(lane)].first; });
  const WideQuat rest = gather([&](int lane) { return &group.inverse_mass[rows(lane)].second; });

  const Wide h = group.step->h, zero = Real(0);
  const Wide drag = Real(2) + h * offset.w;
  const Wide give = first.x * inverse_or_zero(h * offset.w * drag);
  const Wide turning_give = give / (spin.w * spin.w);
  lanes.rate = offset.w / drag;
  lanes.mobility = first.x * free_axes(rest.w);
  lanes.inverse_inertia = {first.y, first.z, first.w, rest.x, rest.y, rest.z};
  lanes.linear = {.offset = offset.vector(),
                  .velocity = velocity.vector(),
                  .wanted = zero_vector(),
                  .impulse = zero_vector(),
                  .most = h * velocity.w,
                  .give = give,
                  .mass = inverse_or_zero(first.x + give)};
  lanes.angular = {
      .offset = turn.vector(),
      .velocity = spin.vector(),
      .wanted = zero_vector(),
      .impulse = zero_vector(),
      .most = h * turn.w,
      .give = turning_give,
      .mass = inverse(lanes.inverse_inertia +
                      WideSym{turning_give, turning_give, turning_give, zero, zero, zero})};
}

/// `accelerate` repeats a substep's impulses in the next, which warm-starts these too.
template <bool Relax>
REPRISE_INLINE void solve_anchors(const GroupData& group, RowsFrom rows, AnchorLanes& lanes) {
  if (lanes.anchored == 0) return;
  const Wide h = group.step->h;
  const Twist travel = gather_twist(group.travel, rows);
  Twist v = gather_twist(group.velocity, rows);
  v.linear +=
      multiply(lanes.mobility, lanes.linear.solve<Relax>(h, lanes.rate, travel.linear, v.linear));
  v.angular +=
      lanes.inverse_inertia * lanes.angular.solve<Relax>(h, lanes.rate, travel.angular, v.angular);
  scatter_twist(group.velocity, rows, lanes.anchored, v);
}

}  // namespace reprise::REPRISE_ISA
