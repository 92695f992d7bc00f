// A vehicle as the world keeps it. vehicle_fields.hpp lists its state.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "dynamics/wheel_contact.hpp"
#include "math/aabb.hpp"
#include "world/state/body.hpp"

namespace reprise {

/// All that a step writes to a wheel. The fields are those of protocol::WheelRecord.
struct WheelMotion {
  Id ground_body = 0, ground_shape = 0;
  Vec3 ground_normal{};
  Real compression = 0, steer_angle = 0, tread_speed = 0, turns = 0;
  Real spring_force = 0, stop_force = 0, forward_force = 0, side_force = 0;
  Real forward_slip = 0, side_slip = 0;
};

struct Wheel : WheelMotion {
  /// The centre at rest, from the body's origin.
  Vec3 position{};
  Real radius = 0, grip = 1;
  bool steers = false, drives = false, handbrake = false;
};

/// The fields are those of protocol::VehicleTuning.
struct VehicleTuning {
  Real suspension_frequency = 0, suspension_damping = 0, suspension_travel = 0, anti_roll = 0;
  Real grip = 0, slip = 0, rolling_resistance = 0;
  Real acceleration = 0, top_speed = 0, reverse_speed = 0, braking = 0, handbraking = 0;
  Real max_steer = 0, steer_rate = 0, cornering = 0, weight_transfer = 0, balance = 0;
  bool traction_control = false, anti_lock = false, stability_control = false, ray_wheels = false;
};

struct VehicleControls {
  Real throttle = 0, brake = 0, steer = 0, handbrake = 0;

  bool operator==(const VehicleControls&) const = default;
};

/// All that a step writes to a vehicle, apart from its wheels.
struct VehicleMotion {
  /// How far the steering has followed the control, from -1 to 1.
  Real steering = 0;
  Real speed = 0;
};

struct Vehicle : VehicleMotion {
  Id id = 0, body = 0;
  std::uint64_t mask = 0;
  VehicleControls controls;
  VehicleTuning tuning;
  std::vector<Wheel> wheels;
  std::string name;
};

/// What a wheel's cast has found in this tick. The vectors are in the world's axes.
struct WheelHit {
  /// The slot of the body, or no_index.
  Index ground = no_index;
  Id shape = 0;
  /// How far above its place at rest the wheel would touch.
  Real compression = 0;
  /// The point is from the chassis's origin.
  Vec3 point{}, normal{}, belt_velocity{};
  /// How much higher the wheel can go by rolling on over the part that it touches.
  Real max_rise = 0;
  Real friction = 0, rolling_resistance = 0;
};

/// An awake vehicle within a tick.
struct ActiveVehicle {
  Vehicle* vehicle;
  Index slot;
  /// Its place in Vehicles::hits and Vehicles::contacts.
  Index first_wheel;
  /// No shape whose bounds lie outside this box has had a part in its wheels' hits.
  Aabb searched{};
};

struct Vehicles {
  /// By the id of the chassis.
  std::map<Id, Vehicle> by_body;
  /// Derived: the chassis of each vehicle, by the vehicle's id.
  std::map<Id, Id> bodies;
  /// Derived: a ground body and a chassis, for each wheel of a vehicle that is not awake. An awake
  /// vehicle finds its ground afresh in each tick, and so needs no waking.
  std::set<std::pair<Id, Id>> parked;

  // Kept between ticks only for their memory.
  std::vector<ActiveVehicle> active;
  std::vector<WheelHit> hits;
  std::vector<WheelContact> contacts;
};

}  // namespace reprise
