#include "world/commands/body_edits.hpp"

#include "math/trigonometry.hpp"
#include "world/operations/contacts.hpp"
#include "world/operations/figure_bindings.hpp"
#include "world/operations/forces.hpp"
#include "world/operations/joints.hpp"
#include "world/operations/pairs.hpp"
#include "world/operations/pose_keeping.hpp"
#include "world/operations/proxies.hpp"
#include "world/operations/sensor_overlaps.hpp"
#include "world/operations/shapes.hpp"
#include "world/operations/waking.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

constexpr Id every_shape = 0;

/// Calls visit(pair, other body) for the pairs of one of a body's shapes, or of all.
template <class Visit>
void for_each_pair_of(WorldState& world, Index body, Id shape, Visit visit) {
  PairLists::for_each(world.bodies[body], world.pairs, [&](Index slot, Index other) {
    const Pair& pair = world.pairs[slot];
    const Index own = pair.shape[pair.edge.body[0] == body ? 0 : 1];
    if (shape == every_shape || world.shapes[own].id == shape) visit(slot, other);
  });
}

void wake_for_edit(WorldState& world, Index body, Id shape) {
  wake_dynamic(world, body);
  wake_figures_on(world, body);
  for_each_wheel_link(world, world.bodies[body], [&](Index other) { wake_dynamic(world, other); });
  for_each_pair_of(world, body, shape, [&](Index pair, Index other) {
    if (world.pairs[pair].touching) wake_dynamic(world, other);
  });
  queue_sensor_update(world, body);
  world.changed.push_back(world.bodies[body].id);
}

/// A pair's cache is laid out by its bodies' centres, sizes and types, so an edit of those takes
/// the pairs away first. Gives the contacts among them, whose ends are not reported.
std::vector<ContactKey> suspend_pairs(WorldState& world, Index body, Id shape) {
  std::vector<ContactKey> contacts;
  for_each_pair_of(world, body, shape, [&](Index slot, Index) {
    before_pair_write(world, slot);
    if (std::exchange(world.pairs[slot].touching, false)) contacts.push_back(world.pairs[slot].key);
    remove_pair(world, slot);
  });
  return contacts;
}

/// The contacts come back without patches, and the next step examines them. Those that cannot are
/// reported as ended.
void resume_pairs(WorldState& world, Index body, std::span<const ContactKey> contacts) {
  for (const ContactKey& key : contacts) {
    const Index a = find_shape(world, world.bodies[world.order.find(key.body_a)], key.shape_a);
    const Index b = find_shape(world, world.bodies[world.order.find(key.body_b)], key.shape_b);
    if (a != no_index && b != no_index && should_collide(world, world.shapes[a], world.shapes[b])) {
      world.pairs[add_pair(world, a, b)].touching = true;
    } else {
      world.pending_events.push_back({EventKind::ContactEnd, key});
    }
  }
  if (!world.bodies[body].enabled) return;
  for_each_shape(world, world.bodies[body], [&](Index shape) { queue_pair_search(world, shape); });
}

/// Every point of the body keeps its velocity.
void refresh_mass(WorldState& world, Index slot) {
  Body& body = world.bodies[slot];
  MassProperties total;
  for_each_shape(world, body, [&](Index shape) { add_mass(total, world.shapes[shape]); });
  set_mass(body, total, world.body_extras[slot].given_mass);
  const Vec3 before = std::exchange(body.centre_offset, rotate(body.rotation, body.local_centre));
  if (before != body.centre_offset) {
    add_velocity(body, convert<double>(cross(body.angular_velocity, body.centre_offset - before)),
                 {});
  }
  measure_body(world, slot);
}

/// A shape's edit moves a dynamic body's centre, and so concerns all its pairs.
template <class Edit>
void edit_shape(WorldState& world, Index body, Id shape, Edit edit) {
  before_body_write(world, body);
  wake_for_edit(world, body, shape);
  const bool dynamic = world.bodies[body].type == BodyType::Dynamic;
  const std::vector<ContactKey> contacts =
      suspend_pairs(world, body, dynamic ? every_shape : shape);
  edit();
  refresh_mass(world, body);
  resume_pairs(world, body, contacts);
}

void stop_and_rest(WorldState& world, Index slot) {
  if (world.bodies[slot].awake) set_awake(world, slot, false);

  world.prune_due = true;
  queue_sensor_update(world, slot);
}

