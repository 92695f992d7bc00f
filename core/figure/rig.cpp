#include "figure/rig.hpp"

namespace reprise {

std::shared_ptr<const FigureRig> make_rig(FigureTraits traits, SharedSkin skin) {
  auto made = std::make_shared<FigureRig>();
  FigureRig& rig = *made;
  rig.skeleton = make_skeleton(traits.proportions);
  rig.skin = skin ? std::move(skin) : make_box_man(traits.proportions);
  rig.scale = Real(traits.proportions.scale());
  rig.leg_scale = rig.scale * Real(traits.proportions.legs);
  rig.traits = std::move(traits);
  for (std::size_t i = 0; i < bone_count; ++i) {
    rig.centres[i] = convert<Real>(rig.skeleton.bones[i].centre());
    rig.pivots[i] = convert<Real>(rig.skeleton.bones[i].joint.pivot);
  }
  const Vec3 hip = rig.pivots[thigh_index(0)];
  const Real knee = rig.pivots[calf_index(0)].y, elbow = rig.pivots[forearm_index(0)].y;
  const Bone &foot = rig.skeleton.bones[foot_index(0)],
             &hand = rig.skeleton.bones[forearm_index(0)];
  rig.pivots[pelvis_index] = {0, hip.y, 0};
  rig.half_stance = hip.x;
  rig.ankle_height = rig.pivots[foot_index(0)].y;
  rig.thigh = hip.y - knee;
  rig.shin = knee - rig.ankle_height;
  rig.toe = Real(foot.to.z + foot.radius);
  rig.heel = Real(foot.from.z - foot.radius);
  rig.upper_arm = rig.pivots[upper_arm_index(0)].y - elbow;
  rig.forearm = elbow - Real(hand.to.y);
  rig.hand_radius = Real(hand.radius);
  plan_floor_clips(rig);
  return made;
}

const FigureTraits& traits_of(const Figure& figure) { return figure.rig->traits; }

Vec3 skinned(const FigureRig& rig, const FigurePose& pose, const SkinVertex& vertex) {
  Vec3 sum{};
  for (std::size_t i = 0; i < vertex.weights.size() && vertex.weights[i] > 0; ++i) {
    const std::size_t bone = vertex.bones[i];
    sum += vertex.weights[i] * to_outer(pose[bone], vertex.position - rig.centres[bone]);
  }
  return sum / vertex.total_weight();
}

}  // namespace reprise
