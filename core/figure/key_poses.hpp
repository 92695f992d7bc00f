// The key poses of the actions, planned on what touches the ground or the seat.
//
// Each action is keyed as a way of rising, in the frame in which the figure ends up standing. Left
// and right are alike but for where the feet are planted.
#pragma once

#include "figure/figure.hpp"
#include "figure/posture.hpp"

namespace reprise {

/// See Posture. Whatever two keys agree on stays exactly so between them, and a planted foot or
/// hand is solved to its contact on every tick.
struct KeyPose {
  /// In seconds.
  Real time = 0;
  Real hips_x = 0, hips_y = 0, hips_z = 0;
  Real pitch = 0, curl = 0, nod = 0;
  /// From 0 with the feet planted to 1 with them laid out on the floor.
  Real stretch = 0;
  Real heel = 0;
  Real swing = 0, reach = 0, held = 0, flare = 0;
  /// Of the left hand's contact.
  Real hand_x = 0, hand_y = 0, hand_z = 0;
  /// From 0 where the trunk is placed by the frame to 1 where it is by the floor, which may slope.
  Real grounded = 0;
};

struct Clip {
  std::array<KeyPose, 7> keys;
  std::size_t count = 0;
  /// Of the left sole when it is laid out.
  Vec3 stretched_foot{};

  void add(const KeyPose& key) { keys[count++] = key; }
  Real duration() const { return keys[count - 1].time; }
};

/// What a clip is played on.
struct Stance {
  std::array<Transform, 2> feet;
  /// When standing.
  Real hip_height = 0;
  Transform floor;
};

/// With the feet together on level ground.
Stance level_stance(const FigureRig& rig);
KeyPose standing_key(const FigureRig& rig);

/// Fills in the build's two ways of getting up, and how far it reaches when it lies.
void plan_floor_clips(FigureRig& rig);

/// Sit-to-stand in the phases of Schenkman et al. (1990): flexion, momentum transfer and extension.
Clip seat_clip(const FigureRig& rig, Vec3 seated_hips, Real flexed_hip_height);
/// In that clip, the figure is off the seat from this time on.
inline constexpr Real seat_off_s = Real(0.9);

/// Of a figure that is in an action.
Clip clip_of(const Figure& figure);

KeyPose sample_clip(const Clip& clip, Real time, Real standing_hip_height);
FigurePose pose_of_key(const FigureRig& rig, const Clip& clip, const KeyPose& key,
                       const Stance& stance);

}  // namespace reprise
