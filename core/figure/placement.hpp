// Fits a figure to a seat, or to the ground that it is to lie on.
#pragma once

#include "figure/ground.hpp"

namespace reprise {

struct SeatFit {
  /// Unless this is none, the rest means nothing.
  FigureFailure failure = FigureFailure::None;
  Id body = 0;
  /// Where to stand, so that the shins come out upright.
  WorldFrame spot;
  /// In the spot's frame. See FigureMotion.
  Vec3 hips{};
  Real flexed_hip_height = 0;
};

/// The hips go over `seat`, or as much nearer to its front edge as the legs need.
SeatFit fit_seat(const Ground& ground, const FigureRig& rig, Position seat, Real heading);

struct FloorFit {
  /// 0 if there is no ground under the hips.
  Id body = 0;
  /// In the spot's frame.
  Transform floor;
  /// The ground is even and clear along the whole of a figure on its back.
  bool fits = false;
};

/// For a figure that stands at `spot`, and lies with its hips at `hips_z` from there.
FloorFit fit_floor(const Ground& ground, const FigureRig& rig, const WorldFrame& spot, Real hips_z);

/// Where to stand in order to lie with the middle of the body at a point. None without ground.
std::optional<WorldFrame> bedroll_spot(const Ground& ground, const FigureRig& rig, Position middle,
                                       Real heading);

}  // namespace reprise
