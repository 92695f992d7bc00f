// The step's stage that counts the whole turns of hinges.

#include "reprise/limits.hpp"
#include "world/stages/stages.hpp"
#include "world/stages/swept_paths.hpp"

namespace reprise {
namespace {

/// Whether a hinge's angle is within 1.1 rad of zero. It cannot have wrapped on its way there in a
/// tick in which it turned by less than 2 rad.
bool is_near_zero(const Joint& joint, Quat rotation_a, Quat rotation_b) {
  const Quat q =
      conjugate(rotation_a * joint.frame_a.rotation) * (rotation_b * joint.frame_b.rotation);
  return joint.type == JointType::Revolute && abs(q.z) < Real(0.6) * abs(q.w);
}

}  // namespace

void count_hinge_turns(WorldState& world) {
  if (!world.revision().hinge_turns) return;
  for (const ActiveJoint& entry : world.active_joints.entries) {
    if (entry.kind == ConstraintKind::PointJoint) continue;
    Joint& joint = world.joints[entry.slot].joint;
    if (!joint.counts_turns) continue;
    const double turned = std::exchange(joint.turned, Real(0));
    const Quat end_a = motion_of(world, entry.body_a).rotation;
    const Quat end_b = motion_of(world, entry.body_b).rotation;
    if (turned == 0 && is_near_zero(joint, end_a, end_b)) continue;
    const double start = hinge_angle(joint, world.bodies[entry.body_a].rotation,
                                     world.bodies[entry.body_b].rotation);
    constexpr auto most = std::int64_t(limits::max_hinge_turns);
    joint.turns =
        clamp(joint.turns + nearest_turns(start + turned - hinge_angle(joint, end_a, end_b)), -most,
              most);
  }
}

}  // namespace reprise