/// The spin that makes `turn` in so many substeps. A substep turns by 2 atan(h w / 2), not by h w.
Position spin_for(Quat turn, double substeps, double inverse_h) {
  const Position axis = convert<double>(turn.w < 0 ? -turn.vector() : turn.vector());
  const double sine = length(axis);
  if (sine == 0) return {};
  const double half_angle = angle_of(sine, double(abs(turn.w))) / substeps;
  // Newton's method for the tangent, from below, where it cannot overshoot.
  double tangent = half_angle;
  for (int i = 0; i < 8; ++i)
    tangent += (half_angle - angle_of(tangent, 1.0)) * (1 + tangent * tangent);
  return (2 * tangent * inverse_h / sine) * axis;
}

}  // namespace

void override_mass(WorldState& world, Index body, const MassOverride& given) {
  world.body_extras.own(body).given_mass = given;
  if (world.bodies[body].type == BodyType::Dynamic) edit_shape(world, body, every_shape, [] {});
}

void change_type(WorldState& world, Index slot, BodyType type) {
  Body& body = world.bodies[slot];
  if (body.type == type) return;
  wake(world, slot);
  wake_linked(world, slot);
  const std::vector<ContactKey> contacts = suspend_pairs(world, slot, every_shape);
  lift_wheels(world, slot);
  body.type = type;
  body.force = body.torque = {};
  body.stop_in = 0;

  refresh_mass(world, slot);
  resume_pairs(world, slot, contacts);
  world.changed.push_back(body.id);
  if (!body.enabled) return;
  if (type == BodyType::Static) {
    stop_and_rest(world, slot);
    update_proxy_trees(world, slot);
    wake_overlapping(world, slot);
  } else {
    start_moving(world, slot);
    world.prune_due = true;
  }
}

void enable_body(WorldState& world, Index slot) {
  Body& body = world.bodies[slot];
  if (body.enabled) return;
  keep_pose(world, slot);
  body.enabled = true;
  for_each_shape(world, body, [&](Index shape) { add_proxy(world, shape); });
  world.changed.push_back(body.id);
  wake_linked(world, slot);
  if (body.type == BodyType::Static) {
    queue_sensor_update(world, slot);
    wake_overlapping(world, slot);
    JointLists::for_each(body, world.joints,
                         [&](Index joint, Index) { activate_joint(world, joint); });
  } else {
    start_moving(world, slot);
  }
}

void disable_body(WorldState& world, Index slot) {
  Body& body = world.bodies[slot];
  if (!body.enabled) return;
  keep_pose(world, slot);
  wake_linked(world, slot);
  PairLists::for_each(body, world.pairs, [&](Index pair, Index) { remove_pair(world, pair); });
  end_overlaps(world, slot, every_shape);
  for_each_shape(world, body, [&](Index shape) { remove_proxy(world, shape); });
  lift_wheels(world, slot);
  body.enabled = false;
  stop_and_rest(world, slot);
  world.changed.push_back(body.id);
}

void put_shape(WorldState& world, Index body, Shape shape) {
  const Id id = shape.id;
  edit_shape(world, body, id, [&] {
    const Index old = find_shape(world, world.bodies[body], id);
    if (old != no_index) {
      if (world.shapes[old].sensor != shape.sensor) end_overlaps(world, body, id);
      detach_shape(world, old);
    }
    attach_shape(world, body, std::move(shape));
  });
  if (!world.bodies[body].awake)
    wake_overlapping(world, body, find_shape(world, world.bodies[body], id));
}

void remove_shape(WorldState& world, Index body, Id shape) {
  edit_shape(world, body, shape, [&] {
    end_overlaps(world, body, shape);
    detach_shape(world, find_shape(world, world.bodies[body], shape));
  });
}

void change_material(WorldState& world, Index body, Id id, const Material& material) {
  for_each_shape(world, world.bodies[body], [&](Index slot) {
    if (id != every_shape && world.shapes[slot].id != id) return;
    before_shape_write(world, slot);
    world.shapes[slot].material = material;
  });
  wake_for_edit(world, body, id);
  for_each_pair_of(world, body, id, [&](Index pair, Index) {
    before_pair_write(world, pair);
    if (world.pairs[pair].touching) refresh_contact(world, pair);
  });
}

void set_kinematic_target(Body& body, Position position, Quat rotation, std::uint32_t ticks,
                          const Settings& settings) {
  const double substeps = settings.substeps;
  const Position spin = spin_for(rotation * conjugate(body.rotation), ticks * substeps,
                                 settings.tick_rate * substeps);
  body.linear_velocity = body.angular_velocity = {};
  add_velocity(body, (settings.tick_rate / ticks) * (position - body.position), spin);
  body.stop_in = ticks + 1;
}

}  // namespace reprise
