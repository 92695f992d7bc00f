// A batch of contacts in memory.
//
// A patch sees the relative motion of its bodies as six numbers. Three *press*: the speed along the
// normal at the centre, and its slopes along u and v, so that the point (u, v) moves at
// press . (1, u, v). Three *slide*: the speeds along u and v, and the spin about the normal. The
// points and the friction are solved among those six, and the bodies are touched once.
#pragma once

#include "dynamics/kernels/block.hpp"

namespace reprise::REPRISE_ISA {

struct PointLanes {
  Wide u, v;
  Wide mass;
  /// The change of press from a unit impulse here.
  WideVec response;
  /// From the centre, for twisting friction.
  Wide radius;
  Wide impulse;
  /// Now, and when the tick began.
  Wide gap, first_gap;
  /// Over the substeps so far.
  Wide total_impulse;

  REPRISE_INLINE Wide of(WideVec press) const { return press.x + u * press.y + v * press.z; }
  REPRISE_INLINE WideVec spread(Wide amount) const { return {amount, u * amount, v * amount}; }
};

/// An impulse along u and v whose size is bounded: friction, or rolling resistance.
struct DiscLanes {
  Wide u, v;
  /// The 2 x 2 mass, and its least eigenvalue.
  Wide mass_uu, mass_uv, mass_vv, least_mass;

  REPRISE_INLINE void set_mobility(Wide uu, Wide uv, Wide vv) {
    // Scaled to a trace of 1, which keeps the determinant in range.
    const Wide scale = inverse_or_zero(uu + vv);
    uu = scale * uu;
    uv = scale * uv;
    vv = scale * vv;
    // The ridge keeps the inverse finite and positive when a lock leaves only one direction.
    constexpr Real ridge = Real(1e-5);
    const Wide determinant = max(uu * vv - uv * uv, Wide(0));
    const Wide factor = scale / (determinant + ridge);
    mass_uu = factor * (vv + ridge);
    mass_uv = -(factor * uv);
    mass_vv = factor * (uu + ridge);
    least_mass = scale / (Real(0.5) + sqrt(max(Real(0.25) - determinant, Wide(0))));
  }

  /// Stops the motion if an impulse within the limit can, and otherwise opposes it.
  REPRISE_INLINE void solve(Wide speed_u, Wide speed_v, Wide limit) {
    const Wide stick_u = u - (mass_uu * speed_u + mass_uv * speed_v);
    const Wide stick_v = v - (mass_uv * speed_u + mass_vv * speed_v);
    const WideMask sticks = stick_u * stick_u + stick_v * stick_v < limit * limit;
    // Shortening the sticking impulse would leave it askew to the slip on a long body. A step with
    // one mass for both directions settles exactly against the slip.
    const Wide slip_u = u - least_mass * speed_u, slip_v = v - least_mass * speed_v;
    const Wide size = sqrt(slip_u * slip_u + slip_v * slip_v);
    const Wide fraction =
        select(limit > Real(0), min(limit / max(size, Wide(tiny)), Wide(1)), Real(0));
    u = select(sticks, stick_u, fraction * slip_u);
    v = select(sticks, stick_v, fraction * slip_v);
  }
};

struct ContactSide {
  /// From the centre of mass to the patch's centre, in the world's axes.
  WideVec arm;
  Wide inverse_mass;
  WideSym inverse_inertia;
};

/// Only as many points as the batch needs have memory.
struct ContactLanes {
  const RowHandle *handles_a, *handles_b;
  /// The lanes whose bodies are dynamic.
  std::uint16_t writable_a, writable_b;
  std::uint8_t point_count;
  /// Body a is at rest and has no mass in every lane, so it is never read.
  bool on_ground;
  /// Every lane is one point at its patch's centre, with no torque, conveyor or bounce. The slopes
  /// of the press and the spin about the normal would only be multiplied by zero, and are left out.
  bool central;
  /// Each is set if some lane needs it.
  bool any_locked, any_rolling, any_conveyor, any_bouncing;

  ContactSide a, b;
  WideVec normal, tangent;
  Wide rate, scale;

  /// By columns: the change of slide from each unit of press impulse.
  Matrix3<Wide> slide_response;
  Wide twist_mass, twist_to_u, twist_to_v;
  Wide friction, twisting;
  DiscLanes sliding;
  WideVec total_friction;

  PointLanes points[max_manifold_points];

  REPRISE_INLINE SideRows rows_a() const { return {handles_a, writable_a}; }
  REPRISE_INLINE SideRows rows_b() const { return {handles_b, writable_b}; }
};

constexpr Index contact_memory(Index points) {
  return memory_for(offsetof(ContactLanes, points) + points * sizeof(PointLanes));
}

/// Each of these four groups is set only if a flag of ContactLanes says that some lane needs it.
struct RareContactLanes {
  WideVec mobility_a, mobility_b;

  Wide rolling_lever;
  DiscLanes rolling;

  Wide conveyor_u, conveyor_v;

  Wide restitution;
  /// The press at the impact.
  WideVec approach;
  Wide bounce[max_manifold_points];
};

REPRISE_INLINE RareContactLanes& rare_lanes(const GroupData& group, const Batch& batch) {
  return *reinterpret_cast<RareContactLanes*>(group.rare_contact_memory +
                                              batch.first / width * memory_of<RareContactLanes>);
}

struct ContactPass {
  const Batch* batch;
  ContactLanes* lanes;
  /// The bodies' velocities.
  Twist a, b;
  WideVec bitangent;
  /// First the speeds, and in the end the changes of impulse.
  WideVec press, slide;
  /// The sum of the points' impulses, and of their moments about the centre.
  Wide load, twist_load;
};

using ContactBlock = Block<ContactPass>;

}  // namespace reprise::REPRISE_ISA
