#include "world/joint_definitions.hpp"
#include "world/joints.hpp"
#include "world/plans.hpp"
#include "world/sleep.hpp"

namespace reprise {

Edit plan(const protocol::JointDef& command, Draft& draft) {
  JointSlot joint = read_joint(command);
  draft.add_joint(joint);
  return [joint = std::move(joint)](WorldState& world) {
    for (const Id body : {joint.body_a, joint.body_b}) wake_dynamic(world, world.order.find(body));
    add_joint(world, joint);
  };
}

Edit plan(const protocol::DestroyJoint& command, Draft& draft) {
  draft.remove_joint(command.joint());
  return [id = command.joint()](WorldState& world) {
    const Index slot = world.joint_slots.at(id);
    for (const Index body : world.joints[slot].edge.body) wake_dynamic(world, body);
    remove_joint(world, slot);
  };
}

}  // namespace reprise
