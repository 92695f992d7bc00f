#include "world/snapshots/validation.hpp"

#include "world/commands/definitions.hpp"
#include "world/commands/joint_kinds.hpp"
#include "world/operations/joints.hpp"
#include "world/operations/pairs.hpp"
#include "world/operations/proxies.hpp"
#include "world/operations/revision_checks.hpp"
#include "world/snapshots/character_records.hpp"
#include "world/snapshots/figure_records.hpp"
#include "world/snapshots/past_pose_records.hpp"
#include "world/snapshots/state_walk.hpp"
#include "world/snapshots/vehicle_records.hpp"

namespace reprise {
namespace {

struct RangeChecker : FieldWriter<RangeChecker> {
  static void see(std::string_view name, const auto& field, Bounds range) {
    check_value(name, field, range);
  }
  static void finish(Section, const auto&...) {}
};

bool is_past_half_turn(const Joint& joint) {
  return joint.twist_low < bounds::angle.low || joint.twist_high > bounds::angle.high;
}

/// How a joint's own values are at odds with each other, if they are.
std::string_view joint_fault(const Joint& joint) {
  const bool twists =
      joint.type == JointType::Spherical || joint.type == JointType::Revolute || is_gimbal(joint);
  if ((joint.limit_swing && joint.type != JointType::Spherical) || (joint.limit_twist && !twists) ||
      (!joint.limit_twist && (joint.twist_low != 0 || joint.twist_high != 0))) {
    return "has limits that do not suit its type";
  }
  if (joint.twist_low > joint.twist_high) return "has its limits the wrong way round";
  if (!has_hinge(joint) && is_past_half_turn(joint)) return "has limits that do not suit its type";
  if (joint.turns != 0 && !joint.counts_turns) return "has turns, but does not count them";
  TermBits last = 0;
  for (const JointTerm& term : joint.extras.get().terms) {
    if (term.bit() <= std::exchange(last, term.bit())) return "has terms out of order or repeated";
    if ((term.bit() & possible_terms(joint.type)) == 0)
      return "has a term that does not suit its type";
    if (term.role == TermRole::Limit && term.goal.x > term.goal.y) {
      return "has its limits the wrong way round";
    }
  }
  return {};
}

void check_invariant(bool holds, std::string_view kind, Id id, std::string_view otherwise) {
  if (holds) return;
  refuse("", std::string(kind) + " " + std::to_string(id) + " " + std::string(otherwise),
         ErrorCode::Damaged);
}

bool is_zero(const Sym3& m) {
  return Vec3{m.xx, m.yy, m.zz} == Vec3{} && Vec3{m.xy, m.xz, m.yz} == Vec3{};
}

/// An awake body and a sleeping dynamic one must not push on each other.
bool sleep_agrees(const WorldState& world, const Edge& edge) {
  const Body &a = world.bodies[edge.body[0]], &b = world.bodies[edge.body[1]];
  return a.awake == b.awake || (a.awake ? b : a).type != BodyType::Dynamic;
}

void validate_body(const WorldState& world, Index slot) {
  const Body& body = world.bodies[slot];
  const auto expect = [&](bool holds, std::string_view otherwise) {
    check_invariant(holds, "body", body.id, otherwise);
  };
  const bool dynamic = body.type == BodyType::Dynamic;
  const bool unloaded = body.force == Vec3{} && body.torque == Vec3{};
  expect(world.order.find(body.id) == slot, "is not found by its id");
  expect(dynamic == (body.inverse_mass > 0), "has a mass that does not suit its type");
  expect(dynamic || is_zero(body.inverse_inertia), "cannot turn but has an inertia");
  expect(dynamic || unloaded, "is not dynamic but has a force");
  expect((body.min_substeps == 0 || world.revision().body_substeps) &&
             (body.needed_substeps == 0 || world.revision().adaptive_substeps),
         "has substeps of its own, which its revision lacks");
  if (body.awake) {
    expect(body.type != BodyType::Static && body.enabled, "is static or disabled, but awake");
    expect(body.awake_place < world.awake.size() && world.awake[body.awake_place] == slot,
           "is not listed as awake");
  } else {
    expect(body.type == BodyType::Static || !body.enabled ||
               (world.settings.sleep && body.allow_sleep),
           "sleeps although it may not");
    expect(body.linear_velocity == Vec3{} && body.angular_velocity == Vec3{} && unloaded,
           "is not awake but moves");
    expect(body.still_ticks == 0, "is not awake but counts toward sleep");
  }
  expect(body.centre_offset == rotate(body.rotation, body.local_centre), "has a stale centre");
  for_each_shape(world, body, [&](Index shape_slot) {
    const Shape& shape = world.shapes[shape_slot];
    const Aabb bounds = shape_bounds(shape, body.position, body.rotation);
    validate_shape(world, shape);
    expect(shape.body == slot, "has another body's shape");
    expect(bounds.low == shape.bounds.low && bounds.high == shape.bounds.high, "has stale bounds");
    check_shape_fits(shape, body.type);
    expect(!body.enabled || contains(world.broad_phase.box(shape_slot), bounds),
           "has left its box in the broad phase");
  });
}

void validate_pairs(const WorldState& world) {
  std::size_t live = 0, active = 0;
  for (Index slot = 0; slot < world.pairs.slot_count(); ++slot) {
    const Pair& pair = world.pairs[slot];
    active += pair.active ? 1 : 0;
    if (pair.removed) continue;
    ++live;
    const auto expect = [&](bool holds, std::string_view otherwise) {
      check_invariant(holds, "a pair of body", pair.key.body_a, otherwise);
    };
    const bool awake =
        world.bodies[pair.edge.body[0]].awake || world.bodies[pair.edge.body[1]].awake;
    expect(world.pair_set.contains(pair.shape[0], pair.shape[1]), "is not in the set of pairs");
    expect(should_collide(world, world.shapes[pair.shape[0]], world.shapes[pair.shape[1]]),
           "is filtered out");
    expect(pair.active == awake, "is not active exactly while awake");
    expect(!pair.touching || sleep_agrees(world, pair.edge), "links a sleeper to an awake body");
    for (int i = 0; i < pair.patch_count; ++i) {
      expect(abs(length(patches_of(world, slot)[i].normal) - 1) < Real(0.01),
             "has a normal that is not unit");
    }
  }
  check_invariant(live == world.pair_set.size() && active == world.active_pairs.entries.size(),
                  "tick", world.tick, "has miscounted its pairs");
}

void validate_joints(const WorldState& world) {
  for (const JointSlot& slot : world.joints.slots()) {
    const Joint& joint = slot.joint;
    if (joint.id == 0) continue;
    const auto expect = [&](bool holds, std::string_view otherwise) {
      check_invariant(holds, "joint", joint.id, otherwise);
    };
    const Body &a = world.bodies[slot.edge.body[0]], &b = world.bodies[slot.edge.body[1]];
    expect(a.id == slot.body_a && b.id == slot.body_b, "has lost a body");
    const std::string_view fault = joint_fault(joint);
    expect(fault.empty(), fault);
    const bool enabled = a.enabled && b.enabled && links_bodies(joint);
    expect(!enabled || sleep_agrees(world, slot.edge), "links a sleeper to an awake body");
    expect(slot.active == (enabled && ((a.awake && a.type == BodyType::Dynamic) ||
                                       (b.awake && b.type == BodyType::Dynamic))),
           "is not active exactly while awake");
  }
}

}  // namespace

void require_joint_features(const Joint& joint, const Revision& revision) {
  if (joint.turns != 0) require_feature("turns", revision, &Revision::hinge_turns);
  if (is_past_half_turn(joint)) {
    require_feature(joint.twist_low < bounds::angle.low ? "twist_low" : "twist_high", revision,
                    &Revision::hinge_turns);
  }
  for (const JointTerm& term : joint.extras.get().terms) {
    if (term.is_damping_or_load()) require_feature("terms.role", revision, &Revision::joint_loads);
  }
}

void validate_values(const WorldState& world) {
  RangeChecker checker;
  walk_state(world, checker);
}

void validate_shape(const WorldState& world, const Shape& shape) {
  const Collider& collider = shape.collider;
  const Vec3 half = collider.half_extents;
  const auto least = Real(limits::min_size_m);
  const GeometryEntry* entry = world.geometry.find(shape.geometry);
  bool valid = false;
  switch (collider.kind) {
    case ColliderKind::Sphere:
      valid = shape.geometry == 0 && collider.radius >= least && half == Vec3{};
      break;
    case ColliderKind::Capsule:
      valid = shape.geometry == 0 && collider.radius >= least && half.x == 0 && half.z == 0;
      break;
    case ColliderKind::Box:
      valid =
          shape.geometry == 0 && collider.radius == 0 && min(min(half.x, half.y), half.z) >= least;
      break;
    case ColliderKind::Cylinder:
      require_collider(world.revision(), collider);
      valid = shape.geometry == 0 && has_cylinder_sizes(collider, least);
      break;
    case ColliderKind::Hull:
    case ColliderKind::Mesh:
    case ColliderKind::Compound:
      valid = entry != nullptr && entry->geometry->collider().kind == collider.kind &&
              collider.radius == 0 && half == Vec3{};
      break;
  }
  check_invariant(valid, "shape", shape.id, "has sizes or geometry that do not suit its type");
  check_invariant(shape.geometry != 0 || shape.scale == no_scale, "shape", shape.id,
                  "has a scale but no geometry");
  check_one_way(shape, world.revision());
}

void validate_links(const WorldState& world) {
  std::size_t bodies = 0, awake = 0;
  world.order.for_each([&](Index slot) {
    validate_body(world, slot);
    ++bodies;
    awake += world.bodies[slot].awake ? 1 : 0;
  });
  check_invariant(bodies == world.bodies.size() && awake == world.awake.size(), "tick", world.tick,
                  "has miscounted its bodies");
  validate_characters(world);
  validate_figures(world);
  validate_vehicles(world);
  validate_pose_histories(world);
  validate_pairs(world);
  validate_joints(world);
}

}  // namespace reprise
