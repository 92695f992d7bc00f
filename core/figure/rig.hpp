// What never changes about a figure: its definition, and what is measured from that.
#pragma once

#include <bitset>
#include <optional>

#include "figure/key_poses.hpp"
#include "figure/skin.hpp"
#include "figure/traits.hpp"
#include "geometry/work_meter.hpp"

namespace reprise {

/// Lengths are metres, and places are those at rest.
struct FigureRig {
  FigureTraits traits;
  Skeleton skeleton;
  SharedSkin skin;
  /// Each bone's origin, and the joint that it hangs on. The pelvis's is between the hips.
  std::array<Vec3, bone_count> centres{}, pivots{};
  /// Beside a figure of 1.8 m: of the trunk, and of the legs.
  Real scale = 0, leg_scale = 0;
  Real thigh = 0, shin = 0, ankle_height = 0, half_stance = 0;
  /// The z of the two ends of the sole.
  Real toe = 0, heel = 0;
  /// The forearm ends in the middle of the hand.
  Real upper_arm = 0, forearm = 0, hand_radius = 0;
  Clip face_up, face_down;
  /// The z of the crown and of the soles, when it lies on its back.
  Real lying_crown = 0, lying_soles = 0;

  std::size_t bones() const { return traits.ankles ? bone_count : bone_count_without_ankles; }
  Real leg() const { return thigh + shin; }
  Real arm() const { return upper_arm + forearm; }
  /// The highest step that it walks up or down.
  Real step_height() const { return Real(0.3) * leg(); }
};

/// Without a skin it is the box man.
std::shared_ptr<const FigureRig> make_rig(FigureTraits traits, SharedSkin skin);

/// Where a vertex is drawn.
Vec3 skinned(const FigureRig& rig, const FigurePose& pose, const SkinVertex& vertex);

using BoneSet = std::bitset<bone_count>;
inline constexpr BoneSet trunk_bones = 0x000F, arm_bones = 0x00F0, thigh_bones = 0x0500,
                         lower_leg_bones = 0x3A00, seat_bones = 0x0501;

/// The costs of passing over a vertex of the skin, and of working out where one is drawn.
inline constexpr std::uint64_t skipped_vertex_cost_ns = 1, skinned_vertex_cost_ns = 20;

/// The drawn vertex that is farthest along a direction, the first among equals, of those that
/// follow one of the bones more than any other and that `counts`.
template <class Counts>
std::optional<Vec3> farthest_skin_vertex(const FigureRig& rig, const FigurePose& pose,
                                         BoneSet bones, Vec3 direction, Counts counts,
                                         WorkMeter meter = {}) {
  meter.spend(skipped_vertex_cost_ns * rig.skin->vertices.size());
  std::optional<Vec3> farthest;
  for (const SkinVertex& vertex : rig.skin->vertices) {
    if (!bones[vertex.bones[0]]) continue;
    meter.spend(skinned_vertex_cost_ns);
    const Vec3 point = skinned(rig, pose, vertex);
    if (counts(point) && (!farthest || dot(point - *farthest, direction) > 0)) farthest = point;
  }
  return farthest;
}

}  // namespace reprise
