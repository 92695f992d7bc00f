#include "figure/key_poses.hpp"

#include "figure/pose_math.hpp"
#include "figure/rig.hpp"

namespace reprise {
namespace {

constexpr Real KeyPose::* key_channels[] = {
    &KeyPose::hips_x, &KeyPose::hips_y, &KeyPose::hips_z,  &KeyPose::pitch,
    &KeyPose::curl,   &KeyPose::nod,    &KeyPose::stretch, &KeyPose::heel,
    &KeyPose::swing,  &KeyPose::reach,  &KeyPose::held,    &KeyPose::flare,
    &KeyPose::hand_x, &KeyPose::hand_y, &KeyPose::hand_z,  &KeyPose::grounded};

/// A share of the legs' length that leaves the knees soft.
constexpr Real standing_reach = Real(0.994);
/// Of an arm that bears weight.
constexpr Real propping_reach = Real(0.95);

/// Builds a clip a key at a time, each from the one before. Angles are degrees.
class KeyWriter {
 public:
  KeyWriter(const FigureRig& rig, Clip& clip) : rig_(rig), clip_(clip) { key = standing_key(rig); }

  KeyPose key;

  void hips(double y, double z) {
    key.hips_y = Real(y);
    key.hips_z = Real(z);
  }
  /// Above the ankles and ahead of them, in the metres of a leg of the usual length.
  void hips_over_feet(double y, double z) {
    hips(rig_.ankle_height + y * rig_.leg_scale, z * rig_.leg_scale);
  }
  void trunk(int pitch, int curl, int nod) {
    key.pitch = Real(pitch) * degree;
    key.curl = Real(curl) * degree;
    key.nod = Real(nod) * degree;
  }
  void hand_on(Vec3 contact, int flare) {
    key.held = 1;
    key.hand_x = contact.x;
    key.hand_y = contact.y;
    key.hand_z = contact.z;
    key.flare = Real(flare) * degree;
  }
  void free_hand(int swing, double reach) {
    key.held = 0;
    key.swing = Real(swing) * degree;
    key.reach = Real(reach);
    key.flare = standing_key(rig_).flare;
  }
  void add(double time) {
    key.time = Real(time);
    clip_.add(key);
  }
  void add_standing(double time) {
    KeyPose last = standing_key(rig_);
    last.hand_x = key.hand_x;
    last.hand_y = key.hand_y;
    last.hand_z = key.hand_z;
    key = last;
    add(time);
  }

  FigurePose pose() const { return pose_of_key(rig_, clip_, key, level_stance(rig_)); }
  Vec3 shoulder() const { return joint_in(rig_, pose(), upper_arm_index(0)); }
  /// The height of the lowest flesh, or 0 if those bones have none.
  Real lowest(BoneSet bones) const {
    return farthest_skin_vertex(rig_, pose(), bones, -y_axis, [](Vec3) { return true; })
        .value_or(Vec3{})
        .y;
  }
  /// Until the flesh touches the floor. The limbs bend as the hips sink, so it takes a few goes.
  void set_down(BoneSet bones) {
    for (int i = 0; i < 3; ++i)
      key.hips_y = clamp(key.hips_y - lowest(bones), 0, Real(0.4) * rig_.leg());
  }
  /// A degree at a time, until the hands reach their contacts.
  void lean_onto_hands(Real way) {
    const Vec3 hand{key.hand_x, key.hand_y, key.hand_z};
    for (int i = 0; i < 30 && length(hand - shoulder()) > propping_reach * rig_.arm(); ++i)
      key.pitch += way * degree;
  }

