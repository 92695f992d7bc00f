// Finds the speeds of a joint's free coordinates at which their drives and their inertia balance.
//
// Every drive pushes less as its coordinate goes faster, so this is the minimum of a convex
// function over a box. It is solved for speeds and not for impulses, so a bound holds exactly
// however hard a drive pushes.
#pragma once

#include <array>

#include "math/matrix.hpp"

namespace reprise {

inline constexpr std::size_t max_joint_rows = 6;
using RowValues = std::array<double, max_joint_rows>;
using RowMatrix = std::array<RowValues, max_joint_rows>;

/// The solution x of `matrix * x = values`, for the first `count` rows of a positive definite
/// matrix.
RowValues solve_rows(RowMatrix matrix, RowValues values, std::size_t count);

/// The drives of one coordinate over one substep. At a speed v their impulse is
///
///   load - damping v + clamp(stiffness (spring_speed - v), -most_spring, most_spring)
///        - friction sign(v) - motor sign(v - motor_speed).
struct AxisDrives {
  double load = 0, damping = 0;
  double stiffness = 0, spring_speed = 0, most_spring = 0;
  double friction = 0;
  double motor = 0, motor_speed = 0;
};

/// A friction, spring or motor on a ball joint's three rows at once. Its impulse on the rows is
/// `weight * (goal - speeds)`, shortened to `most`.
struct BallDrive {
  Symmetric3<double> weight;
  Position goal;
  double most;
};

/// The speeds v satisfy `mass * v = momentum + drives(v)`, except where a bound holds them.
struct SpeedProblem {
  std::size_t count = 0;
  RowMatrix mass{};
  RowValues momentum{}, low{}, high{};
  std::array<AxisDrives, max_joint_rows> drives{};

  std::size_t ball_drive_count = 0;
  std::array<BallDrive, 3> ball_drives{};
  /// The axes of a ball joint's rows, which need not be at right angles.
  Matrix3<double> ball_axes{};

  /// Adds the impulse `weight * (goal - speeds)` to the first three rows.
  void add_pull(const Symmetric3<double>& weight, Position goal);
};

RowValues solve_speeds(const SpeedProblem& problem);

}  // namespace reprise
