// The vehicles' part of the list of state, which fields.hpp explains.
#pragma once

#include "reprise/protocol/vehicles_generated.h"
#include "world/state/vehicle.hpp"

namespace reprise {

namespace bounds {

inline constexpr Bounds wheel_position{-limits::max_wheel_offset_m, limits::max_wheel_offset_m};
inline constexpr Bounds wheel_radius{limits::min_size_m, limits::max_wheel_radius_m};
inline constexpr Bounds tuning_factor = up_to(limits::max_vehicle_factor);
/// Of a tread or a chassis over ground that may be moving too.
inline constexpr double max_wheel_speed_m_per_s = 4 * limits::max_speed_m_per_s;

}  // namespace bounds

/// Commands and readings use this list too, so its ranges are exact.
void tuning_fields(auto&& io, auto& tuning, auto& record) {
  constexpr Bounds factor = bounds::tuning_factor, share = bounds::up_to(1);
  constexpr Bounds acceleration = bounds::up_to(limits::max_vehicle_acceleration_m_per_s2);
  constexpr Bounds speed{limits::min_vehicle_rate, limits::max_speed_m_per_s};
  io("suspension_frequency", tuning.suspension_frequency, record.suspension_frequency,
     Bounds{limits::min_suspension_frequency_hz, limits::max_suspension_frequency_hz});
  io("suspension_damping", tuning.suspension_damping, record.suspension_damping, factor);
  io("suspension_travel", tuning.suspension_travel, record.suspension_travel,
     bounds::up_to(limits::max_wheel_radius_m));
  io("anti_roll", tuning.anti_roll, record.anti_roll, factor);
  io("grip", tuning.grip, record.grip, factor);
  io("slip", tuning.slip, record.slip, share);
  io("rolling_resistance", tuning.rolling_resistance, record.rolling_resistance, share);
  io("acceleration", tuning.acceleration, record.acceleration, acceleration);
  io("top_speed", tuning.top_speed, record.top_speed, speed);
  io("reverse_speed", tuning.reverse_speed, record.reverse_speed, speed);
  io("braking", tuning.braking, record.braking, acceleration);
  io("handbraking", tuning.handbraking, record.handbraking, acceleration);
  io("max_steer", tuning.max_steer, record.max_steer, bounds::up_to(limits::max_steer_rad));
  io("steer_rate", tuning.steer_rate, record.steer_rate,
     Bounds{limits::min_vehicle_rate, limits::max_steer_rate_per_s});
  io("cornering", tuning.cornering, record.cornering, acceleration);
  io("weight_transfer", tuning.weight_transfer, record.weight_transfer, factor);
  io("balance", tuning.balance, record.balance, bounds::up_to(limits::max_suspension_frequency_hz));
  io("traction_control", tuning.traction_control, record.traction_control, share);
  io("anti_lock", tuning.anti_lock, record.anti_lock, share);
  io("stability_control", tuning.stability_control, record.stability_control, share);
  io("ray_wheels", tuning.ray_wheels, record.ray_wheels, share);
}

void control_fields(auto&& io, auto& controls, auto& record) {
  io("throttle", controls.throttle, record.throttle, Bounds{-1, 1});
  io("brake", controls.brake, record.brake, Bounds{0, 1});
  io("steer", controls.steer, record.steer, Bounds{-1, 1});
  io("handbrake", controls.handbrake, record.handbrake, Bounds{0, 1});
}

/// Leaves room for a range's lower end to have been rounded to a float.
constexpr Bounds as_stored(Bounds range) { return {range.low * (1 - 1e-6), range.high}; }

void wheel_fields(auto& io, auto& wheel, protocol::WheelRecordT& record) {
  constexpr Bounds speed = bounds::around_zero(bounds::max_wheel_speed_m_per_s);
  io("position", wheel.position, record.position, bounds::wheel_position);
  io("radius", wheel.radius, record.radius, as_stored(bounds::wheel_radius));
  io("steers", wheel.steers, record.steers);
  io("drives", wheel.drives, record.drives);
  io("handbrake", wheel.handbrake, record.handbrake);
  io("grip", wheel.grip, record.grip, bounds::tuning_factor);
  io("compression", wheel.compression, record.compression,
     bounds::around_zero(2 * limits::max_wheel_radius_m));
  io("steer_angle", wheel.steer_angle, record.steer_angle, bounds::angle);
  io("tread_speed", wheel.tread_speed, record.tread_speed, speed);
  io("turns", wheel.turns, record.turns, bounds::around_zero(1));
  io("ground_body", wheel.ground_body, record.ground_body, bounds::id_or_none);
  io("ground_shape", wheel.ground_shape, record.ground_shape, bounds::id_or_none);
  io("ground_normal", wheel.ground_normal, record.ground_normal, bounds::around_zero(2));
  io("spring_force", wheel.spring_force, record.spring_force, bounds::non_negative);
  io("stop_force", wheel.stop_force, record.stop_force, bounds::non_negative);
  io("forward_force", wheel.forward_force, record.forward_force, bounds::finite);
  io("side_force", wheel.side_force, record.side_force, bounds::finite);
  io("forward_slip", wheel.forward_slip, record.forward_slip, bounds::finite);
  io("side_slip", wheel.side_slip, record.side_slip, bounds::finite);
}

void vehicle_fields(auto& io, auto& vehicle, protocol::VehicleRecordT& record) {
  io("id", vehicle.id, record.id, bounds::id);
  io("name", vehicle.name, record.name);
  io("body", vehicle.body, record.body, bounds::id);
  io("mask", vehicle.mask, record.mask);
  io.table("tuning", record.tuning, [&](protocol::VehicleTuningT& own) {
    tuning_fields([&](std::string_view name, auto& value, auto& field,
                      Bounds range) { io(name, value, field, as_stored(range)); },
                  vehicle.tuning, own);
  });
  control_fields(io, vehicle.controls, record);
  io("steering", vehicle.steering, record.steering, {-1, 1});
  io("speed", vehicle.speed, record.speed, bounds::around_zero(bounds::max_wheel_speed_m_per_s));
  io.list("wheels", vehicle.wheels, record.wheels, {1, limits::max_wheels},
          [&](std::size_t i, protocol::WheelRecordT& item) {
            wheel_fields(io, vehicle.wheels[i], item);
          });
}

}  // namespace reprise
