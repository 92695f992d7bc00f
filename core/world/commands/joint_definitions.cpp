#include "world/commands/joint_definitions.hpp"

#include "world/commands/joint_kinds.hpp"
#include "world/operations/checks.hpp"

namespace reprise {
namespace {

void read_frame(std::string_view field, const protocol::Frame* given, Transform& frame) {
  if (given == nullptr) return;
  within(field, [&] {
    if (given->position() != nullptr) {
      frame.position =
          convert<Real>(read_vector("position", given->position(), limits::max_size_m));
    }
    if (given->rotation() != nullptr) frame.rotation = read_rotation("rotation", given->rotation());
  });
}

/// Of a JointDef or a SetJoint.
template <class Table>
void read_frames_and_thresholds(const Table& table, Joint& joint) {
  read_frame("frame_a", table.frame_a(), joint.frame_a);
  read_frame("frame_b", table.frame_b(), joint.frame_b);
  if (const auto force = table.force_threshold()) {
    joint.extras.get().force_threshold =
        Real(check_number("force_threshold", *force, 0, limits::max_load));
  }
  if (const auto torque = table.torque_threshold()) {
    joint.extras.get().torque_threshold =
        Real(check_number("torque_threshold", *torque, 0, limits::max_load));
  }
  if (const auto breakable = table.breakable()) joint.extras.get().breakable = *breakable;
}

void replace_kind(const protocol::SetJoint& command, const Revision& revision, Joint& joint) {
  const Joint old = joint;
  joint.limit_swing = joint.limit_twist = false;
  joint.swing_about_x = joint.swing_about_y = joint.twist_low = joint.twist_high = 0;
  joint.extras.get().terms.clear();
  read_joint_kind(command.kind_type(), command.kind(), ReadMode::Create, revision, joint);
  if (joint.type != old.type) {
    joint.linear_impulse = joint.angular_impulse = {};
    joint.turns = 0;
    return;
  }
  for (JointTerm& term : joint.extras.get().terms) {
    if (const JointTerm* was = find_term(old, term.coordinate, term.role))
      term.impulse = was->impulse;
  }
}

}  // namespace

JointSlot read_joint(const protocol::JointDef& definition, const Revision& revision) {
  JointSlot slot;
  slot.joint.id = check_id("id", definition.id());
  slot.name = read_name(definition.name());
  slot.body_a = check_id("body_a", definition.body_a());
  slot.body_b = check_id("body_b", definition.body_b());
  if (slot.body_a == slot.body_b) refuse("body_b", "is the same body as body_a");
  slot.joint.collide_connected = definition.collide_connected();
  read_frames_and_thresholds(definition, slot.joint);
  read_joint_kind(definition.kind_type(), definition.kind(), ReadMode::Create, revision,
                  slot.joint);
  derive_locks(slot.joint);
  derive_method(slot.joint, revision);
  return slot;
}

void edit_joint(const protocol::SetJoint& command, const Revision& revision, Joint& joint) {
  joint.collide_connected = command.collide_connected().value_or(joint.collide_connected);
  read_frames_and_thresholds(command, joint);
  if (command.replace()) {
    replace_kind(command, revision, joint);
  } else if (command.kind_type() != protocol::JointKind::NONE) {
    read_joint_kind(command.kind_type(), command.kind(), ReadMode::Update, revision, joint);
  }
  const bool was_point_locked = joint.point_locked, was_solved_whole = joint.solved_whole;
  derive_locks(joint);
  derive_method(joint, revision);
  if (!joint.counts_turns) joint.turns = 0;
  // It is kept in other axes now.
  if (joint.point_locked != was_point_locked) joint.linear_impulse = {};
  if (joint.solved_whole == was_solved_whole) return;
  if (!joint.point_locked) joint.linear_impulse = {};
  joint.angular_impulse = {};
  if (JointExtras* extras = joint.extras.find()) {
    for (JointTerm& term : extras->terms) term.impulse = {};
  }
}

}  // namespace reprise
