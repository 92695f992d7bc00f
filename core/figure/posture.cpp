#include "figure/posture.hpp"

#include "figure/pose_math.hpp"
#include "figure/rig.hpp"

namespace reprise {
namespace {

// A few degrees inside the skeleton's limits, which narrow as a joint turns aside.
constexpr Real most_hip_flexion = 116 * degree, most_curl = 64 * degree;
constexpr Real most_toes_up = 27 * degree, most_toes_down = 45 * degree;
/// The waist's share of the spine's bend and of its twist, as their ranges have it.
constexpr Real waist_curl_fraction = Real(0.56), waist_twist_fraction = Real(0.38);
/// Shares of a limb's length. A straight limb would turn without bound for a small change of reach,
/// and the folded one is just inside the hinge's limit.
constexpr Real longest_leg = Real(0.9975), longest_arm = Real(0.99), shortest_limb = Real(0.34);
/// The knee points more as the foot does than as the pelvis, since the ankle turns less than the
/// hip.
constexpr Real knee_follows_foot = Real(0.92);
/// A free hand hangs this far out, as a share of the arm, which clears the hips.
constexpr Real hand_spread = Real(0.06);

struct Limb {
  Quat upper, lower;
};

/// Of a limb that hangs along -y and hinges about the x axis of `bearing`, as nearly as its reach
/// allows. A knee's `bend` is 1 and an elbow's -1.
Limb solve_two_bone_ik(Vec3 reach, Real upper, Real lower, Real longest, Quat bearing, Real roll,
                       Real bend) {
  const Vec3 local = unrotate(bearing, reach);
  const Quat along =
      bearing * rotation_by_ratio(x_axis, -local.z, -local.y) *
      rotation_by_ratio(z_axis, local.x, sqrt(local.y * local.y + local.z * local.z));
  const Quat base = roll == 0 ? along : along * yawed(roll);
  const Real span =
      (upper + lower) * clamp(length(reach) / (upper + lower), shortest_limb, longest);
  const Real near = (upper * upper + span * span - lower * lower) / (2 * span);
  const Real out = bend * sqrt(max(upper * upper - near * near, 0));
  return {base * rotation_by_ratio(x_axis, -out, near),
          base * rotation_by_ratio(x_axis, out, span - near)};
}

Transform hung_at(const FigureRig& rig, std::size_t bone, Vec3 pivot, Quat rotation) {
  return {pivot + rotate(rotation, rig.centres[bone] - rig.pivots[bone]), rotation};
}

void hang(const FigureRig& rig, FigurePose& pose, std::size_t bone, Quat rotation) {
  const auto parent = std::size_t(rig.skeleton.bones[bone].parent);
  pose[bone] =
      hung_at(rig, bone, to_outer(pose[parent], rig.pivots[bone] - rig.centres[parent]), rotation);
}

/// A place on the foot, given as if that were flat.
Vec3 on_foot(const FigureRig& rig, const LegPosture& leg, Vec3 point) {
  if (leg.heel == 0) return to_outer(leg.sole, point);
  const Vec3 edge{0, 0, leg.heel > 0 ? rig.toe : rig.heel};
  return to_outer(leg.sole, edge + rotate(pitched(leg.heel), point - edge));
}

/// Of `to` about the x axis of `from`.
Real pitch_between(Quat from, Quat to) {
  const Vec3 ahead = rotate(conjugate(from) * to, z_axis);
  return angle_of(-ahead.y, ahead.z);
}

/// Its x axis is the knee's hinge. A leg that leans aside rolls over the foot and does not turn on
/// it, since a bent ankle has little room to turn.
Quat knee_bearing(const FigureRig& rig, Vec3 hip, Vec3 across, const LegPosture& leg) {
  const Quat foot = leg.sole.rotation * pitched(leg.heel);
  const Vec3 reach = unrotate(foot, ankle_of(rig, leg) - hip) / rig.leg();
  // The constant fades the lean out where the leg lies along the foot.
  const Real lean = -reach.x * reach.y / (reach.y * reach.y + Real(0.05));
  return shortest_arc(x_axis, lerp(across, rotate(foot, Vec3{1, lean, 0}), knee_follows_foot));
}

struct Leg {
  Limb limb;
  Quat foot;
};

Leg solve_leg(const FigureRig& rig, Vec3 hip, Quat bearing, LegPosture leg) {
  for (int tries = 0;; ++tries) {
    const Limb limb = solve_two_bone_ik(ankle_of(rig, leg) - hip, rig.thigh, rig.shin, longest_leg,
                                        bearing, 0, 1);
    const Quat foot = leg.sole.rotation * pitched(leg.heel);
    const Real angle = pitch_between(limb.lower, foot);
    const Real lacking = clamp(angle, -most_toes_up, most_toes_down) - angle;
    if (lacking == 0) return {limb, foot};
    // Raising the heel tips the shin further, so it takes a few goes.
    if (tries == 4) return {limb, foot * pitched(lacking)};
    leg.heel += lacking;
  }
}

/// The calf and the foot are one bone, which stands on its toes or on its heel.
Leg solve_stiff_leg(const FigureRig& rig, Vec3 hip, Quat bearing, const LegPosture& leg) {
  const auto standing_on = [&](Real z) {
    const Real drop = rig.shin + rig.ankle_height;
    Limb limb = solve_two_bone_ik(on_foot(rig, leg, {0, 0, z}) - hip, rig.thigh,
                                  sqrt(drop * drop + z * z), longest_leg, bearing, 0, 1);
    limb.lower = limb.lower * rotation_by_ratio(x_axis, z, drop);
    return limb;
  };
  const Limb on_toes = standing_on(rig.toe), on_heel = standing_on(rig.heel);
  const Quat foot = leg.sole.rotation * pitched(leg.heel);
  Limb limb = pitch_between(foot, on_toes.lower) > 0 ? on_toes : on_heel;
  const Real knee = wrap_angle(pitch_between(limb.upper, limb.lower) - pi / 2) + pi / 2;
  limb.lower = limb.upper * pitched(clamp(knee, 2 * degree, 140 * degree));
  return {limb, limb.lower};
}

void solve_arm(const FigureRig& rig, const ArmPosture& arm, std::size_t side, FigurePose& pose) {
  const Transform& chest = pose[chest_index];
  const Vec3 shoulder =
      to_outer(chest, rig.pivots[upper_arm_index(side)] - rig.centres[chest_index]);
  const Vec3 free = (arm.reach * rig.arm()) *
                    rotate(pitched(-arm.swing), Vec3{outward(side) * hand_spread, -1, 0});
  const Limb limb =
      solve_two_bone_ik(lerp(free, arm.contact - shoulder, arm.held), rig.upper_arm, rig.forearm,
                        longest_arm, chest.rotation, -outward(side) * arm.flare, -1);
  hang(rig, pose, upper_arm_index(side), limb.upper);
  hang(rig, pose, forearm_index(side), limb.lower);
}

Vec3 hand_in(const FigureRig& rig, const FigurePose& pose, std::size_t side) {
  const std::size_t bone = forearm_index(side);
  return joint_in(rig, pose, bone) + rotate(pose[bone].rotation, -rig.forearm * y_axis);
}

/// Swings the whole arm, so that the hand moves toward an offset.
void raise_hand(const FigureRig& rig, std::size_t side, Vec3 offset, FigurePose& pose) {
  const Vec3 reach = hand_in(rig, pose, side) - joint_in(rig, pose, upper_arm_index(side));
  const Quat turn = shortest_arc(reach / max(length(reach), rig.hand_radius), reach + offset);
  for (const std::size_t bone : {upper_arm_index(side), forearm_index(side)})
    hang(rig, pose, bone, turn * pose[bone].rotation);
}

/// Blends a bone's rotation in its parent by way of the middle of its joint's range. The shorter
/// way may lead through what the joint forbids, and may change sides as the two rotations move.
Quat blend_in_joint(const BoneJoint& joint, Quat from, Quat to, Real fraction) {
  const Vec3 axis = normalize(convert<Real>(joint.axis));
  const Quat middle = shortest_arc(axis, convert<Real>(joint.cone)) *
                      rotation_about(axis, Real(joint.low + joint.high) / 2);
  const Real a = dot(from, middle) < 0 ? fraction - 1 : 1 - fraction;
  const Real b = dot(to, middle) < 0 ? -fraction : fraction;
  const Quat sum{a * from.x + b * to.x, a * from.y + b * to.y, a * from.z + b * to.z,
                 a * from.w + b * to.w};
  return dot(sum, sum) < Real(1e-6) ? to : normalize(sum);
}

}  // namespace

Vec3 ankle_of(const FigureRig& rig, const LegPosture& leg) {
  return on_foot(rig, leg, {0, rig.ankle_height, 0});
}

Vec3 joint_in(const FigureRig& rig, const FigurePose& pose, std::size_t bone) {
  return to_outer(pose[bone], rig.pivots[bone] - rig.centres[bone]);
}

FigurePose solve_posture(const FigureRig& rig, const Posture& posture) {
  FigurePose pose;
  const Vec3 across = rotate(posture.bearing, x_axis);
  Real pitch = posture.pitch;
  for (const std::size_t side : {0U, 1U}) {
    const LegPosture& wanted = posture.legs[side];
    const Vec3 hip = posture.hips + (outward(side) * rig.half_stance) * across;
    const Quat bearing = knee_bearing(rig, hip, across, wanted);
    const Leg leg = rig.traits.ankles ? solve_leg(rig, hip, bearing, wanted)
                                      : solve_stiff_leg(rig, hip, bearing, wanted);
    pose[thigh_index(side)] = hung_at(rig, thigh_index(side), hip, leg.limb.upper);
    hang(rig, pose, calf_index(side), leg.limb.lower);
    hang(rig, pose, foot_index(side), leg.foot);
    pitch = min(pitch, most_hip_flexion + pitch_between(posture.bearing, leg.limb.upper));
  }
  const Real curl = min(posture.curl + (posture.pitch - pitch), most_curl);
  const auto bent = [&](std::size_t parent, Real curl_fraction, Real twist_fraction) {
    return pose[parent].rotation * pitched(curl_fraction * curl) *
           yawed(twist_fraction * posture.twist);
  };
  pose[pelvis_index] = hung_at(rig, pelvis_index, posture.hips, posture.bearing * pitched(pitch));
  hang(rig, pose, abdomen_index, bent(pelvis_index, waist_curl_fraction, waist_twist_fraction));
  hang(rig, pose, chest_index,
       bent(abdomen_index, 1 - waist_curl_fraction, 1 - waist_twist_fraction));
  hang(rig, pose, head_index,
       pose[chest_index].rotation * yawed(-posture.twist) * pitched(posture.nod));
  for (const std::size_t side : {0U, 1U}) solve_arm(rig, posture.arms[side], side, pose);
  return pose;
}

FigurePose blend_poses(const FigureRig& rig, const FigurePose& from, const FigurePose& to,
                       Real fraction, const Transform& floor) {
  FigurePose pose;
  pose[0] = {lerp(from[0].position, to[0].position, fraction),
             blend(from[0].rotation, to[0].rotation, fraction)};
  for (std::size_t i = 1; i < bone_count; ++i) {
    const auto parent = std::size_t(rig.skeleton.bones[i].parent);
    const auto local = [&](const FigurePose& of) {
      return conjugate(of[parent].rotation) * of[i].rotation;
    };
    hang(rig, pose, i,
         pose[parent].rotation *
             blend_in_joint(rig.skeleton.bones[i].joint, local(from), local(to), fraction));
  }
  const auto lowest = [&](const FigurePose& of) {
    Real height = 0;
    for (std::size_t i = 0; i < bone_count; ++i) {
      const Bone& bone = rig.skeleton.bones[i];
      for (const Position end : {bone.from, bone.to}) {
        const Vec3 point = to_outer(of[i], convert<Real>(end) - rig.centres[i]);
        if (!arm_bones[i]) height = min(height, to_inner(floor, point).y - Real(bone.radius));
      }
    }
    return height;
  };
  const Real lift = max(lerp(lowest(from), lowest(to), fraction) - lowest(pose), 0);
  for (Transform& bone : pose) bone.position += rotate(floor.rotation, lift * y_axis);
  for (const std::size_t side : {0U, 1U}) {
    const auto hand_height = [&](const FigurePose& of) {
      return min(to_inner(floor, hand_in(rig, of, side)).y, rig.hand_radius);
    };
    const Real sunk = lerp(hand_height(from), hand_height(to), fraction) - hand_height(pose);
    if (sunk > 0) raise_hand(rig, side, rotate(floor.rotation, sunk * y_axis), pose);
  }
  return pose;
}

void fix_feet_to_calves(const FigureRig& rig, FigurePose& pose) {
  for (const std::size_t side : {0U, 1U})
    hang(rig, pose, foot_index(side), pose[calf_index(side)].rotation);
}

}  // namespace reprise
