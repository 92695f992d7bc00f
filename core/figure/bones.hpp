#pragma once

#include <array>
#include <cstddef>

#include "math/quat.hpp"

namespace reprise {

/// A parent comes before its children, and the feet come last.
enum class BoneId : std::uint8_t {
  Pelvis,
  Abdomen,
  Chest,
  Head,
  LeftUpperArm,
  LeftForearm,
  RightUpperArm,
  RightForearm,
  LeftThigh,
  LeftCalf,
  RightThigh,
  RightCalf,
  LeftFoot,
  RightFoot,
};
inline constexpr std::size_t bone_count = 14, bone_count_without_ankles = 12;
/// With the filters between its bones.
inline constexpr std::size_t ragdoll_joint_count = 19;

// Places in a pose. A limb's side is 0 on the left and 1 on the right.
inline constexpr std::size_t pelvis_index = 0, abdomen_index = 1, chest_index = 2, head_index = 3;
constexpr std::size_t upper_arm_index(std::size_t side) { return 4 + 2 * side; }
constexpr std::size_t forearm_index(std::size_t side) { return 5 + 2 * side; }
constexpr std::size_t thigh_index(std::size_t side) { return 8 + 2 * side; }
constexpr std::size_t calf_index(std::size_t side) { return 9 + 2 * side; }
constexpr std::size_t foot_index(std::size_t side) { return 12 + side; }
/// The sign of x on that side.
constexpr Real outward(std::size_t side) { return side == 0 ? 1 : -1; }

/// Of each bone's body. Feet that are fixed to the calves have their places too.
using FigurePose = std::array<Transform, bone_count>;

}  // namespace reprise
