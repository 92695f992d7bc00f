// Wheels, a vector of them at a time.
//
// A wheel has three axes. Along the ground's normal act an implicit spring and damper, and a bump
// stop. Along the other two acts the tyre, as a damper whose force is bounded by the circle of
// friction, and which is rigid at a standstill. The wheel's own turning is one more velocity, which
// is solved in closed form together with the brakes and the forward axis.
#pragma once

#include "dynamics/kernels/batch_side.hpp"

namespace reprise::REPRISE_ISA {

/// A wheel that is past its bump stop is pushed back by this share of the excess in each substep,
/// and no faster than a body is lifted by hand.
inline constexpr Real stop_recovery_share = Real(0.2);
inline constexpr Real max_stop_recovery_m_per_s = 1;
/// The share of its friction that a tyre keeps for the engine and the brake, however hard it
/// corners. It costs 6 % of the sideways grip.
inline constexpr Real reserved_traction = Real(0.35);
/// Traction control and anti-lock use this share of the grip, and leave the rest to bring a
/// slipping wheel back to the ground's speed.
inline constexpr Real assisted_traction = Real(0.92);

struct WheelAxisLanes {
  WideVec direction, ground_moment, chassis_moment;
  /// What a unit impulse does to each body.
  Twist ground_response, chassis_response;
  /// What it does to the speed along the axis.
  Wide mobility;
  Wide belt_speed;

  /// Of velocities or of displacements, leaving out the belt.
  REPRISE_INLINE Wide along(const Twist& ground, const Twist& chassis) const {
    return dot(direction, chassis.linear - ground.linear) +
           (dot(chassis_moment, chassis.angular) - dot(ground_moment, ground.angular));
  }
  REPRISE_INLINE void push(Twist& ground, Twist& chassis, Wide impulse) const {
    ground.linear -= impulse * ground_response.linear;
    ground.angular -= impulse * ground_response.angular;
    chassis.linear += impulse * chassis_response.linear;
    chassis.angular += impulse * chassis_response.angular;
  }
};

struct BalanceLanes {
  WideVec axis, response;
  Wide lean, stiffness, drag, pull, impulse;
};

/// The forces of WheelContact are impulses over one substep here.
struct WheelLanes {
  BatchSide ground, chassis;
  WheelAxisLanes normal, forward, side;

  Wide first_depth, depth, stiffness, drag, anti_roll, max_damper;
  /// What the spring gives in this substep if it stays as it is, and the most with its damper.
  Wide pull, max_spring;
  Wide stop_depth, max_stop;

  Wide friction, side_grip, forward_compliance, side_compliance, rolling_resistance;
  Wide engine, fade, brake, handbrake, traction_control, anti_lock;
  /// When this substep began, and now.
  Wide last_tread_speed, tread_speed;
  Wide tread_travel;

  Wide spring_impulse, stop_impulse, forward_impulse, side_impulse;

