#include "world/queries/vehicle_reading.hpp"

#include "math/trigonometry.hpp"
#include "world/operations/vehicles.hpp"
#include "world/queries/query_handlers.hpp"
#include "world/state/vehicle_fields.hpp"

namespace reprise {
namespace {

constexpr std::uint64_t listed_wheel_cost_ns = 300;

protocol::WheelStateT wheel_state(const Vehicle& vehicle, const Wheel& wheel, const Body& chassis) {
  const Vec3 local = wheel.position + Vec3{0, wheel.compression, 0};
  const Position centre = chassis.position + convert<double>(rotate(chassis.rotation, local));
  protocol::WheelStateT state;
  state.position = to_protocol(centre);
  state.rotation = to_protocol(chassis.rotation * wheel_rotation(wheel));
  state.radius = wheel.radius;
  state.compression = wheel.compression;
  state.steer_angle = wheel.steer_angle;
  state.spin = wheel.tread_speed / wheel.radius;
  state.load = wheel.spring_force + wheel.stop_force;
  state.grounded = state.load > 0;
  if (!state.grounded) return state;
  const Vec3 up =
      vehicle.tuning.ray_wheels ? rotate(chassis.rotation, Vec3{0, 1, 0}) : wheel.ground_normal;
  state.ground_body = wheel.ground_body;
  state.ground_shape = wheel.ground_shape;
  state.ground_point = to_protocol(centre - convert<double>(wheel.radius * up));
  state.ground_normal = to_protocol(wheel.ground_normal);
  state.forward_slip = wheel.forward_slip;
  state.side_slip = wheel.side_slip;
  return state;
}

}  // namespace

Quat wheel_rotation(const Wheel& wheel) {
  const SineCosine steer = sine_cosine_of_turns(-double(wheel.steer_angle) / (4 * double(pi)));
  const SineCosine roll = sine_cosine_of_turns(double(wheel.turns) / 2);
  return Quat{0, Real(steer.sine), 0, Real(steer.cosine)} *
         Quat{Real(roll.sine), 0, 0, Real(roll.cosine)};
}

protocol::VehicleStateT vehicle_state(const WorldState& world, const Vehicle& vehicle) {
  const Body& chassis = world.bodies[world.order.find(vehicle.body)];
  const auto report = [](std::string_view, auto value, auto& field, Bounds) { field = value; };
  protocol::VehicleStateT state;
  state.id = vehicle.id;
  with_spare_memory(state.name) = vehicle.name;
  state.body = vehicle.body;
  state.speed = vehicle.speed;
  control_fields(report, vehicle.controls, state);
  state.tuning = spare_box(protocol::VehicleTuningT{});
  tuning_fields(report, vehicle.tuning, *state.tuning);
  with_spare_memory(state.wheels);
  for (const Wheel& wheel : vehicle.wheels)
    state.wheels.push_back(spare_box(wheel_state(vehicle, wheel, chassis)));
  return state;
}

Answer plan_answer(const protocol::ReadVehicle& query) {
  return [id = check_id("vehicle", query.vehicle())](const WorldState& world, WorkMeter meter) {
    const Vehicle* vehicle = find_vehicle(world, id);
    if (vehicle == nullptr) return not_found_result();
    meter.spend(listed_wheel_cost_ns * vehicle->wheels.size());
    protocol::QueryResultT result;
    result.vehicle = spare_box(vehicle_state(world, *vehicle));
    return result;
  };
}

}  // namespace reprise
