// From where the trunk is and what the limbs touch, to a pose of every bone. All is in the figure's
// own frame, and angles are radians.
#pragma once

#include "figure/bones.hpp"

namespace reprise {

struct FigureRig;

struct LegPosture {
  /// Flat, under the ankle.
  Transform sole;
  /// A positive angle raises the heel about the toes, and a negative one the toes about the heel.
  Real heel = 0;
};

struct ArmPosture {
  /// A free hand is forward of straight down by `swing`, at this share of the arm's length.
  Real swing = 0, reach = 0;
  /// From 0 for a free hand to 1 for a hand on `contact`.
  Real held = 0;
  Vec3 contact{};
  /// Turns the elbow outward.
  Real flare = 0;
};

struct Posture {
  /// Between the two hip joints.
  Vec3 hips{};
  /// The pelvis leans forward by `pitch` from this.
  Quat bearing = no_rotation;
  Real pitch = 0;
  /// Of the spine, forward and to the left; and of the neck, forward.
  Real curl = 0, twist = 0, nod = 0;
  std::array<LegPosture, 2> legs;
  std::array<ArmPosture, 2> arms;
};

/// Solves each limb to its end by two-bone IK. Where a joint would pass its limit, a heel rises or
/// the spine bends in place of the hips.
FigurePose solve_posture(const FigureRig& rig, const Posture& posture);

/// Where a joint is, by the bone that hangs on it.
Vec3 joint_in(const FigureRig& rig, const FigurePose& pose, std::size_t bone);
Vec3 ankle_of(const FigureRig& rig, const LegPosture& leg);

/// Blends in each parent's own frame, so that the joints stay closed. A body that rolls over is
/// lifted clear of the floor on the way.
FigurePose blend_poses(const FigureRig& rig, const FigurePose& from, const FigurePose& to,
                       Real fraction, const Transform& floor);

/// For a figure without ankles.
void fix_feet_to_calves(const FigureRig& rig, FigurePose& pose);

}  // namespace reprise
