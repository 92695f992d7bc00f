#include "world/bodies.hpp"

#include "reprise/limits.hpp"
#include "world/joints.hpp"
#include "world/pairs.hpp"
#include "world/proxies.hpp"
#include "world/sleep.hpp"

namespace reprise {
namespace {

/// What a dynamic body without mass is given: a ball of 1 kg and 1 m across.
constexpr MassProperties default_mass{.mass = 1, .inertia = {0.1, 0.1, 0.1, 0, 0, 0}};

/// The least moment of inertia, as a share of the three's sum. The inverse of a thinner needle's
/// inertia is not positive definite once it is rounded to floats.
constexpr double least_moment_share = 1e-6;

Symmetric3<double> invert_inertia(Symmetric3<double> inertia) {
  const double floor = least_moment_share * (inertia.xx + inertia.yy + inertia.zz);
  const Symmetric3<double> exact = inverse(inertia);
  const double sum = exact.xx + exact.yy + exact.zz;
  if (sum > 0 && sum * floor < 1) return exact;
  return inverse(inertia + Symmetric3<double>{floor, floor, floor, 0, 0, 0});
}

}  // namespace

void derive_mass(NewBody& made) {
  Body& body = made.body;
  if (body.type != BodyType::Dynamic) return;
  MassProperties total;
  for (const Shape& shape : made.shapes) {
    if (shape.sensor || shape.density == 0) continue;
    const MassProperties part = collider_mass(shape.collider, shape.local, shape.density);
    total = total.mass > 0 ? combine(total, part) : part;
  }
  if (total.mass == 0) total = default_mass;
  if (total.mass < limits::min_mass_kg) {
    total.inertia = (limits::min_mass_kg / total.mass) * total.inertia;
    total.mass = limits::min_mass_kg;
  }
  body.inverse_mass = Real(1 / total.mass);
  body.local_centre = convert<Real>(total.centre);
  if (!body.lock_rotation) body.inverse_inertia = convert<Real>(invert_inertia(total.inertia));
}

Index add_body(WorldState& world, NewBody made) {
  const bool awake = std::exchange(made.body.awake, false);
  const Index slot = world.bodies.add(made.body);
  Body& body = world.bodies[slot];
  world.body_names.resize(world.bodies.slots().size());
  world.body_names[slot] = std::move(made.name);
  world.order.insert(body.id, slot);
  world.changed.push_back(body.id);
  if (awake) set_awake(world, slot, true);
  if (body.type == BodyType::Static && body.still_ticks != 0) world.sensing_due.push_back(slot);

  body.centre_offset = rotate(body.rotation, body.local_centre);
  body.inner_radius = Real(limits::max_size_m);
  for (auto shape = made.shapes.rbegin(); shape != made.shapes.rend(); ++shape) {
    if (shape->geometry != 0) shape->collider = world.geometry.use(shape->geometry);
    shape->body = slot;
    shape->next = body.first_shape;
    shape->extent = collider_extent(shape->collider);
    shape->bounds = shape_bounds(*shape, body.position, body.rotation);
    const Vec3 centre = to_outer(from_centre(*shape, body), shape->extent.centre);
    body.reach = max(body.reach, length(centre) + shape->extent.outer_radius);
    if (!shape->sensor) body.inner_radius = min(body.inner_radius, shape->extent.inner_radius);
    body.first_shape = world.shapes.add(std::move(*shape));
    add_proxy(world, body.first_shape);
  }
  return slot;
}

void remove_body(WorldState& world, Index slot) {
  Body& body = world.bodies[slot];
  JointLists::for_each(body, world.joints, [&](Index joint, Index) { remove_joint(world, joint); });
  PairLists::for_each(body, world.pairs, [&](Index pair, Index) { remove_pair(world, pair); });
  for_each_shape(world, body, [&](Index shape_slot) {
    Shape& shape = world.shapes[shape_slot];
    if (shape.geometry != 0) world.geometry.release(shape.geometry);
    shape.unsearched = false;
    world.broad_phase.remove(shape_slot);
    world.shapes.remove(shape_slot);
  });
  if (body.awake) set_awake(world, slot, false);
  if (body.type == BodyType::Static && body.still_ticks != 0) std::erase(world.sensing_due, slot);
  world.changed.push_back(body.id);
  world.order.erase(slot);
  body = {};
  world.bodies.remove(slot);

  // A program that makes and destroys bodies but never steps must not grow this list for ever.
  if (world.unsearched.size() > 2 * world.shapes.slots().size()) tidy_unsearched(world);
}

void place_body(WorldState& world, Index slot, Position position, Quat rotation) {
  Body& body = world.bodies[slot];
  body.position = position;
  body.rotation = rotation;
  body.centre_offset = rotate(rotation, body.local_centre);
  world.order.update(slot, body.awake);
  world.changed.push_back(body.id);
  for_each_shape(world, body, [&](Index shape_slot) {
    Shape& shape = world.shapes[shape_slot];
    shape.bounds = shape_bounds(shape, position, rotation);
    refit_proxy(world, shape_slot, shape.bounds);
  });
}

}  // namespace reprise