  bool any_balance;
  BalanceLanes balance[2];
};

REPRISE_INLINE void prepare_wheel_axis(WheelAxisLanes& axis, const WheelLanes& w, Wide mass,
                                       WideQuat direction, WideQuat moment) {
  const Wide ground_mass = moment.w * mass;
  axis.direction = direction.vector();
  axis.belt_speed = direction.w;
  axis.chassis_moment = moment.vector();
  axis.ground_moment = cross(w.ground.arm, axis.direction);
  axis.ground_response = {ground_mass * multiply(w.ground.mobility, axis.direction),
                          ground_mass * (w.ground.inverse_inertia * axis.ground_moment)};
  axis.chassis_response = {mass * multiply(w.chassis.mobility, axis.direction),
                           mass * (w.chassis.inverse_inertia * axis.chassis_moment)};
  axis.mobility = mass * w.chassis.inverse_mass + ground_mass * w.ground.inverse_mass +
                  dot(axis.chassis_moment, axis.chassis_response.angular) +
                  dot(axis.ground_moment, axis.ground_response.angular);
}

REPRISE_INLINE void prepare_wheels(const GroupData& group, const Batch& batch, WheelLanes& w) {
  w.ground.bind(group, group.rows_a + batch.first);
  w.chassis.bind(group, group.rows_b + batch.first);
  const WheelContact* wheels[width];
  for (int lane = 0; lane < width; ++lane) wheels[lane] = item_in(group, batch, lane).wheel;
  const auto from = [&](std::size_t offset) {
    return gather([&](int lane) { return reinterpret_cast<const char*>(wheels[lane]) + offset; });
  };
  const WideQuat arm = from(offsetof(WheelContact, ground_arm));
  w.ground.arm = arm.vector();
  const auto prepare_axis = [&](WheelAxisLanes& axis, std::size_t offset) {
    prepare_wheel_axis(axis, w, arm.w, from(offset), from(offset + sizeof(Quad)));
  };
  prepare_axis(w.normal, offsetof(WheelContact, normal));
  prepare_axis(w.forward, offsetof(WheelContact, forward));
  prepare_axis(w.side, offsetof(WheelContact, side));

  const Wide h = group.step->h, inverse_h = group.step->inverse_h;
  const WideQuat spring = from(offsetof(WheelContact, depth));
  w.first_depth = w.depth = spring.x;
  w.stiffness = h * spring.y;
  w.drag = h * (spring.z + w.stiffness);
  w.anti_roll = h * spring.w;
  const WideQuat stop = from(offsetof(WheelContact, stop_depth));
  w.stop_depth = stop.x;
  w.max_stop = h * stop.y;
  w.max_damper = h * stop.z;
  w.rolling_resistance = stop.w;
  const WideQuat tyre = from(offsetof(WheelContact, friction));
  w.friction = tyre.x;
  w.side_grip = tyre.y;
  w.forward_compliance = inverse_h * tyre.z;
  w.side_compliance = inverse_h * tyre.w;
  const WideQuat pedals = from(offsetof(WheelContact, engine));
  w.engine = h * pedals.x;
  w.fade = pedals.y;
  w.brake = h * pedals.z;
  w.handbrake = h * pedals.w;
  const WideQuat assists = from(offsetof(WheelContact, traction_control));
  w.traction_control = assists.x;
  w.anti_lock = assists.y;
  const WideQuat forces = from(offsetof(WheelContact, spring_force));
  w.spring_impulse = h * forces.x;
  w.stop_impulse = h * forces.y;
  w.forward_impulse = h * forces.z;
  w.side_impulse = h * forces.w;
  w.tread_speed = from(offsetof(WheelContact, tread_speed)).x;
  w.tread_travel = Real(0);

  const WideQuat upright = from(offsetof(WheelContact, balance_stiffness));
  w.any_balance = any(upright.x > Real(0));
  if (!w.any_balance) return;
  for (std::size_t i = 0; i < 2; ++i) {
    BalanceLanes& row = w.balance[i];
    const WideQuat axis = from(offsetof(WheelContact, balance) + i * sizeof(Quad));
    row.axis = axis.vector();
    row.response = arm.w * (w.chassis.inverse_inertia * row.axis);
    row.lean = axis.w;
    row.stiffness = h * (i == 0 ? upright.x : upright.y);
    row.drag = h * ((i == 0 ? upright.z : upright.w) + row.stiffness);
    row.impulse = -(row.stiffness * row.lean);
  }
}

REPRISE_INLINE void warm_start_wheels(const GroupData& group, const Batch&, const WheelLanes& w) {
  Twist ground = w.ground.rows.read(group.velocity), chassis = w.chassis.rows.read(group.velocity);
  w.normal.push(ground, chassis, w.spring_impulse + w.stop_impulse);
  w.forward.push(ground, chassis, w.forward_impulse);
  w.side.push(ground, chassis, w.side_impulse);
  if (w.any_balance) {
    for (const BalanceLanes& row : w.balance) chassis.angular += row.impulse * row.response;
  }
  w.ground.rows.write(group.velocity, ground);
  w.chassis.rows.write(group.velocity, chassis);
}

/// Backward Euler for a spring and damper: the impulse is `pull - drag * speed`, at the speed that
/// it leaves.
REPRISE_INLINE Wide damped_impulse(Wide pull, Wide drag, Wide mobility, Wide speed, Wide impulse) {
  return (pull - drag * (speed - mobility * impulse)) / (Real(1) + drag * mobility);
}

template <bool Relax>
REPRISE_INLINE void solve_suspension(WheelLanes& w, Twist& ground, Twist& chassis, Wide inverse_h) {
  if constexpr (!Relax) {
    w.pull = w.stiffness * w.depth + w.anti_roll;
    w.max_spring = select(w.depth > Real(0), max(w.pull, Wide(0)) + w.max_damper, Real(0));
  }
  const Wide mobility = w.normal.mobility, before = w.spring_impulse + w.stop_impulse;
  Wide speed = w.normal.along(ground, chassis);
  const Wide spring = clamp(damped_impulse(w.pull, w.drag, mobility, speed, w.spring_impulse),
                            Wide(0), w.max_spring);
  speed += mobility * (spring - w.spring_impulse);
  w.spring_impulse = spring;

  const Wide room = (w.stop_depth - w.depth) * inverse_h;
  const Wide recovery =
      Relax ? Wide(0) : max(stop_recovery_share * room, Wide(-max_stop_recovery_m_per_s));
  const Wide allowed = select(room > Real(0), room, recovery);
  w.stop_impulse = clamp(w.stop_impulse - (speed + allowed) / mobility, Wide(0), w.max_stop);
  w.normal.push(ground, chassis, (w.spring_impulse + w.stop_impulse) - before);
}

REPRISE_INLINE void solve_tyre(WheelLanes& w, Twist& ground, Twist& chassis) {
  const Wide load = w.spring_impulse + w.stop_impulse, grip = w.friction * load;
  const auto free_speed = [&](const WheelAxisLanes& axis, Wide impulse) {
    return axis.along(ground, chassis) - axis.belt_speed - axis.mobility * impulse;
  };
  const auto within = [](Wide value, Wide limit) { return clamp(value, -limit, limit); };
  const auto rest_of_grip = [&](Wide used) {
    return sqrt(max(grip * grip - used * used, Wide(0)));
  };
  const auto side_wanted = [&] {
    return -free_speed(w.side, w.side_impulse) / (w.side.mobility + w.side_compliance);
  };

  // Cornering comes first, and the pedals have what it leaves.
  const Wide cornering = side_wanted(), max_cornering = w.side_grip * grip;
  const Wide traction =
      max(rest_of_grip(min(abs(cornering), max_cornering)), reserved_traction * grip);
  const Wide assisted = assisted_traction * traction;
  const Wide tread = w.last_tread_speed;
  const Wide ahead = select(tread * w.engine > Real(0), tread, Real(0));
  const Wide engine = w.engine * max(Real(1) - w.fade * ahead * ahead, Wide(0));
  const Wide momentum = tread_mass_share * tread +
                        select(w.traction_control > Real(0), within(engine, assisted), engine);
  const Wide max_braking = select(w.anti_lock > Real(0), min(w.brake, assisted), w.brake) +
                           w.handbrake + w.rolling_resistance * load;

  // The brakes give what would hold the wheel still, if they can.
  constexpr Real tread_mobility = 1 / tread_mass_share;
  const Wide speed = free_speed(w.forward, w.forward_impulse);
  const Wide softness = w.forward.mobility + w.forward_compliance;
  const Wide braking = within(momentum + speed / softness, max_braking);
  const Wide wanted = (tread_mobility * (momentum - braking) - speed) / (softness + tread_mobility);
  // A tyre that spins or skids pushes against its slide, and so loses its sideways grip.
  const Wide sliding =
      grip * (abs(wanted) / max(sqrt(wanted * wanted + cornering * cornering), Wide(tiny)));
  const Wide forward = within(wanted, max(traction, sliding));
  w.forward.push(ground, chassis, forward - w.forward_impulse);
  w.forward_impulse = forward;
  const Wide unbraked = momentum - forward;
  w.tread_speed = tread_mobility * (unbraked - within(unbraked, max_braking));

  const Wide side = within(side_wanted(), min(max_cornering, rest_of_grip(forward)));
  w.side.push(ground, chassis, side - w.side_impulse);
  w.side_impulse = side;
}

template <bool Relax>
REPRISE_INLINE void solve_balance(const GroupData& group, WheelLanes& w, Twist& chassis) {
  for (BalanceLanes& row : w.balance) {
    if constexpr (!Relax) {
      row.pull =
          -(row.stiffness * (row.lean + dot(row.axis, w.chassis.rows.read(group.travel).angular)));
    }
    const Wide impulse = damped_impulse(row.pull, row.drag, dot(row.axis, row.response),
                                        dot(row.axis, chassis.angular), row.impulse);
    chassis.angular += (impulse - row.impulse) * row.response;
    row.impulse = impulse;
  }
}

/// With `Relax`, the bodies have just moved. The springs and the engine are real forces, so they
/// give the same again; only the bump stop takes back the speed of its recovery.
template <bool Relax>
REPRISE_INLINE void solve_wheels(const GroupData& group, const Batch&, WheelLanes& w) {
  if constexpr (Relax) {
    w.depth = w.first_depth -
              w.normal.along(w.ground.rows.read(group.travel), w.chassis.rows.read(group.travel));
  } else {
    w.last_tread_speed = w.tread_speed;
  }
  Twist ground = w.ground.rows.read(group.velocity), chassis = w.chassis.rows.read(group.velocity);
  if (w.any_balance) solve_balance<Relax>(group, w, chassis);
  solve_suspension<Relax>(w, ground, chassis, group.step->inverse_h);
  solve_tyre(w, ground, chassis);
  if constexpr (Relax) w.tread_travel += group.step->h * w.tread_speed;
  w.ground.rows.write(group.velocity, ground);
  w.chassis.rows.write(group.velocity, chassis);
}

REPRISE_INLINE void store_wheels(const GroupData& group, const Batch& batch, const WheelLanes& w) {
  const auto to = [&](std::size_t offset, WideQuat values) {
    scatter(
        [&](int lane) {
          return reinterpret_cast<char*>(item_in(group, batch, lane).wheel) + offset;
        },
        all_lanes,
        WideQuat{storable(values.x), storable(values.y), storable(values.z), storable(values.w)});
  };
  const Wide inverse_h = group.step->inverse_h;
  const Twist ground = w.ground.rows.read(group.velocity),
              chassis = w.chassis.rows.read(group.velocity);
  to(offsetof(WheelContact, depth), quad_of({w.depth, Real(0), Real(0)}));
  to(offsetof(WheelContact, spring_force),
     {inverse_h * w.spring_impulse, inverse_h * w.stop_impulse, inverse_h * w.forward_impulse,
      inverse_h * w.side_impulse});
  to(offsetof(WheelContact, tread_speed),
     {w.tread_speed, w.tread_travel,
      w.tread_speed - (w.forward.along(ground, chassis) - w.forward.belt_speed),
      w.side.belt_speed - w.side.along(ground, chassis)});
}

}  // namespace reprise::REPRISE_ISA
