// Semi-implicit Euler for a vector of bodies.
#pragma once

#include "dynamics/kernels/batch_side.hpp"
#include "math/prefetch.hpp"
#include "reprise/limits.hpp"

namespace reprise::REPRISE_ISA {

struct BodyLanes {
  /// The velocity in this substep before any constraint acted.
  Twist unconstrained;
  Twist travel;
  WideQuat rotation;
  /// What gravity and the force add in a substep.
  WideVec linear_gain;
  /// What damping leaves in a substep.
  Wide linear_decay, angular_decay;
  bool any_torque, any_gyroscopic;
};

/// It is set only if some lane has a torque or is gyroscopic.
struct RareBodyLanes {
  WideVec torque;
  /// What the torque adds to a body with a locked turn, which then has no `torque`.
  WideVec locked_angular_gain;
  /// 1 about each axis where the gyroscopic term applies, otherwise 0.
  WideVec gyroscopic;
  /// In the body's frame.
  WideSym inverse_inertia;
};

/// The rows of one vector.
struct RowsFrom {
  Index first;
  REPRISE_INLINE Index operator()(int lane) const { return first + Index(lane); }
};

REPRISE_INLINE RareBodyLanes& rare_lanes(const GroupData& group, RowsFrom rows) {
  return *reinterpret_cast<RareBodyLanes*>(group.rare_body_memory +
                                           rows.first / width * memory_of<RareBodyLanes>);
}

REPRISE_INLINE Twist gather_twist(const QuadPair* values, RowsFrom rows) {
  return gather_twist([first = values + rows.first](int lane) { return first + lane; });
}
REPRISE_INLINE void scatter_twist(QuadPair* values, RowsFrom rows, unsigned lanes,
                                  const Twist& twist) {
  scatter_twist([first = values + rows.first](int lane) { return first + lane; }, lanes, twist);
}

REPRISE_INLINE void publish_rotation(const GroupData& group, RowsFrom rows, WideQuat rotation) {
  scatter([first = group.rotation + rows.first](int lane) { return first + lane; }, all_lanes,
          rotation);
}

/// A bit for each lane whose row is below `end`.
REPRISE_INLINE unsigned lanes_below(RowsFrom rows, Index end) {
  return end <= rows.first ? 0 : all_lanes >> (width - min(end - rows.first, width));
}

/// Fetches the bodies of the next vector.
REPRISE_INLINE void fetch_next_bodies(const GroupData& group, RowsFrom rows) {
  for (Index row = rows(width); row < min(rows(2 * width), group.rows); ++row) {
    const auto* body = reinterpret_cast<const char*>(&group.bodies[group.slot_of_row[row]]);
    for (std::size_t line = 0; line < sizeof(RigidBody); line += cache_line_bytes)
      prefetch(body + line);
  }
}

REPRISE_INLINE void load_bodies(const GroupData& group, RowsFrom rows, BodyLanes& lanes) {
  fetch_next_bodies(group, rows);
  const RigidBody* bodies[width];
  Wide gyroscopic = Real(0), linear_locks = Real(0), angular_locks = Real(0);
  bool any_special = false;
  for (int lane = 0; lane < width; ++lane) {
    const RigidBody& body = group.bodies[group.slot_of_row[min(rows(lane), group.rows - 1)]];
    bodies[lane] = &body;
    if (!body.gyroscopic && body.locks == 0) continue;
    gyroscopic.set(lane, body.gyroscopic ? 1 : 0);
    linear_locks.set(lane, linear_locks_of(body.locks));
    angular_locks.set(lane, angular_locks_of(body.locks));
    any_special = true;
  }
  // Each load takes four reals, and so runs on into the next field.
  static_assert(offsetof(RigidBody, inverse_mass) ==
                offsetof(RigidBody, angular_velocity) + sizeof(Vec3));
  static_assert(offsetof(RigidBody, angular_damping) ==
                offsetof(RigidBody, linear_damping) + sizeof(Real));
  static_assert(offsetof(RigidBody, linear_damping) == offsetof(RigidBody, torque) + sizeof(Vec3));
  static_assert(offsetof(RigidBody, gravity_factor) ==
                offsetof(RigidBody, angular_damping) + sizeof(Real));
  const auto from = [&](std::size_t offset) {
    return gather([&](int lane) { return reinterpret_cast<const char*>(bodies[lane]) + offset; });
  };
  const WideQuat spin_and_mass = from(offsetof(RigidBody, angular_velocity));
  const WideQuat diagonal = from(offsetof(RigidBody, inverse_inertia));
  const WideQuat products = from(offsetof(RigidBody, inverse_inertia) + 3 * sizeof(Real));
  const WideQuat factors = from(offsetof(RigidBody, torque) + 2 * sizeof(Real));
  const Wide inverse_mass = spin_and_mass.w;
  const WideMask dynamic = inverse_mass > Real(0);
  const Wide h = group.step->h;

  lanes.unconstrained = {from(offsetof(RigidBody, linear_velocity)).vector(),
                         spin_and_mass.vector()};
  lanes.travel = {zero_vector(), zero_vector()};
  lanes.rotation = from(offsetof(RigidBody, rotation));
  const WideSym local{diagonal.x, diagonal.y, diagonal.z, products.x, products.y, products.z};
  const WideVec torque = from(offsetof(RigidBody, torque)).vector();
  lanes.any_torque = any(!(torque == zero_vector()));
  const WideVec acceleration = factors.w * broadcast<Wide>(group.step->gravity) +
                               inverse_mass * from(offsetof(RigidBody, force)).vector();
  lanes.linear_gain = select(dynamic, h * acceleration, zero_vector());
  lanes.linear_decay = select(dynamic, max(Real(1) - h * factors.y, Wide(0)), Real(1));
  lanes.angular_decay = select(dynamic, max(Real(1) - h * factors.z, Wide(0)), Real(1));

  WideSym world = rotate(lanes.rotation, local);
  lanes.any_gyroscopic = any(gyroscopic > Real(0));
  if (any_special) {
    world = lock_rotations(world, free_axes(angular_locks));
    lanes.linear_gain = multiply(lanes.linear_gain, free_axes(linear_locks));
  }
  if (lanes.any_torque || lanes.any_gyroscopic) {
    const WideMask locked = angular_locks > Real(0);
    rare_lanes(group, rows) = {select(locked, zero_vector(), torque),
                               select(locked, h * (world * torque), zero_vector()),
                               gyroscopic * free_axes(angular_locks), local};
  }
  if (rows(width) > group.dynamic_rows) {
    for (int lane = 0; lane < width; ++lane)
      linear_locks.set(lane, locks_code(linear_locks[lane], rows(lane) < group.dynamic_rows));
  }
  QuadPair* masses = group.inverse_mass + rows.first;
  scatter([&](int lane) { return &masses[lane].first; }, all_lanes,
          WideQuat{inverse_mass, world.xx, world.yy, world.zz});
  scatter([&](int lane) { return &masses[lane].second; }, all_lanes,
          WideQuat{world.xy, world.xz, world.yz, linear_locks});
  scatter_twist(group.velocity, rows, all_lanes, lanes.unconstrained);
  for (int lane = 0; lane < width; ++lane) group.travel[rows(lane)] = {};
  publish_rotation(group, rows, lanes.rotation);
}

/// What Euler's equations add to the spin in a substep. Kahan's linearly implicit midpoint rule
/// keeps the angular momentum from drifting (Hirota and Kimura, "Discretization of the Euler top",
/// 2000), and the result is scaled to the energy that it started with.
REPRISE_INLINE WideVec gyroscopic_change(const BodyLanes& lanes, const RareBodyLanes& rare,
                                         WideVec spin, Wide h) {
  // The equations do not depend on the scale of the inertia, so take one that suits a float.
  const WideSym& given = rare.inverse_inertia;
  const WideSym inertia = inverse(inverse_or_zero(given.xx + given.yy + given.zz) * given);
  const WideVec w = unrotate(lanes.rotation, spin);
  const WideVec momentum = inertia * w;
  const auto column = [&](WideVec axis) {
    const WideVec turned = inertia * axis;
    return turned + (Real(0.5) * h) * (cross(w, turned) - cross(momentum, axis));
  };
  const WideVec x = column({Real(1), Real(0), Real(0)}), y = column({Real(0), Real(1), Real(0)}),
                z = column({Real(0), Real(0), Real(1)});
  const Matrix3<Wide> cofactors{cross(y, z), cross(z, x), cross(x, y)};
  const WideVec step =
      inverse_or_zero(dot(x, cofactors.x)) * project(cofactors, h * cross(momentum, w));
  const WideVec next = w + step;
  const Wide energy = dot(next, inertia * next);
  const Wide scale = select(
      energy > tiny, sqrt(max(dot(w, momentum), Wide(0)) / max(energy, Wide(tiny))), Real(1));
  const WideVec change = rotate(lanes.rotation, scale * next - w), applies = rare.gyroscopic;
  return {select(applies.x > Real(0), change.x, Real(0)),
          select(applies.y > Real(0), change.y, Real(0)),
          select(applies.z > Real(0), change.z, Real(0))};
}

/// Adds gravity, forces and damping, and warm-starts every substep but the first: what the
/// constraints did to a body in the last substep is the sum of their impulses, so it is repeated
/// here without visiting them.
REPRISE_INLINE void accelerate(const GroupData& group, RowsFrom rows, BodyLanes& lanes) {
  const Wide h = group.step->h;
  const Twist now = gather_twist(group.velocity, rows);
  const Twist repeated{now.linear - lanes.unconstrained.linear,
                       now.angular - lanes.unconstrained.angular};
  WideVec spin = now.angular;
  if (lanes.any_torque) {
    const RareBodyLanes& rare = rare_lanes(group, rows);
    const WideVec local = rare.inverse_inertia * unrotate(lanes.rotation, rare.torque);
    spin += h * rotate(lanes.rotation, local) + rare.locked_angular_gain;
  }
  if (lanes.any_gyroscopic) spin += gyroscopic_change(lanes, rare_lanes(group, rows), spin, h);
  lanes.unconstrained = {lanes.linear_decay * (now.linear + lanes.linear_gain),
                         lanes.angular_decay * spin};
  scatter_twist(group.velocity, rows, all_lanes,
                {lanes.unconstrained.linear + repeated.linear,
                 lanes.unconstrained.angular + repeated.angular});
}

/// Takes the present velocity as the one that constraints start from, so that `accelerate` repeats
/// nothing and `end_bounce` sees the bounce alone.
REPRISE_INLINE void forget_impulses(const GroupData& group, RowsFrom rows, BodyLanes& lanes) {
  lanes.unconstrained = gather_twist(group.velocity, rows);
}

/// Shortens `v` to `limit` where it is longer. Tells whether any lane was.
REPRISE_INLINE bool cap(WideVec& v, Real limit) {
  const WideMask over = length_squared(v) > limit * limit;
  if (!any(over)) return false;
  // Divided by its largest component first, since the square may have overflowed.
  const WideVec size = abs(v);
  const WideVec scaled = v / max(max(size.x, size.y), max(size.z, Wide(1)));
  v = select(over, (limit / max(length(scaled), Wide(1))) * scaled, v);
  return true;
}

REPRISE_INLINE bool cap(Twist& velocity) {
  const bool linear = cap(velocity.linear, Real(limits::max_speed_m_per_s));
  const bool angular = cap(velocity.angular, Real(limits::max_spin_rad_per_s));
  return linear || angular;
}

REPRISE_INLINE void advance(const GroupData& group, RowsFrom rows, BodyLanes& lanes) {
  const Wide h = group.step->h;
  const Twist wanted = gather_twist(group.velocity, rows);
  Twist velocity = wanted;
  if (cap(velocity)) {
    // The cap is no constraint, so it is not repeated by `accelerate`.
    Twist& free = lanes.unconstrained;
    free.linear = select(velocity.linear == wanted.linear, free.linear,
                         velocity.linear - (wanted.linear - free.linear));
    free.angular = select(velocity.angular == wanted.angular, free.angular,
                          velocity.angular - (wanted.angular - free.angular));
    scatter_twist(group.velocity, rows, all_lanes, velocity);
  }
  const WideVec turn = plus_zero(h * velocity.angular);
  lanes.travel.linear += h * velocity.linear;
  lanes.travel.angular += turn;
  scatter_twist(group.travel, rows, all_lanes, lanes.travel);

  const WideQuat q = lanes.rotation;
  const WideQuat rate = quad_of(Wide(0.5) * turn) * q;
  const WideQuat next = normalize(WideQuat{q.x + rate.x, q.y + rate.y, q.z + rate.z, q.w + rate.w});
  const WideMask still = turn == zero_vector();
  lanes.rotation = {select(still, q.x, next.x), select(still, q.y, next.y),
                    select(still, q.z, next.z), select(still, q.w, next.w)};
  if (group.has_joints) publish_rotation(group, rows, lanes.rotation);
}

REPRISE_INLINE void store_bodies(const GroupData& group, RowsFrom rows, const BodyLanes& lanes) {
  Twist velocity = gather_twist(group.velocity, rows);
  cap(velocity);
  const WideVec linear = plus_zero(velocity.linear), angular = plus_zero(velocity.angular);
  const WideVec shift = plus_zero(lanes.travel.linear);
  const WideQuat q = lanes.rotation;
  // False for NaN too. Only masses that differ by many powers of ten can overflow a solve; such a
  // body stops where it was.
  const unsigned finite =
      bits(length_squared(linear) + length_squared(angular) + length_squared(shift) + dot(q, q) <
           Real(1e30));
  // Other groups may be reading a kinematic body.
  const unsigned own = lanes_below(rows, group.own_rows);
  const unsigned dynamic = lanes_below(rows, group.dynamic_rows);
  const Index* slots = group.slot_of_row + rows.first;
  // The rotation overwrites the fourth real of the shift.
  static_assert(offsetof(Motion, rotation) == offsetof(Motion, shift) + sizeof(Vec3));
  scatter([&](int lane) { return &group.motions[slots[lane]].shift; }, own, shift);
  scatter([&](int lane) { return &group.motions[slots[lane]].rotation; }, own, q);
  static_assert(offsetof(RigidBody, angular_velocity) ==
                offsetof(RigidBody, linear_velocity) + sizeof(Vec3));
  scatter_six([&](int lane) { return &group.bodies[slots[lane]].linear_velocity; }, dynamic,
              {linear, angular});
  if ((own & ~finite) == 0) return;
  for (int lane = 0; lane < width; ++lane) {
    if (((own & ~finite) >> lane & 1) == 0) continue;
    RigidBody& body = group.bodies[slots[lane]];
    group.motions[slots[lane]] = {{}, body.rotation};
    if ((dynamic >> lane & 1) != 0) body.linear_velocity = body.angular_velocity = {};
  }
}

}  // namespace reprise::REPRISE_ISA
