#include "support/generator_context.hpp"

namespace reprise::support {
namespace {

/// Each field is given half of the time.
protocol::VehicleTuningT random_tuning(Random& random) {
  protocol::VehicleTuningT tuning;
  const auto number = [&](flatbuffers::Optional<double>& field, double low, double high) {
    if (random.one_in(2)) field = random.between(low, high);
  };
  number(tuning.suspension_frequency, 1, 6);
  number(tuning.suspension_damping, 0.3, 1.5);
  number(tuning.suspension_travel, 0, 0.2);
  number(tuning.anti_roll, 0, 3);
  number(tuning.grip, 0, 3);
  number(tuning.slip, 0, 0.2);
  number(tuning.rolling_resistance, 0, 0.2);
  number(tuning.acceleration, 0, 10);
  number(tuning.top_speed, 0.5, 3);
  number(tuning.reverse_speed, 0.5, 3);
  number(tuning.braking, 0, 30);
  number(tuning.handbraking, 0, 30);
  number(tuning.max_steer, 0, 1.5);
  number(tuning.steer_rate, 1, 20);
  number(tuning.cornering, 0, 20);
  number(tuning.weight_transfer, 0, 3);
  number(tuning.balance, 0, 3);
  for (flatbuffers::Optional<bool>* flag : {&tuning.traction_control, &tuning.anti_lock,
                                            &tuning.stability_control, &tuning.ray_wheels}) {
    if (random.one_in(2)) *flag = random.one_in(2);
  }
  return tuning;
}

protocol::VehicleDefT random_vehicle(GeneratorContext& context, Id body) {
  Random& random = context.random;
  protocol::VehicleDefT vehicle;
  // Vehicles have ids of their own, so some share one with a body.
  vehicle.id = random.one_in(3) ? body : context.free_id();
  if (random.one_in(2)) vehicle.name = "cart";
  vehicle.body = body;
  vehicle.mask = random.pick<std::uint64_t>({1, ~std::uint64_t{0}});
  if (!random.one_in(3)) vehicle.tuning = boxed(random_tuning(random));
  const int count = random.pick({1, 2, 3, 4, 4, 4, 6});
  for (int i = 0; i < count; ++i) {
    protocol::WheelDefT wheel;
    const int axle = i / 2;
    wheel.position = boxed(random.vector(0.02, {i % 2 == 0 ? 0.3 : -0.3, -0.15, 0.3 - 0.5 * axle}));
    wheel.radius = random.pick({0.15, 0.2});
    wheel.grip = random.pick({1.0, 0.5});
    for (flatbuffers::Optional<bool>* role : {&wheel.steers, &wheel.drives, &wheel.handbrake}) {
      if (random.one_in(3)) *role = random.one_in(2);
    }
    vehicle.wheels.push_back(boxed(std::move(wheel)));
  }
  return vehicle;
}

}  // namespace

void add_vehicles(GeneratorContext& context, protocol::SceneT& scene) {
  if (!context.revision().vehicles) return;
  const auto add_box = [&](const protocol::Vec3& place, const protocol::Vec3& half_extents) {
    const Id id = context.free_id();
    constexpr auto type = protocol::BodyType::Dynamic;
    scene.bodies.push_back(boxed(body_with(id, type, place, box_shape(half_extents))));
    context.bodies.push_back({id, place, {0, 0, 0, 1}, {}, {}, type, true});
    return id;
  };
  add_box(context.place(3.5, 0.05, -3), {0.6, 0.05, 0.9});
  for (const protocol::Vec3& place : {context.place(3.5, 0.45, -3), context.place_in_heap()}) {
    const Id body = add_box(place, {0.25, 0.1, 0.4});
    scene.vehicles.push_back(boxed(random_vehicle(context, body)));
    scene.vehicles.back()->id = body;
    context.vehicles.push_back(body);
  }
}

std::vector<protocol::CommandT> draw_vehicle_commands(GeneratorContext& context) {
  if (!context.revision().vehicles) return {};
  Random& random = context.random;
  const std::uint64_t choice = random.below(8);
  if (context.vehicles.empty() || choice < 2)
    return {command_of(random_vehicle(context, random.pick(context.bodies).id()))};
  const Id id = random.pick(context.vehicles);
  if (choice == 2) {
    protocol::DestroyVehicleT action;
    action.vehicle = context.destroyed.emplace_back(id);
    return {command_of(action)};
  }
  if (choice < 5) {
    protocol::SetVehicleT action;
    action.vehicle = id;
    action.tuning = boxed(random_tuning(random));
    return {command_of(std::move(action))};
  }
  protocol::DriveVehicleT action;
  action.vehicle = id;
  if (!random.one_in(4)) action.throttle = random.pick({-1.0, 0.0, 0.3, 1.0});
  if (random.one_in(2)) action.brake = random.pick({0.0, 0.0, 1.0});
  if (random.one_in(2)) action.steer = random.between(-1, 1);
  if (random.one_in(2)) action.handbrake = random.pick({0.0, 0.0, 1.0});
  return {command_of(action)};
}

}  // namespace reprise::support
