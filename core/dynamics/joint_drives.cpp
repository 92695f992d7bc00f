#include "dynamics/joint_drives.hpp"

#include <algorithm>

#include "dynamics/joint_angles.hpp"

namespace reprise {
namespace {

/// A ball joint's friction or motor reaches its full torque at this slip, which rounding hides.
constexpr double ball_slip_rad_per_s = 1e-6;
/// In m/s or rad/s. It is above what rounding leaves of the speed of a joint that is stalled.
constexpr double least_running_speed = 2e-4;

/// An implicit spring's impulse is `mass * stiffness * (-rate * error - speed)`.
struct ImplicitSpring {
  double stiffness, rate;
};

ImplicitSpring implicit_spring(const JointTerm& term, double h) {
  const double omega = whole_turn_rad * term.frequency;
  const double drag = 2 * term.damping_ratio + h * omega;
  return {h * omega * drag, omega / drag};
}

AxisDrives axis_drives(const Joint& joint, std::size_t coordinate, double mobility,
                       const WholeJointMemory& memory, double h) {
  AxisDrives drives;
  for (const JointTerm& term : joint.extras.get().terms) {
    if (term.coordinate != Coordinate(coordinate)) continue;
    if (term.role == TermRole::Load) drives.load = h * term.goal.x;
    if (term.role == TermRole::Damping) drives.damping = h * term.strength;
    if (term.role == TermRole::Friction) drives.friction = h * term.strength;
    if (term.role == TermRole::Motor) {
      drives.motor = h * term.strength;
      drives.motor_speed = term.goal.x;
    }
    if (term.role == TermRole::Spring && term.is_on() && mobility > 0) {
      const ImplicitSpring spring = implicit_spring(term, h);
      drives.stiffness = spring.stiffness / mobility;
      drives.spring_speed = -spring.rate * memory.spring_errors[coordinate];
      drives.most_spring = h * term.strength;
    }
  }
  return drives;
}

void add_ball_drives(const Joint& joint, const JointCoordinates& coordinates,
                     const WholeJointMemory& memory, double h, SpeedProblem& problem) {
  const Matrix3<double> axes{coordinates.axes[3], coordinates.axes[4], coordinates.axes[5]};
  // The spin is `spins * speeds`.
  const double volume = dot(axes.x, cross(axes.y, axes.z));
  const Matrix3<double> spins{cross(axes.y, axes.z) / volume, cross(axes.z, axes.x) / volume,
                              cross(axes.x, axes.y) / volume};
  const Symmetric3<double> even = project(spins, Symmetric3<double>{1, 1, 1, 0, 0, 0});
  const RowMatrix& m = problem.mass;
  const Symmetric3<double> mass{m[0][0], m[1][1], m[2][2], m[0][1], m[0][2], m[1][2]};
  problem.ball_axes = axes;
  for (const JointTerm& term : joint.extras.get().terms) {
    const Position goal = rotate(coordinates.frame, convert<double>(term.goal));
    const double strength = h * term.strength;
    if (term.role == TermRole::Load) {
      for (std::size_t i = 0; i < 3; ++i) problem.drives[i].load = h * project(spins, goal)[int(i)];
    } else if (term.role == TermRole::Damping) {
      problem.add_pull(strength * even, {});
    } else if (term.is_on() && term.role == TermRole::Spring) {
      const ImplicitSpring spring = implicit_spring(term, h);
      const Real* error = &memory.spring_errors[first_angle_row];
      problem.ball_drives[problem.ball_drive_count++] = {
          spring.stiffness * mass,
          -spring.rate * project(axes, Position{error[0], error[1], error[2]}), strength};
    } else if (term.is_on()) {
      problem.ball_drives[problem.ball_drive_count++] = {
          (strength / ball_slip_rad_per_s) * even,
          term.role == TermRole::Motor ? project(axes, goal) : Position{}, strength};
    }
  }
}

}  // namespace

void note_spring_errors(const Joint& joint, const JointCoordinates& coordinates,
                        const JointSystem& system, WholeJointMemory& memory) {
  for (std::size_t i = system.locked; i < system.count; ++i) {
    const JointRow& row = system.rows[i];
    const JointTerm* spring = find_term(joint, Coordinate(row.coordinate), TermRole::Spring);
    if (spring == nullptr) continue;
    double error = coordinates.values[row.coordinate] - spring->goal.x;
    const bool shorter_way = row.coordinate >= first_angle_row && row.high == no_joint_limit &&
                             abs(spring->goal.x) <= Real(half_turn_rad);
    if (shorter_way) error -= whole_turn_rad * double(nearest_turns(error));
    memory.spring_errors[row.coordinate] = Real(error);
  }
  if (const JointTerm* spring = find_term(joint, Coordinate::Rotation, TermRole::Spring)) {
    const Quaternion<double> goal = in_double(spring->goal_rotation);
    const Position error =
        rotate(coordinates.frame * goal, rotation_vector(conjugate(goal) * coordinates.q));
    for (std::size_t i = 0; i < 3; ++i)
      memory.spring_errors[first_angle_row + i] = Real(error[int(i)]);
  }
}

SpeedProblem driven_rows(const Joint& joint, const JointCoordinates& coordinates,
                         const JointSystem& system, const WholeJointMemory& memory, double h) {
  SpeedProblem problem;
  problem.count = system.count - system.locked;
  problem.mass = system.free_mass;
  for (std::size_t i = 0; i < problem.count; ++i) {
    const std::size_t row = system.locked + i;
    problem.drives[i] =
        axis_drives(joint, system.rows[row].coordinate, system.spring_mobility[row], memory, h);
  }
  if (joint.type == JointType::Spherical && problem.count == 3)
    add_ball_drives(joint, coordinates, memory, h, problem);
  return problem;
}

bool is_running(const Joint& joint, const JointCoordinates& coordinates,
                const JointVelocities& velocities) {
  return std::ranges::any_of(joint.extras.get().terms, [&](const JointTerm& term) {
    const bool motor = term.role == TermRole::Motor && term.is_on();
    if (!motor && term.role != TermRole::Load) return false;
    const Position goal = convert<double>(term.goal);
    const Position moving =
        term.coordinate == Coordinate::Rotation
            ? unrotate(coordinates.frame, velocities.angular_b - velocities.angular_a)
            : Position{coordinates.speed(std::size_t(term.coordinate), velocities), 0, 0};
    const double least = motor ? min(least_running_speed, length(goal) / 2) : least_running_speed;
    return dot(moving, goal) > least * length(goal);
  });
}

}  // namespace reprise
