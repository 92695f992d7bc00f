// A figure: a ragdoll whose bones are drawn toward a pose, and all that decides the pose.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "dynamics/rigid_body.hpp"
#include "figure/bones.hpp"
#include "reprise/protocol/enums_generated.h"

namespace reprise {

struct FigureRig;
using FigureActivity = protocol::FigureActivity;
using GoalKind = protocol::FigureErrand;
using FigureMode = protocol::FigureMode;
using FigureFailure = protocol::FigureFailure;

/// The filters between a figure and its seat follow the ragdoll's joints, one for each bone above
/// the ankles.
inline constexpr std::size_t figure_joint_count = ragdoll_joint_count + bone_count_without_ankles;

struct WorldFrame {
  Position position{};
  Quat rotation = no_rotation;
};

/// Where a figure means to go.
struct Goal {
  GoalKind kind = GoalKind::None;
  WorldFrame target;
  /// In m/s.
  Real speed = 0;
  /// Of a `sit`: the body, and the point and facing in its frame.
  Id seat = 0;
  WorldFrame seat_frame;
  /// The least distance to the goal so far, and the seconds since that last fell.
  Real nearest = 0, stalled = 0;
  /// 1 or -1 while it goes round an obstacle by the left or the right.
  Real detour = 0;
  /// Lying down comes first, and the rest waits until the figure is up again.
  bool lying_down = false;
  WorldFrame bed;
};

/// The step that a figure is taking.
struct Footstep {
  bool stepping = false;
  /// The foot that moves, or that moved last.
  std::uint8_t swing = 0;
  /// How many steps in a row have been onto the goal.
  std::uint8_t closing = 0;
  /// How long the step takes, and how much higher than usual the foot is carried. That is 0 unless
  /// it passes over an edge.
  Real time = 0, lift = 0;
  WorldFrame landing;
  Id landing_body = 0;
  Real landing_hip_height = 0;
  /// Of the hips, level and relative to the support.
  Vec3 start_velocity{}, end_velocity{};
};

/// All that changes.
struct FigureMotion {
  FigureActivity activity = FigureActivity::Afoot;
  FigureFailure failure = FigureFailure::None;
  /// Every action is keyed as a way of rising. Sitting and lying down run it backward.
  bool descending = false;
  /// While limp: it will get up. Later: it did, and has had no order since.
  bool recovering = false;
  /// Seconds into the step, the action or the fall.
  Real clock = 0;
  /// Counts the ticks between looks at the ground.
  std::uint8_t beat = 0;
  /// Of the centre of mass, a tick ago.
  Vec3 velocity{};

  /// On the ground between the feet, facing as the figure does. The poses are within it.
  WorldFrame frame;
  /// What the bones are drawn toward at this tick.
  FigurePose pose;
  /// The game's pose, or the one that is being blended away while `blend` rises to 1.
  FigurePose given;
  Real blend = 1;
  /// Left, then right: flat on the ground, under the ankle.
  std::array<WorldFrame, 2> feet;
  /// Standing on those, above their middle.
  Real hip_height = 0;
  /// In the frame: the plane that it lies on.
  Transform floor;
  /// In the frame: the hips when seated, and their height when leaning forward to rise.
  Vec3 seated_hips{};
  Real flexed_hip_height = 0;
  /// The body that carries all of the above along, and where it was a tick ago.
  Id support = 0;
  WorldFrame support_frame;
  /// The body that the figure's filter joints are to.
  Id passing = 0;

  Goal goal;
  Footstep footstep;
};
static_assert(std::is_trivially_copyable_v<FigureMotion>);

struct Figure : FigureMotion {
  Id id = 0, first_body = 0, first_joint = 0;
  std::shared_ptr<const FigureRig> rig;
};

FigureMode mode_of(const Figure& figure);

}  // namespace reprise
