#include "ragdoll.hpp"

#include <array>
#include <memory>
#include <numbers>
#include <utility>

namespace tumble {
namespace {

using namespace reprise::protocol;

/// An upright capsule, and the joint that hangs it on its parent. Lengths are in metres from
/// between the feet, angles in radians.
struct Bone {
  const char* name;
  double x, y, radius, half_height;
  std::size_t parent;
  double joint_y;
  /// Zero makes a hinge about x. Otherwise a ball joint with this cone around the bone.
  double swing;
  /// Of the hinge, or of the ball joint's twist.
  double low, high;
};

constexpr std::array<Bone, bones_per_ragdoll> bones = {{
    {"pelvis", 0, 1.00, 0.13, 0.03, 0, 0, 0, 0, 0},
    {"chest", 0, 1.35, 0.15, 0.08, 0, 1.14, 0.5, -0.5, 0.5},
    {"head", 0, 1.72, 0.11, 0.02, 1, 1.58, 0.6, -1.0, 1.0},
    {"left_arm", 0.23, 1.35, 0.05, 0.10, 1, 1.50, 1.5, -0.8, 0.8},
    {"right_arm", -0.23, 1.35, 0.05, 0.10, 1, 1.50, 1.5, -0.8, 0.8},
    {"left_forearm", 0.23, 1.04, 0.045, 0.11, 3, 1.20, 0, -2.4, 0},
    {"right_forearm", -0.23, 1.04, 0.045, 0.11, 4, 1.20, 0, -2.4, 0},
    {"left_thigh", 0.10, 0.68, 0.075, 0.14, 0, 0.90, 1.1, -0.4, 0.4},
    {"right_thigh", -0.10, 0.68, 0.075, 0.14, 0, 0.90, 1.1, -0.4, 0.4},
    {"left_shin", 0.10, 0.23, 0.06, 0.17, 7, 0.46, 0, 0, 2.4},
    {"right_shin", -0.10, 0.23, 0.06, 0.17, 8, 0.46, 0, 0, 2.4},
}};

BodyDefT bone_body(const Bone& bone, std::uint64_t id, const Vec3& place) {
  CapsuleT capsule;
  capsule.radius = bone.radius;
  capsule.half_height = bone.half_height;
  BodyDefT body;
  body.id = id;
  body.name = bone.name;
  body.position = std::make_unique<Vec3>(place.x() + bone.x, place.y() + bone.y, place.z());
  body.shapes.emplace_back(std::make_unique<ShapeDefT>())->kind.Set(capsule);
  return body;
}

/// The joint of `bone` as seen from `holder`. A joint's axis is its frame's z, so a quarter turn
/// lays that across the bone for a hinge and along it for a cone.
std::unique_ptr<FrameT> joint_frame(const Bone& bone, const Bone& holder) {
  constexpr double s = std::numbers::sqrt2 / 2;
  auto frame = std::make_unique<FrameT>();
  frame->position = std::make_unique<Vec3>(bone.x - holder.x, bone.joint_y - holder.y, 0);
  frame->rotation = std::make_unique<Quat>(bone.swing == 0 ? Quat(0, s, 0, s) : Quat(s, 0, 0, s));
  return frame;
}

JointDefT bone_joint(std::size_t index, std::uint64_t first_id) {
  const Bone& bone = bones[index];
  JointDefT joint;
  joint.id = first_id + index;
  joint.body_a = first_id + bone.parent;
  joint.body_b = first_id + index;
  joint.frame_a = joint_frame(bone, bones[bone.parent]);
  joint.frame_b = joint_frame(bone, bone);
  if (bone.swing == 0) {
    RevoluteT hinge;
    hinge.limits = std::make_unique<Range>(bone.low, bone.high);
    joint.kind.Set(std::move(hinge));
  } else {
    SphericalT ball;
    ball.swing = std::make_unique<Swing>(bone.swing, 0.75 * bone.swing);
    ball.twist = std::make_unique<Range>(bone.low, bone.high);
    joint.kind.Set(std::move(ball));
  }
  return joint;
}

}  // namespace

void add_ragdoll(StepT& step, std::uint64_t first_id, const Vec3& place) {
  for (std::size_t i = 0; i < bones.size(); ++i) {
    reprise::add_command(step, bone_body(bones[i], first_id + i, place));
    if (i > 0) reprise::add_command(step, bone_joint(i, first_id));
  }
}

}  // namespace tumble
