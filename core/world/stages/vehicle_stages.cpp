// The stages of a step that run vehicles. Each wheel that finds ground is a constraint between that
// and the chassis, so the solver, the islands and sleep treat it as they treat a contact.

#include <algorithm>

#include "world/operations/vehicles.hpp"
#include "world/operations/wheel_layout.hpp"
#include "world/stages/stages.hpp"
#include "world/stages/wheel_casts.hpp"
#include "world/stages/wheel_contacts.hpp"
#include "world/state/vehicle_fields.hpp"

namespace reprise {
namespace {

constexpr Index vehicles_per_piece = 8;
/// A wheel in the air loses this share of its spin in a second to its bearing.
constexpr Real bearing_drag_per_s = Real(0.5);
/// A tread that runs faster than this over the ground keeps its vehicle awake, as on a conveyor.
constexpr Real still_tread_m_per_s = Real(0.05);

/// A vehicle has two places for each wheel: first those of the ground, and then those of the props.
template <class Item>
std::span<Item> places_in(std::vector<Item>& items, const ActiveVehicle& active) {
  return std::span(items).subspan(active.first_wheel, 2 * active.vehicle->wheels.size());
}
template <class Item>
std::span<Item> wheels_in(std::vector<Item>& items, const ActiveVehicle& active) {
  return places_in(items, active).first(active.vehicle->wheels.size());
}
template <class Item>
std::span<Item> props_in(std::vector<Item>& items, const ActiveVehicle& active) {
  return places_in(items, active).last(active.vehicle->wheels.size());
}

template <class Work>
void for_each_active_vehicle(WorldState& world, std::size_t first, Work work) {
  const std::span<ActiveVehicle> active = std::span(world.vehicles.active).subspan(first);
  world.workers.for_each(Index(active.size()), vehicles_per_piece,
                         [&](Index begin, Index end, unsigned) {
                           for (Index i = begin; i < end; ++i) work(active[i]);
                         });
}

void activate_vehicles(WorldState& world, std::span<const Index> bodies) {
  Vehicles& vehicles = world.vehicles;
  for (const Index slot : bodies) {
    const Body& body = world.bodies[slot];
    if (!body.vehicle || body.type != BodyType::Dynamic) continue;
    Vehicle& vehicle = vehicles.by_body.at(body.id);
    vehicles.active.push_back({&vehicle, slot, Index(vehicles.hits.size())});
    vehicles.hits.resize(vehicles.hits.size() + 2 * vehicle.wheels.size());
  }
}

void turn_wheel(Wheel& wheel, Real tread_speed, Real tread_travel) {
  constexpr auto most = Real(bounds::max_wheel_speed_m_per_s);
  wheel.tread_speed = clamp(tread_speed, -most, most) + Real(0);
  const double turns = wheel.turns + clamp(tread_travel, -most, most) / (2 * pi * wheel.radius);
  wheel.turns = Real(turns - double(std::int64_t(turns)));
}

void spin_in_air(Wheel& wheel, const WheelContact& contact, Real tick_s) {
  const Real gain = tick_s / tread_mass_share;
  Real speed = wheel.tread_speed * max(1 - bearing_drag_per_s * tick_s, 0);
  if (contact.engine != 0 && contact.traction_control == 0) {
    const Real top = max(1 / sqrt(contact.fade), abs(speed));
    speed = clamp(speed + gain * contact.engine, -top, top);
  }
  const Real braking = gain * (contact.brake + contact.handbrake);
  speed -= clamp(speed, -braking, braking);
  turn_wheel(wheel, speed, tick_s * speed);
}

void keep_solution(Wheel& wheel, const WheelContact& contact) {
  const auto force = [&](double per_mass) {
    return Real(clamp(per_mass * contact.mass, -1e30, 1e30));
  };
  wheel.spring_force = force(contact.spring_force);
  wheel.stop_force = force(contact.stop_force);
  wheel.forward_force = force(contact.forward_force);
  wheel.side_force = force(contact.side_force);
  wheel.forward_slip = contact.forward_slip;
  wheel.side_slip = contact.side_slip;
  turn_wheel(wheel, contact.tread_speed, contact.tread_travel);
}

/// A kinematic body is in no one's island, and a conveyor may be slower than what counts as still.
bool ground_keeps_awake(const Body& ground, const Wheel& wheel) {
  const bool moves = !(ground.linear_velocity == Vec3{} && ground.angular_velocity == Vec3{});
  return (ground.type == BodyType::Kinematic && (moves || !ground.allow_sleep)) ||
         (wheel.spring_force > 0 && abs(wheel.tread_speed) > still_tread_m_per_s);
}

void finish_vehicle(WorldState& world, const ActiveVehicle& active) {
  Vehicle& vehicle = *active.vehicle;
  Body& chassis = world.bodies[active.slot];
  const std::span<const WheelHit> hits = wheels_in(world.vehicles.hits, active);
  const std::span<const WheelContact> contacts = wheels_in(world.vehicles.contacts, active);
  const std::span<const WheelHit> prop_hits = props_in(world.vehicles.hits, active);
  const std::span<const WheelContact> props = props_in(world.vehicles.contacts, active);
  const Real gravity = gravity_on(world, chassis);
  bool busy = vehicle.controls.throttle != 0 || vehicle.steering != vehicle.controls.steer;
  for (std::size_t i = 0; i < hits.size(); ++i) {
    Wheel& wheel = vehicle.wheels[i];
    const WheelHit& hit = hits[i];
    const Real droop = wheel_spring(vehicle.tuning, wheel, gravity).droop;
    if (hit.ground == no_index) {
      leave_ground(wheel);
      wheel.compression = 0 - droop;
      spin_in_air(wheel, contacts[i], Real(1 / world.settings.tick_rate));
      continue;
    }
    const Body& ground = world.bodies[hit.ground];
    keep_solution(wheel, contacts[i]);
    wheel.ground_body = ground.id;
    wheel.ground_shape = hit.shape;
    wheel.ground_normal = hit.normal + Vec3{};
    Real extent = max(contacts[i].depth, 0) / contacts[i].cosine;
    // A prop's depth is what it adds to the ground's.
    if (prop_hits[i].ground != no_index)
      extent = max(extent, props[i].depth / props[i].cosine + hit.compression + droop);
    wheel.compression = min(extent - droop, vehicle.tuning.suspension_travel);
    busy = busy || ground_keeps_awake(ground, wheel);
    if (hit.belt_velocity != Vec3{}) stay_awake_if_carried(chassis);
  }
  if (busy) chassis.still_ticks = 0;
}

}  // namespace

std::span<const WheelHit> find_wheel_grounds(WorldState& world, std::span<const Index> bodies) {
  Vehicles& vehicles = world.vehicles;
  if (vehicles.by_body.empty()) return {};
  const std::size_t first = vehicles.active.size(), first_wheel = vehicles.hits.size();
  activate_vehicles(world, bodies);
  if (vehicles.active.size() == first) return {};
  world.broad_phase.refresh();
  for_each_active_vehicle(world, first, [&](ActiveVehicle& active) {
    cast_wheels(world, active, wheels_in(vehicles.hits, active), props_in(vehicles.hits, active));
  });
  return std::span(vehicles.hits).subspan(first_wheel);
}

void list_wheel_constraints(WorldState& world) {
  Vehicles& vehicles = world.vehicles;
  if (vehicles.active.empty()) return;
  std::ranges::sort(vehicles.active, {},
                    [](const ActiveVehicle& active) { return active.vehicle->id; });
  vehicles.contacts.resize(vehicles.hits.size());
  for_each_active_vehicle(world, 0, [&](const ActiveVehicle& active) {
    make_wheel_contacts(world, active, places_in(vehicles.hits, active),
                        places_in(vehicles.contacts, active));
  });
  for (const ActiveVehicle& active : vehicles.active) {
    for (std::size_t i = 0; i < 2 * active.vehicle->wheels.size(); ++i) {
      const std::size_t place = active.first_wheel + i;
      if (vehicles.hits[place].ground == no_index) continue;
      world.constraints.push_back({{.wheel = &vehicles.contacts[place]},
                                   vehicles.hits[place].ground,
                                   active.slot,
                                   ConstraintKind::Wheel,
                                   false});
    }
  }
}

void finish_vehicles(WorldState& world) {
  Vehicles& vehicles = world.vehicles;
  for_each_active_vehicle(world, 0, [&](const ActiveVehicle& active) {
    finish_vehicle(world, active);
    active.vehicle->speed =
        speed_over_ground(world, world.bodies[active.slot], wheels_in(vehicles.hits, active));
  });
  vehicles.active.clear();
  vehicles.hits.clear();
}

}  // namespace reprise
