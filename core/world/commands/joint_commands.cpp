#include "world/commands/command_handlers.hpp"
#include "world/commands/joint_definitions.hpp"
#include "world/operations/joints.hpp"
#include "world/operations/waking.hpp"

namespace reprise {
namespace {

/// Before the joint is added, changed or removed.
void wake_for_joint(WorldState& world, const JointSlot& joint) {
  const Index a = world.order.find(joint.body_a), b = world.order.find(joint.body_b);
  bool disturbs = links_bodies(joint.joint);
  if (!disturbs && !joint.joint.collide_connected) {
    // One may be resting on the other. A dynamic body has the shorter list.
    const auto [from, to] =
        world.bodies[a].type == BodyType::Dynamic ? std::pair(a, b) : std::pair(b, a);
    PairLists::for_each(world.bodies[from], world.pairs, [&](Index pair, Index other) {
      disturbs = disturbs || (other == to && world.pairs[pair].touching);
    });
  }
  if (!disturbs) return;
  wake_dynamic(world, a);
  wake_dynamic(world, b);
}

}  // namespace

Edit plan(const protocol::JointDef& command, BatchValidator& validator) {
  JointSlot joint = read_joint(command, validator.revision());
  validator.add_joint(joint);
  return [joint = std::move(joint)](WorldState& world) mutable {
    count_from_limits(world, joint);
    wake_for_joint(world, joint);
    add_joint(world, std::move(joint));
  };
}

Edit plan(const protocol::SetJoint& command, BatchValidator& validator) {
  // A blank joint of the same type is refused alike. The command outlives its batch's edits.
  Joint blank;
  blank.type = validator.joint_type(command.joint());
  edit_joint(command, validator.revision(), blank);
  validator.set_joint_type(command.joint(), blank.type);
  return [&command](WorldState& world) {
    const Index slot = world.joint_slots.at(command.joint());
    JointSlot edited = world.joints[slot];
    edit_joint(command, world.revision(), edited.joint);
    const Joint& old = world.joints[slot].joint;
    if (!old.limit_twist || old.type != edited.joint.type) count_from_limits(world, edited);
    wake_for_joint(world, world.joints[slot]);
    wake_for_joint(world, edited);
    change_joint(world, slot, edited);
  };
}

Edit plan(const protocol::DestroyJoint& command, BatchValidator& validator) {
  validator.remove_joint(command.joint());
  return [id = command.joint()](WorldState& world) {
    const Index slot = world.joint_slots.at(id);
    wake_for_joint(world, world.joints[slot]);
    remove_joint(world, slot);
  };
}

}  // namespace reprise
