#include "figure/build.hpp"

namespace reprise {

std::shared_ptr<const FigureBuild> make_build(FigureTraits traits, SharedSkin skin) {
  auto made = std::make_shared<FigureBuild>();
  FigureBuild& build = *made;
  build.skeleton = make_skeleton(traits.proportions);
  build.skin = skin ? std::move(skin) : make_box_man(traits.proportions);
  build.scale = Real(traits.proportions.scale());
  build.leg_scale = build.scale * Real(traits.proportions.legs);
  build.traits = std::move(traits);
  for (std::size_t i = 0; i < bone_count; ++i) {
    build.centres[i] = convert<Real>(build.skeleton.bones[i].centre());
    build.pivots[i] = convert<Real>(build.skeleton.bones[i].joint.pivot);
  }
  const Vec3 hip = build.pivots[thigh_index(0)];
  const Real knee = build.pivots[calf_index(0)].y, elbow = build.pivots[forearm_index(0)].y;
  const Bone &foot = build.skeleton.bones[foot_index(0)],
             &hand = build.skeleton.bones[forearm_index(0)];
  build.pivots[pelvis_index] = {0, hip.y, 0};
  build.half_stance = hip.x;
  build.ankle_height = build.pivots[foot_index(0)].y;
  build.thigh = hip.y - knee;
  build.shin = knee - build.ankle_height;
  build.toe = Real(foot.to.z + foot.radius);
  build.heel = Real(foot.from.z - foot.radius);
  build.upper_arm = build.pivots[upper_arm_index(0)].y - elbow;
  build.forearm = elbow - Real(hand.to.y);
  build.hand_radius = Real(hand.radius);
  plan_floor_clips(build);
  return made;
}

const FigureTraits& traits_of(const Figure& figure) { return figure.build->traits; }

Vec3 skinned(const FigureBuild& build, const FigurePose& pose, const SkinVertex& vertex) {
  Vec3 sum{};
  for (std::size_t i = 0; i < vertex.weights.size() && vertex.weights[i] > 0; ++i) {
    const std::size_t bone = vertex.bones[i];
    sum += vertex.weights[i] * to_outer(pose[bone], vertex.position - build.centres[bone]);
  }
  return sum / vertex.total_weight();
}

}  // namespace reprise
