#include "world/operations/joints.hpp"

#include "world/operations/pairs.hpp"
#include "world/operations/proxies.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

bool moves_anything(const WorldState& world, const JointSlot& joint) {
  const auto moves = [&](Index slot) {
    return world.bodies[slot].awake && world.bodies[slot].type == BodyType::Dynamic;
  };
  const auto& [a, b] = joint.edge.body;
  return links_bodies(joint.joint) && (moves(a) || moves(b)) && world.bodies[a].enabled &&
         world.bodies[b].enabled;
}

/// The side to walk from: a dynamic body has the shorter lists.
int dynamic_side(const WorldState& world, const Edge& edge) {
  return world.bodies[edge.body[0]].type == BodyType::Dynamic ? 0 : 1;
}

}  // namespace

void add_joint(WorldState& world, JointSlot joint) {
  derive_locks(joint.joint);
  derive_method(joint.joint, world.revision());
  joint.active = false;
  joint.edge = {.body = {world.order.find(joint.body_a), world.order.find(joint.body_b)}};
  const Index slot = world.joints.add(std::move(joint));
  after_slot_added(world, SlotKind::Joint, slot);
  const JointSlot& added = world.joints[slot];
  world.joint_slots.emplace(added.joint.id, slot);
  JointLists::link(world.bodies, world.joints, slot);
  activate_joint(world, slot);
  if (added.joint.collide_connected) return;
  const int side = dynamic_side(world, added.edge);
  PairLists::for_each(world.bodies[added.edge.body[side]], world.pairs,
                      [&](Index pair, Index other) {
                        if (other == added.edge.body[1 - side]) remove_pair(world, pair);
                      });
}

void change_joint(WorldState& world, Index slot, const JointSlot& edited) {
  before_joint_write(world, slot);
  Joint& joint = world.joints[slot].joint;
  const auto listing = [](const Joint& j) {
    return std::tuple(kind_of(j), links_bodies(j), j.collide_connected);
  };
  if (listing(joint) == listing(edited.joint)) {
    joint = edited.joint;
    return;
  }
  remove_joint(world, slot);
  add_joint(world, edited);
}

void remove_joint(WorldState& world, Index slot) {
  before_joint_write(world, slot);
  JointSlot& joint = world.joints[slot];
  JointLists::unlink(world.bodies, world.joints, slot);
  world.joint_slots.erase(std::exchange(joint.joint.id, 0));
  joint.joint.extras = {};
  // The bodies may collide from now on.
  for_each_shape(world, world.bodies[joint.edge.body[dynamic_side(world, joint.edge)]],
                 [&](Index shape) { queue_pair_search(world, shape); });
  if (joint.active) {
    world.joints_removed = true;
  } else {
    world.joints.remove(slot);
  }
}

void count_from_limits(const WorldState& world, JointSlot& slot) {
  Joint& joint = slot.joint;
  if (!joint.counts_turns || !joint.limit_twist) return;
  const double wrapped = hinge_angle(joint, world.bodies[world.order.find(slot.body_a)].rotation,
                                     world.bodies[world.order.find(slot.body_b)].rotation);
  const auto angle = [&](std::int64_t turns) { return wrapped + whole_turn_rad * double(turns); };
  const auto allowed = [&](std::int64_t turns) {
    return clamp(angle(turns), joint.twist_low, joint.twist_high);
  };
  const auto miss = [&](std::int64_t turns) { return abs(angle(turns) - allowed(turns)); };
  // A hinge that is only just outside its limits stays on that side of them.
  constexpr double near_miss_rad = 0.1;
  if (miss(joint.turns) < near_miss_rad) return;
  const std::int64_t nearest = nearest_turns(allowed(joint.turns) - wrapped);
  const std::int64_t further = nearest + (angle(joint.turns) < joint.twist_low ? 1 : -1);
  joint.turns = miss(further) + near_miss_rad < miss(nearest) ? further : nearest;
}

void recount_hinges(WorldState& world, Index body) {
  JointLists::for_each(world.bodies[body], world.joints, [&](Index slot, Index) {
    const Joint& joint = world.joints[slot].joint;
    if (!joint.counts_turns || !joint.limit_twist ||
        joint.twist_high - joint.twist_low > 2 * half_turn_rad) {
      return;
    }
    before_joint_write(world, slot);
    count_from_limits(world, world.joints[slot]);
  });
}

void activate_joint(WorldState& world, Index slot) {
  JointSlot& joint = world.joints[slot];
  if (joint.active || !moves_anything(world, joint)) return;
  before_joint_write(world, slot);
  joint.active = true;
  world.active_joints.entries.push_back(
      {joint.joint.id, slot, joint.edge.body[0], joint.edge.body[1], kind_of(joint.joint)});
}

void prune_joints(WorldState& world) {
  for (ActiveJoint& entry : world.active_joints.entries) {
    JointSlot& joint = world.joints[entry.slot];
    if (joint.joint.id != 0 && moves_anything(world, joint)) continue;
    before_joint_write(world, entry.slot);
    joint.active = false;
    if (joint.joint.id == 0) world.joints.remove(entry.slot);
    entry.slot = no_index;
    world.active_joints.note_gap();
  }
  world.joints_removed = false;
  sort_active_joints(world);
}

void sort_active_joints(WorldState& world) {
  world.active_joints.sort_in(
      [](const ActiveJoint& a, const ActiveJoint& b) { return a.id < b.id; });
}

}  // namespace reprise
