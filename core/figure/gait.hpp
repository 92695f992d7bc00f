// Walking, a footstep at a time. A step is planned whole as it begins, and the hips follow the
// feet, so a planted foot is always within reach and a walk ends exactly on its goal.
#pragma once

#include "figure/ground.hpp"
#include "figure/key_poses.hpp"

namespace reprise {

/// Where the feet are to end up side by side.
struct WalkTarget {
  Position place{};
  /// Without one, any will do.
  std::optional<Real> heading;
  /// In m/s.
  Real speed = 0;
};

enum class StepOutcome : std::uint8_t { Stepping, Waiting, Arrived };

/// In m/s.
Real preferred_speed(const FigureRig& rig);

/// Starts the next step, unless the figure is there or has no way to go.
StepOutcome plan_step(const Ground& ground, Figure& figure, const WalkTarget& target);
/// Ends the step.
void land(Figure& figure);

/// Between the feet, facing as they do.
WorldFrame frame_between(const std::array<WorldFrame, 2>& feet);
/// The highest that the hips can be above that, with both feet flat.
Real hip_height_over(const FigureRig& rig, const std::array<WorldFrame, 2>& feet);

struct GaitPose {
  WorldFrame frame;
  FigurePose pose;
};
GaitPose pose_of_gait(const Figure& figure, Real clock);

/// In any activity: from 0 for a free foot to 1 for one that is planted, or all but.
Real plant_weight(const Figure& figure, std::size_t side);
bool is_planted(const Figure& figure, std::size_t side);

}  // namespace reprise
