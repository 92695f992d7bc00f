#include "world/commands/vehicle_defaults.hpp"

#include <algorithm>

#include "world/operations/wheel_layout.hpp"

namespace reprise {
namespace {

/// The defaults that do not depend on the vehicle. The schema gives the meaning of each.
constexpr VehicleTuning usual_tuning{.suspension_damping = Real(0.7),
                                     .anti_roll = Real(0.5),
                                     .slip = Real(0.06),
                                     .rolling_resistance = Real(0.015),
                                     .acceleration = 5,
                                     .top_speed = 50,
                                     .reverse_speed = 15,
                                     .braking = 10,
                                     .handbraking = 12,
                                     .max_steer = Real(0.6),
                                     .steer_rate = 4,
                                     .cornering = 10,
                                     .weight_transfer = Real(0.45),
                                     .traction_control = true,
                                     .anti_lock = true,
                                     .stability_control = true};

/// A road car's. Smaller wheels and a low floor take stiffer springs, which sag by at most these
/// shares of the radius and of the room under the floor.
constexpr Real usual_suspension_hz = Real(1.5), stiffest_suspension_hz = 8;
constexpr Real sag_per_radius = Real(0.35), sag_per_clearance = Real(0.4);
/// The springs resist a lean this many times as strongly as the weight furthers it.
constexpr Real lean_safety_factor = 4;
constexpr Real travel_per_radius = Real(0.5);
/// On the default friction of 0.6 this gives a good tyre's 1.2. Driven wheels that bear less than
/// the given share of the weight get more, so that they can still pull the vehicle.
constexpr Real usual_grip = 2, most_default_grip = 4, usual_driven_share = Real(0.45);
constexpr Real usual_balance_hz = 2;
/// The front wheels are those within this share of the vehicle's length from the foremost.
constexpr Real front_share = Real(0.25);

/// From the ground at rest to the lowest solid shape.
Real ground_clearance(const WorldState& world, const Body& chassis, const WheelLayout& layout) {
  auto floor = Real(limits::max_size_m);
  for_each_shape(world, chassis, [&](Index slot) {
    const Shape& shape = world.shapes[slot];
    if (!shape.sensor) floor = min(floor, collider_bounds(shape.collider, shape.local).low.y);
  });
  return floor - (chassis.local_centre.y - layout.height);
}

Real default_suspension_hz(const WheelLayout& layout, Real radius, Real clearance) {
  Real sag = sag_per_radius * radius;
  if (clearance > 0) sag = min(sag, sag_per_clearance * clearance);
  for (const WheelLayout::Spread& spread : {layout.across, layout.along}) {
    if (spread.variance > 0 && layout.height > 0)
      sag = min(sag, spread.variance / (lean_safety_factor * layout.height));
  }
  return clamp(sqrt(standard_gravity / max(sag, Real(1e-6))) / (2 * pi), usual_suspension_hz,
               stiffest_suspension_hz);
}

}  // namespace

void assign_wheel_roles(std::span<Wheel> wheels,
                        std::span<const std::unique_ptr<protocol::WheelDefT>> definitions) {
  const auto assign = [&](bool Wheel::* role, auto given, auto usual) {
    const bool chosen = std::ranges::any_of(
        definitions, [&](const auto& wheel) { return ((*wheel).*given).value_or(false); });
    for (std::size_t i = 0; i < wheels.size(); ++i)
      wheels[i].*role = ((*definitions[i]).*given).value_or(!chosen && usual(wheels[i]));
  };
  Real front = wheels[0].position.z, back = front;
  for (const Wheel& wheel : wheels) {
    front = max(front, wheel.position.z);
    back = min(back, wheel.position.z);
  }
  assign(&Wheel::steers, &protocol::WheelDefT::steers, [&](const Wheel& wheel) {
    return front - wheel.position.z < front_share * (front - back);
  });
  assign(&Wheel::drives, &protocol::WheelDefT::drives, [](const Wheel&) { return true; });
  const bool all_steer = std::ranges::all_of(wheels, &Wheel::steers);
  assign(&Wheel::handbrake, &protocol::WheelDefT::handbrake,
         [&](const Wheel& wheel) { return all_steer || !wheel.steers; });
}

VehicleTuning default_tuning(const WorldState& world, const Vehicle& vehicle, const Body& chassis) {
  const WheelLayout layout = wheel_layout(vehicle, chassis);
  const Real radius = std::ranges::min_element(vehicle.wheels, {}, &Wheel::radius)->radius;
  const bool driven = layout.driven_share > 0;
  VehicleTuning tuning = usual_tuning;
  tuning.suspension_frequency =
      default_suspension_hz(layout, radius, ground_clearance(world, chassis, layout));
  tuning.suspension_travel = travel_per_radius * radius;
  tuning.grip = driven ? clamp(usual_grip * usual_driven_share / layout.driven_share, usual_grip,
                               most_default_grip)
                       : usual_grip;
  const bool in_line = layout.across.variance == 0 || layout.along.variance == 0;
  tuning.balance = driven && in_line ? usual_balance_hz : 0;
  return tuning;
}

}  // namespace reprise
