#include "world/operations/vehicles.hpp"

#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

void set_parked(Vehicles& vehicles, const Vehicle& vehicle, bool parked) {
  for (const Wheel& wheel : vehicle.wheels) {
    if (wheel.ground_body == 0) continue;
    if (parked) {
      vehicles.parked.emplace(wheel.ground_body, vehicle.body);
    } else {
      vehicles.parked.erase({wheel.ground_body, vehicle.body});
    }
  }
}

void halt_vehicle(Vehicle& vehicle) {
  vehicle.speed = 0;
  for (Wheel& wheel : vehicle.wheels) wheel.tread_speed = wheel.forward_slip = wheel.side_slip = 0;
}

}  // namespace

const Vehicle* find_vehicle(const WorldState& world, Id id) {
  const auto found = world.vehicles.bodies.find(id);
  return found == world.vehicles.bodies.end() ? nullptr : &world.vehicles.by_body.at(found->second);
}

void list_vehicle(Vehicles& vehicles, Vehicle vehicle, bool awake) {
  const Id body = vehicle.body;
  if (!awake) set_parked(vehicles, vehicle, true);
  vehicles.bodies.emplace(vehicle.id, body);
  vehicles.by_body.emplace(body, std::move(vehicle));
}

void unlist_vehicle(Vehicles& vehicles, Id body) {
  const auto found = vehicles.by_body.find(body);
  set_parked(vehicles, found->second, false);
  vehicles.bodies.erase(found->second.id);
  vehicles.by_body.erase(found);
}

void add_vehicle(WorldState& world, Vehicle vehicle) {
  const Index slot = world.order.find(vehicle.body);
  before_body_write(world, slot);
  world.bodies[slot].vehicle = true;
  list_vehicle(world.vehicles, std::move(vehicle), world.bodies[slot].awake);
}

void remove_vehicle(WorldState& world, Index slot) {
  before_body_write(world, slot);
  world.bodies[slot].vehicle = false;
  unlist_vehicle(world.vehicles, world.bodies[slot].id);
}

void set_vehicle_awake(WorldState& world, Id body, bool awake) {
  Vehicle& vehicle = world.vehicles.by_body.at(body);
  set_parked(world.vehicles, vehicle, !awake);
  if (!awake) halt_vehicle(vehicle);
}

void lift_wheels(WorldState& world, Index slot) {
  if (!world.bodies[slot].vehicle) return;
  before_body_write(world, slot);
  Vehicle& vehicle = world.vehicles.by_body.at(world.bodies[slot].id);
  set_parked(world.vehicles, vehicle, false);
  halt_vehicle(vehicle);
  for (Wheel& wheel : vehicle.wheels) leave_ground(wheel);
}

void leave_ground(WheelMotion& wheel) {
  wheel = {.compression = wheel.compression,
           .steer_angle = wheel.steer_angle,
           .tread_speed = wheel.tread_speed,
           .turns = wheel.turns};
}

void for_each_wheel_link(const WorldState& world, const Body& body,
                         FunctionRef<void(Index)> visit) {
  // A wheel names what the last step found, which a command may have taken away since.
  const auto visit_if_present = [&](Id id) {
    const Index slot = id == 0 ? no_index : world.order.find(id);
    if (slot != no_index && world.bodies[slot].enabled) visit(slot);
  };
  if (body.vehicle) {
    for (const Wheel& wheel : world.vehicles.by_body.at(body.id).wheels)
      visit_if_present(wheel.ground_body);
  }
  // Each is searched for afresh, since waking a vehicle takes it out of the set.
  const auto& parked = world.vehicles.parked;
  for (std::pair<Id, Id> last{body.id, 0};;) {
    const auto next = parked.upper_bound(last);
    if (next == parked.end() || next->first != body.id) return;
    last = *next;
    visit_if_present(last.second);
  }
}

}  // namespace reprise
