// Pose drives, for a vector of bodies. Each acts on one body, so they need no colours.
#pragma once

#include "dynamics/kernels/body_kernel.hpp"
#include "dynamics/kernels/joint_rows.hpp"

namespace reprise::REPRISE_ISA {

/// The linear or the angular half. M is Wide or WideSym.
template <class M>
struct PoseSpring {
  /// The error is this plus the body's travel. It moves on with the pose, a substep at a time.
  WideVec offset;
  WideVec velocity, wanted, impulse;
  /// As in Drive.
  Wide max_impulse, compliance;
  M mass;

  /// Gives the change of impulse.
  template <bool Relax>
  REPRISE_INLINE WideVec solve(Wide h, Wide rate, WideVec travel, WideVec speed) {
    if constexpr (!Relax) {
      wanted = velocity - rate * (offset + travel);
      offset -= h * velocity;
    }
    const WideVec before = impulse;
    impulse = bounded(impulse - mass * ((speed - wanted) + compliance * impulse), max_impulse);
    return impulse - before;
  }
};

struct PoseDriveLanes {
  /// The lanes that have a drive. Nothing else is set if there is none.
  unsigned driven;
  Wide rate;
  WideVec mobility;
  WideSym inverse_inertia;
  PoseSpring<Wide> linear;
  PoseSpring<WideSym> angular;
};

REPRISE_INLINE void prepare_pose_drives(const GroupData& group, RowsFrom rows,
                                        PoseDriveLanes& lanes) {
  const PoseDrive none;
  const PoseDrive* pose_drives[width];
  lanes.driven = 0;
  for (int lane = 0; lane < width; ++lane) {
    const PoseDrive* drive = rows(lane) < group.dynamic_rows
                                 ? group.pose_drives[group.slot_of_row[rows(lane)]]
                                 : nullptr;
    pose_drives[lane] = drive == nullptr ? &none : drive;
    lanes.driven |= unsigned(drive != nullptr) << lane;
  }
  if (lanes.driven == 0) return;
  const WideQuat offset = gather([&](int lane) { return &pose_drives[lane]->offset; });
  const WideQuat velocity = gather([&](int lane) { return &pose_drives[lane]->velocity; });
  const WideQuat turn = gather([&](int lane) { return &pose_drives[lane]->turn; });
  const WideQuat spin = gather([&](int lane) { return &pose_drives[lane]->spin; });
  const WideQuat first = gather([&](int lane) { return &group.inverse_mass[rows(lane)].first; });
  const WideQuat rest = gather([&](int lane) { return &group.inverse_mass[rows(lane)].second; });

  const Wide h = group.step->h, zero = Real(0);
  const Wide drag = Real(2) + h * offset.w;
  const Wide compliance = first.x * inverse_or_zero(h * offset.w * drag);
  const Wide angular_compliance = compliance / (spin.w * spin.w);
  lanes.rate = offset.w / drag;
  lanes.mobility = first.x * free_axes(locks_of(rest.w));
  lanes.inverse_inertia = {first.y, first.z, first.w, rest.x, rest.y, rest.z};
  lanes.linear = {.offset = offset.vector(),
                  .velocity = velocity.vector(),
                  .wanted = zero_vector(),
                  .impulse = zero_vector(),
                  .max_impulse = h * velocity.w,
                  .compliance = compliance,
                  .mass = inverse_or_zero(first.x + compliance)};
  lanes.angular = {
      .offset = turn.vector(),
      .velocity = spin.vector(),
      .wanted = zero_vector(),
      .impulse = zero_vector(),
      .max_impulse = h * turn.w,
      .compliance = angular_compliance,
      .mass = inverse(lanes.inverse_inertia + WideSym{angular_compliance, angular_compliance,
                                                      angular_compliance, zero, zero, zero})};
}

/// For a substep in which `accelerate` repeats nothing.
REPRISE_INLINE void warm_start_pose_drives(const GroupData& group, RowsFrom rows,
                                           const PoseDriveLanes& lanes) {
  if (lanes.driven == 0) return;
  Twist v = gather_twist(group.velocity, rows);
  v.linear += multiply(lanes.mobility, lanes.linear.impulse);
  v.angular += lanes.inverse_inertia * lanes.angular.impulse;
  scatter_twist(group.velocity, rows, lanes.driven, v);
}

/// `accelerate` repeats a substep's impulses in the next, which warm-starts these too.
template <bool Relax>
REPRISE_INLINE void solve_pose_drives(const GroupData& group, RowsFrom rows,
                                      PoseDriveLanes& lanes) {
  if (lanes.driven == 0) return;
  const Wide h = group.step->h;
  const Twist travel = gather_twist(group.travel, rows);
  Twist v = gather_twist(group.velocity, rows);
  v.linear +=
      multiply(lanes.mobility, lanes.linear.solve<Relax>(h, lanes.rate, travel.linear, v.linear));
  v.angular +=
      lanes.inverse_inertia * lanes.angular.solve<Relax>(h, lanes.rate, travel.angular, v.angular);
  scatter_twist(group.velocity, rows, lanes.driven, v);
}

}  // namespace reprise::REPRISE_ISA
