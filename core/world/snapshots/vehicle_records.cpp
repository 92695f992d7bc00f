#include "world/snapshots/vehicle_records.hpp"

#include "world/operations/revision_checks.hpp"
#include "world/operations/vehicles.hpp"
#include "world/snapshots/field_values.hpp"
#include "world/state/vehicle_fields.hpp"

namespace reprise {
namespace {

void expect_of_vehicle(const Vehicle& vehicle, bool holds, std::string_view otherwise) {
  if (holds) return;
  refuse("", "vehicle " + std::to_string(vehicle.id) + " " + std::string(otherwise),
         ErrorCode::Damaged);
}

/// A field that a record leaves out is zero, which not every range allows.
void check_whole_tuning(const VehicleTuning& tuning) {
  const protocol::VehicleTuningT unused;
  tuning_fields([](std::string_view name, auto value, const auto&,
                   Bounds range) { check_value(name, value, as_stored(range)); },
                tuning, unused);
}

}  // namespace

void load_vehicles(WorldState& world, const protocol::Snapshot& snapshot) {
  if (size_of(snapshot.vehicles()) == 0) return;
  require_feature("vehicles", world.revision(), &Revision::vehicles);
  FieldReader reader;
  Id last = 0;
  read_records("vehicles", snapshot.vehicles(), [&](auto& record, Index) {
    Vehicle vehicle;
    vehicle_fields(reader, vehicle, record);
    within("tuning", [&] { check_whole_tuning(vehicle.tuning); });
    check_ascending(last, vehicle.body);
    if (world.order.find(vehicle.body) == no_index) refuse("body", "is not there");
    if (find_vehicle(world, vehicle.id) != nullptr) refuse("id", "is repeated");
    add_vehicle(world, std::move(vehicle));
  });
  within("vehicles", [&] { validate_vehicles(world); });
}

void validate_vehicles(const WorldState& world) {
  std::set<std::pair<Id, Id>> parked;
  for (const auto& [id, vehicle] : world.vehicles.by_body) {
    const Index slot = world.order.find(id);
    expect_of_vehicle(vehicle, slot != no_index && find_vehicle(world, vehicle.id) == &vehicle,
                      "is not found by its ids");
    const Body& chassis = world.bodies[slot];
    expect_of_vehicle(vehicle, chassis.vehicle && !chassis.character, "has no chassis");
    const bool runs = chassis.enabled && chassis.type == BodyType::Dynamic;
    for (const Wheel& wheel : vehicle.wheels) {
      expect_of_vehicle(vehicle, wheel.ground_body != id && (runs || wheel.ground_body == 0),
                        "has a wheel on ground that it cannot touch");
      if (!chassis.awake && wheel.ground_body != 0) parked.emplace(wheel.ground_body, id);
    }
  }
  if (parked != world.vehicles.parked ||
      world.vehicles.bodies.size() != world.vehicles.by_body.size()) {
    refuse("", "the vehicles' lookups are out of date", ErrorCode::Damaged);
  }
}

}  // namespace reprise
