#include "world/commands/command_handlers.hpp"
#include "world/commands/vehicle_defaults.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/revision_checks.hpp"
#include "world/operations/vehicles.hpp"
#include "world/operations/waking.hpp"
#include "world/state/vehicle_fields.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

/// Checks a field that a command gives, and puts it in place. One that is left out stays as it is.
constexpr auto take_if_given = []<class Value>(std::string_view name, Value& value,
                                               const auto& field, Bounds range) {
  if (field.has_value()) value = Value(check_number(name, *field, range.low, range.high));
};

protocol::VehicleTuningT read_tuning(const protocol::VehicleTuning* table) {
  protocol::VehicleTuningT given;
  if (table != nullptr) table->UnPackTo(&given);
  VehicleTuning checked;
  within("tuning", [&] { tuning_fields(take_if_given, checked, given); });
  return given;
}

Wheel read_wheel(const protocol::WheelDef& definition) {
  Wheel wheel;
  wheel.position =
      convert<Real>(require_vector("position", definition.position(), limits::max_wheel_offset_m));
  wheel.radius = Real(check_number("radius", definition.radius(), bounds::wheel_radius.low,
                                   bounds::wheel_radius.high));
  wheel.grip = Real(check_number("grip", definition.grip(), 0, limits::max_vehicle_factor));
  return wheel;
}

std::vector<Wheel> read_wheels(const protocol::VehicleDef& command) {
  const Index count = check_count("wheels", size_of(command.wheels()), 1, limits::max_wheels);
  std::vector<Wheel> wheels;
  std::vector<std::unique_ptr<protocol::WheelDefT>> definitions;
  for (Index i = 0; i < count; ++i) {
    const protocol::WheelDef& definition = *command.wheels()->Get(i);
    wheels.push_back(within("wheels", i, [&] { return read_wheel(definition); }));
    definitions.emplace_back(definition.UnPack());
  }
  assign_wheel_roles(wheels, definitions);
  return wheels;
}

Id require_vehicle(BatchValidator& validator, Id id) {
  require_feature("", validator.revision(), &Revision::vehicles);
  validator.require_vehicle(id);
  return id;
}

/// Wakes the vehicle, and gives it ready to be written.
Vehicle& vehicle_to_edit(WorldState& world, Id id) {
  const Id body = world.vehicles.bodies.at(id);
  before_body_write(world, world.order.find(body));
  wake_dynamic(world, world.order.find(body));
  return world.vehicles.by_body.at(body);
}

}  // namespace

Edit plan(const protocol::VehicleDef& command, BatchValidator& validator) {
  require_feature("", validator.revision(), &Revision::vehicles);
  Vehicle vehicle;
  vehicle.id = check_id("id", command.id());
  vehicle.name = read_name(command.name());
  vehicle.body = validator.require_plain_body("body", command.body());
  vehicle.mask = command.mask();
  vehicle.wheels = read_wheels(command);
  const protocol::VehicleTuningT given = read_tuning(command.tuning());
  validator.add_vehicle(vehicle.id, vehicle.body);
  return [vehicle = std::move(vehicle), given](WorldState& world) mutable {
    const Index slot = world.order.find(vehicle.body);
    wake(world, slot);
    const Body& chassis = world.bodies[slot];
    vehicle.tuning = default_tuning(world, vehicle, chassis);
    tuning_fields(take_if_given, vehicle.tuning, given);
    // The wheels of a body that is moving already roll with it.
    vehicle.speed = unrotate(chassis.rotation, chassis.linear_velocity).z + Real(0);
    for (Wheel& wheel : vehicle.wheels) wheel.tread_speed = vehicle.speed;
    add_vehicle(world, std::move(vehicle));
  };
}

Edit plan(const protocol::DestroyVehicle& command, BatchValidator& validator) {
  const Id id = require_vehicle(validator, command.vehicle());
  validator.remove_vehicle(id);
  return [id](WorldState& world) {
    remove_vehicle(world, world.order.find(vehicle_to_edit(world, id).body));
  };
}

Edit plan(const protocol::DriveVehicle& command, BatchValidator& validator) {
  const Id id = require_vehicle(validator, command.vehicle());
  protocol::DriveVehicleT given;
  command.UnPackTo(&given);
  VehicleControls checked;
  control_fields(take_if_given, checked, given);
  return [id, given](WorldState& world) {
    const VehicleControls held = find_vehicle(world, id)->controls;
    VehicleControls controls = held;
    control_fields(take_if_given, controls, given);
    // A game sends its input on every tick, and an unchanged one must not keep the body awake.
    if (controls == held && controls.throttle == 0) return;
    vehicle_to_edit(world, id).controls = controls;
  };
}

Edit plan(const protocol::SetVehicle& command, BatchValidator& validator) {
  const Id id = require_vehicle(validator, command.vehicle());
  return [id, given = read_tuning(command.tuning())](WorldState& world) {
    tuning_fields(take_if_given, vehicle_to_edit(world, id).tuning, given);
  };
}

}  // namespace reprise
