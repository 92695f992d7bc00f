// The human skeleton: its bones, and the joints that hang each on its parent.
//
// It stands at rest with its arms down, on the origin, facing +z, with its left at +x. Lengths are
// metres and angles radians.
#pragma once

#include <array>
#include <string_view>

#include "figure/bones.hpp"
#include "reprise/protocol/enums_generated.h"

namespace reprise {

struct BoneJoint {
  std::string_view name;
  Position pivot{};
  /// The z axis of the bone's frame, and of the parent's, which is the middle of the cone. Neither
  /// need be of unit length.
  Position axis{}, cone{};
  /// The cone's half-angles: forward and back, then aside. Zero makes a hinge.
  double swing_x = 0, swing_y = 0;
  /// Of the twist, or of the hinge's angle.
  double low = 0, high = 0;
  /// N m.
  double friction = 0;
};

struct Bone {
  std::string_view name;
  /// The centres of the capsule's caps.
  Position from{}, to{};
  double radius = 0;
  /// The pelvis has neither.
  BoneId parent = BoneId::Pelvis;
  BoneJoint joint;

  Position centre() const { return 0.5 * (from + to); }
};

struct Skeleton {
  /// By BoneId.
  std::array<Bone, bone_count> bones;
  /// Without them, the last two bones mean nothing.
  bool has_feet = true;
};

/// Stretches the skeleton's table, which is of an average body of 1.8 m.
struct Proportions {
  protocol::Physique physique = protocol::Physique::Average;
  double height = 0;
  /// These multiply the length of the limbs. The whole is then scaled to its height.
  double legs = 1, arms = 1;

  /// Of the trunk.
  double scale() const;
  /// Where a point of the table that belongs to a bone comes to be.
  Position place(BoneId bone, Position point) const;
  /// What a bone's radius is multiplied by.
  double thickness(BoneId bone) const;
};

Skeleton make_skeleton(const Proportions& proportions);

/// Bones that no joint links, yet whose capsules would clash within the joints' limits.
inline constexpr std::array<std::array<BoneId, 2>, 6> clashing_bones = {{
    {BoneId::Pelvis, BoneId::Chest},
    {BoneId::Abdomen, BoneId::LeftUpperArm},
    {BoneId::Abdomen, BoneId::RightUpperArm},
    {BoneId::Abdomen, BoneId::LeftThigh},
    {BoneId::Abdomen, BoneId::RightThigh},
    {BoneId::LeftThigh, BoneId::RightThigh},
}};
static_assert(ragdoll_joint_count == bone_count - 1 + clashing_bones.size());

}  // namespace reprise