 private:
  const FigureRig& rig_;
  Clip& clip_;
};

Real other_leg(Real hypotenuse, Real leg) {
  return sqrt(max(hypotenuse * hypotenuse - leg * leg, 0));
}

/// Lying flat, knees up, sitting on the hands, hips forward, a squat, and up.
void plan_face_up(FigureRig& rig) {
  const Real u = rig.leg_scale, s = rig.scale;
  const Real hips_z = Real(-0.4) * u, hand_x = rig.pivots[upper_arm_index(0)].x + Real(0.08) * s;
  Clip& clip = rig.face_up;
  KeyWriter w(rig, clip);
  w.key.grounded = w.key.stretch = 1;
  w.key.heel = -78 * degree;
  w.hips(0.1 * s, hips_z);
  w.trunk(-90, 0, 0);
  w.free_hand(60, 0.9);
  clip.stretched_foot = {rig.half_stance, 0, 0};
  const Vec3 ankle = ankle_of(rig, {{}, w.key.heel});
  clip.stretched_foot.z = hips_z + Real(0.99) * rig.leg() - ankle.z;
  w.hand_on({hand_x, rig.hand_radius, w.shoulder().z + Real(0.972) * rig.arm()}, 48);
  w.set_down(trunk_bones | thigh_bones);
  for (int i = 0; i < 5; ++i) {
    w.key.hand_y = clamp(w.key.hand_y - w.lowest(arm_bones), 0, Real(0.15) * s);
    clip.stretched_foot.y =
        clamp(clip.stretched_foot.y - w.lowest(lower_leg_bones), 0, Real(0.15) * s);
  }
  w.add(0);
  const FigurePose lying = w.pose();
  const auto end_along = [&](Vec3 direction) {
    return farthest_skin_vertex(rig, lying, ~BoneSet{}, direction, [](Vec3) { return true; })
        .value_or(Vec3{})
        .z;
  };
  rig.lying_crown = end_along(-z_axis);
  rig.lying_soles = end_along(z_axis);

  const Vec3 prop{hand_x, rig.hand_radius, hips_z - Real(0.1) * s};
  w.key.stretch = w.key.heel = 0;
  w.trunk(-76, 26, 20);
  w.hand_on(prop, 22);
  w.set_down(trunk_bones);
  w.add(0.8);
  w.trunk(-42, 30, 10);
  w.hand_on(prop, 18);
  w.lean_onto_hands(-1);
  w.set_down(trunk_bones);
  w.add(1.25);
  w.hips_over_feet(0.19, -0.25);
  w.trunk(-42, 32, 10);
  w.lean_onto_hands(-1);
  w.add(1.65);
  w.hips_over_feet(0.3, -0.2);
  w.trunk(10, 44, -25);
  w.free_hand(55, 0.9);
  w.add(2.45);
  w.key.grounded = Real(0.5);
  w.hips_over_feet(0.6, -0.17);
  w.trunk(26, 20, -22);
  w.free_hand(30, 0.93);
  w.add(2.9);
  w.add_standing(3.4);
}

/// Prone on tucked toes, pushing up over the knees to all fours, back onto the feet, and up.
void plan_face_down(FigureRig& rig) {
  const Real s = rig.scale;
  KeyWriter w(rig, rig.face_down);
  w.key.grounded = 1;
  w.key.heel = 85 * degree;
  const Vec3 ankle = ankle_of(rig, {{}, w.key.heel});
  const auto knee_y = Real(rig.skeleton.bones[thigh_index(0)].radius);
  const Real knee_z = ankle.z + other_leg(rig.shin, ankle.y - knee_y);
  const auto kneel = [&](int thigh_angle) {
    const Vec3 thigh = rotate(pitched(Real(thigh_angle) * degree), rig.thigh * y_axis);
    w.hips(knee_y + thigh.y, knee_z + thigh.z);
  };
  kneel(14);
  w.trunk(78, 8, -25);
  const Vec3 shoulder = w.shoulder();
  const Vec3 prop{shoulder.x + Real(0.1) * s, rig.hand_radius, shoulder.z};

  w.free_hand(15, 0.93);
  w.hand_on(prop, 30);
  kneel(84);
  w.trunk(90, -4, -15);
  w.add(0);
  kneel(80);
  w.trunk(82, -14, -25);
  w.add(0.8);
  kneel(50);
  w.trunk(72, 0, -25);
  w.hand_on(prop, 20);
  w.lean_onto_hands(1);
  w.add(1.25);
  kneel(14);
  w.trunk(78, 8, -25);
  w.lean_onto_hands(1);
  w.add(1.65);
  w.key.heel = 58 * degree;
  const Vec3 raised = ankle_of(rig, {{}, w.key.heel});
  w.hips(raised.y + Real(0.31) * rig.leg_scale, raised.z + Real(0.07) * rig.leg_scale);
  w.trunk(50, 30, -30);
  w.free_hand(15, 0.93);
  w.add(2.3);
  w.key.heel = 0;
  w.key.grounded = Real(0.5);
  w.hips_over_feet(0.58, -0.17);
  w.trunk(30, 22, -24);
  w.free_hand(20, 0.93);
  w.add(2.9);
  w.add_standing(3.4);
}

}  // namespace

Stance level_stance(const FigureRig& rig) {
  return {{Transform{rig.half_stance * x_axis}, Transform{-rig.half_stance * x_axis}},
          rig.ankle_height + standing_reach * rig.leg(),
          {}};
}

KeyPose standing_key(const FigureRig& rig) {
  return {.hips_y = level_stance(rig).hip_height,
          .swing = 3 * degree,
          .reach = Real(0.975),
          .flare = 10 * degree};
}

void plan_floor_clips(FigureRig& rig) {
  plan_face_up(rig);
  plan_face_down(rig);
}

Clip seat_clip(const FigureRig& rig, Vec3 seated_hips, Real flexed_hip_height) {
  Clip clip;
  KeyWriter w(rig, clip);
  const Real rise = w.key.hips_y - flexed_hip_height;
  const Vec3 knee{0, rig.ankle_height + rig.shin, 0};
  const Vec3 lap{rig.half_stance + Real(0.03) * rig.scale, Real(0.085) * rig.scale, 0};
  w.free_hand(14, 0.88);
  w.key.hips_x = seated_hips.x;
  w.hips(seated_hips.y, seated_hips.z);
  w.trunk(-4, 8, -2);
  w.hand_on(lerp(seated_hips, knee, Real(0.8)) + lap, 15);
  w.add(0);
  w.hips(flexed_hip_height, seated_hips.z);
  w.trunk(14, 24, -18);
  w.hand_on(lerp(seated_hips, knee, Real(0.95)) + lap, 25);
  w.add(0.55);
  w.key.hips_x = 0;
  w.hips(flexed_hip_height + 0.24 * rise, 0.6 * seated_hips.z);
  w.trunk(30, 24, -26);
  w.free_hand(14, 0.88);
  w.add(1);
  w.hips(flexed_hip_height + 0.74 * rise, 0.3 * seated_hips.z);
  w.trunk(19, 11, -16);
  w.free_hand(10, 0.94);
  w.add(1.45);
  w.add_standing(2);
  return clip;
}

Clip clip_of(const Figure& figure) {
  const FigureRig& rig = *figure.rig;
  if (figure.activity == FigureActivity::Seat)
    return seat_clip(rig, figure.seated_hips, figure.flexed_hip_height);
  return figure.activity == FigureActivity::FaceUp ? rig.face_up : rig.face_down;
}

KeyPose sample_clip(const Clip& clip, Real time, Real standing_hip_height) {
  std::size_t at = 0;
  while (at + 2 < clip.count && time > clip.keys[at + 1].time) ++at;
  const Real span = clip.keys[at + 1].time - clip.keys[at].time;
  const Real fraction = clamp((time - clip.keys[at].time) / span, 0, 1);
  KeyPose key{.time = time};
  for (Real KeyPose::* const channel : key_channels) {
    const auto value = [&](std::size_t i) {
      return i + 1 == clip.count && channel == &KeyPose::hips_y ? standing_hip_height
                                                                : clip.keys[i].*channel;
    };
    const auto slope_after = [&](std::size_t i) {
      return (value(i + 1) - value(i)) / (clip.keys[i + 1].time - clip.keys[i].time);
    };
    // The harmonic mean never overshoots a key (Fritsch and Butland, 1984).
    const auto tangent = [&](std::size_t i) -> Real {
      if (i == 0 || i + 1 == clip.count) return 0;
      const Real before = slope_after(i - 1), after = slope_after(i);
      return before * after > 0 ? span * 2 * before * after / (before + after) : 0;
    };
    key.*channel = cubic(value(at), tangent(at), value(at + 1), tangent(at + 1), fraction);
  }
  return key;
}

FigurePose pose_of_key(const FigureRig& rig, const Clip& clip, const KeyPose& key,
                       const Stance& stance) {
  const Vec3 hips{key.hips_x, key.hips_y, key.hips_z};
  Posture posture{.hips = lerp(hips, to_outer(stance.floor, hips), key.grounded),
                  .bearing = blend(no_rotation, stance.floor.rotation, key.grounded),
                  .pitch = key.pitch,
                  .curl = key.curl,
                  .nod = key.nod};
  // A foot on its way out clears the floor by this much.
  const Real arc = Real(0.08) * rig.scale * key.stretch * (1 - key.stretch);
  for (const std::size_t side : {0U, 1U}) {
    const auto on_floor = [&](Vec3 left) {
      return to_outer(stance.floor, {outward(side) * left.x, left.y, left.z});
    };
    const Transform& planted = stance.feet[side];
    posture.legs[side] = {
        {lerp(planted.position, on_floor(clip.stretched_foot), key.stretch) + arc * y_axis,
         blend(planted.rotation, stance.floor.rotation, key.stretch)},
        key.heel};
    posture.arms[side] = {key.swing, key.reach, key.held,
                          on_floor({key.hand_x, key.hand_y, key.hand_z}), key.flare};
  }
  return solve_posture(rig, posture);
}

}  // namespace reprise
