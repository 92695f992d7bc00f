#include "world/joint_definitions.hpp"

#include <numbers>

#include "reprise/limits.hpp"
#include "world/checks.hpp"

namespace reprise {
namespace {

/// A little over pi, so that pi rounded to a few decimals is accepted.
constexpr double max_limit_rad = std::numbers::pi + 0.01;

Transform read_frame(std::string_view field, const protocol::Frame* frame) {
  if (frame == nullptr) return {};
  return within(field, [&] {
    return Transform{convert<Real>(read_vector("position", frame->position(), limits::max_size_m)),
                     read_rotation("rotation", frame->rotation())};
  });
}

void read_twist(std::string_view field, const protocol::Range* range, Joint& joint) {
  if (range == nullptr) return;
  joint.limit_twist = true;
  joint.twist_low = Real(check_number(field, range->low(), -max_limit_rad, max_limit_rad));
  joint.twist_high = Real(check_number(field, range->high(), -max_limit_rad, max_limit_rad));
  if (range->low() > range->high()) refuse(field, "has its low end above its high end");
}

void read_joint_kind(const protocol::JointDef& definition, Joint& joint) {
  if (const auto* spherical = definition.kind_as_Spherical()) {
    joint.type = JointType::Spherical;
    read_twist("spherical.twist", spherical->twist(), joint);
    if (const protocol::Swing* swing = spherical->swing()) {
      joint.limit_swing = true;
      joint.swing_about_x =
          Real(check_number("spherical.swing", swing->about_x(), 0, max_limit_rad));
      joint.swing_about_y =
          Real(check_number("spherical.swing", swing->about_y(), 0, max_limit_rad));
    }
  } else if (const auto* revolute = definition.kind_as_Revolute()) {
    joint.type = JointType::Revolute;
    read_twist("revolute.limits", revolute->limits(), joint);
  } else if (definition.kind_as_Weld() != nullptr) {
    joint.type = JointType::Weld;
  } else if (const auto* distance = definition.kind_as_Distance()) {
    joint.type = JointType::Distance;
    joint.length = Real(check_number("distance.length", distance->length(), limits::min_size_m,
                                     limits::max_size_m));
  } else {
    refuse("", "needs one of spherical, revolute, weld or distance");
  }
}

}  // namespace

JointSlot read_joint(const protocol::JointDef& definition) {
  JointSlot slot;
  slot.joint.id = check_id("id", definition.id());
  slot.name = read_name(definition.name());
  slot.body_a = check_id("body_a", definition.body_a());
  slot.body_b = check_id("body_b", definition.body_b());
  if (slot.body_a == slot.body_b) refuse("body_b", "is the same body as body_a");
  slot.joint.frame_a = read_frame("frame_a", definition.frame_a());
  slot.joint.frame_b = read_frame("frame_b", definition.frame_b());
  slot.joint.collide_connected = definition.collide_connected();
  read_joint_kind(definition, slot.joint);
  return slot;
}

}  // namespace reprise
