#include "dynamics/whole_joint.hpp"

#include "dynamics/joint_drives.hpp"
#include "reprise/limits.hpp"

namespace reprise {
namespace {

/// How far one substep may take a coordinate past where it belongs. The joint's softness lets about
/// four times as much build up.
constexpr double allowed_miss_m = 2e-4, allowed_miss_rad = 1e-3;
/// A joint that is far from closed need only come this share of its error near to its aim.
constexpr double allowed_miss_share = 0.02;
/// Nothing in a distance joint stops the spin that its pull gives to a body. So it pulls only so
/// fast that an anchor's path leaves a straight line by this in a substep.
constexpr double most_anchor_curve_m = 2e-3;
/// Corrections for the curve of a substep's path, each of which gains about a factor of ten.
constexpr int max_path_corrections = 5;
/// Halvings of a joint's speed, in search of one whose path can be followed.
constexpr int max_slowdowns = 8;
/// A substep that turns and moves the bodies by less than these goes straight, in effect.
constexpr double straight_turn_rad = 3e-3, straight_shift_m = 5e-3;
/// A larger angular error closes no faster, so that it takes a small turn in each substep.
constexpr double most_closed_error_rad = 1;
/// A linear row's top speed for each rad/s of the angular rows', as in the world's own limits.
constexpr double top_speed_per_spin_m = limits::max_speed_m_per_s / limits::max_spin_rad_per_s;

Position capped(Position v, double most) {
  return length_squared(v) > most * most ? (most / length(v)) * v : v;
}

/// As `advance` in the body kernel does it.
Quaternion<double> after_turn(Quaternion<double> q, Position turn) {
  return normalize(Quaternion<double>{turn.x / 2, turn.y / 2, turn.z / 2, 1} * q);
}

/// Bounds on the speeds of the free rows, numbered from 0. The limits outrank them.
struct Pace {
  RowValues low, high;
};

struct WholeSolution {
  Pace pace;
  JointImpulse impulse;
  JointVelocities velocities;
  /// The greatest speed of a free row, as a spin.
  double fastest;
  /// How far the substep would end from where it should, as a share of what is allowed.
  double miss;
};

/// One pass over one joint.
class WholeSolver {
 public:
  WholeSolver(const Joint& joint, const StepParameters& step, const WholeJointPass& pass,
              WholeJointMemory& memory)
      : joint_(joint),
        step_(step),
        pass_(pass),
        placement_{in_double(pass.a.rotation), in_double(pass.b.rotation),
                   convert<double>(pass.offset) + convert<double>(pass.shift)},
        now_(measure_joint(joint, pass, placement_, middle_of_steering(joint), memory.angle)),
        system_(joint, pass, now_, memory.has_locks),
        unjoined_(now_.after(
            pass,
            {convert<double>(pass.a.linear), convert<double>(pass.a.angular),
             convert<double>(pass.b.linear), convert<double>(pass.b.angular)},
            {-convert<double>(pass.linear_impulse), -convert<double>(pass.angular_impulse)})) {
    if (!pass.relax) note_spring_errors(joint, now_, system_, memory);
    driven_ = driven_rows(joint, now_, system_, memory, step.h);
    for (std::size_t i = 0; i < system_.count; ++i) bound_row(i);
  }

  const JointCoordinates& coordinates() const { return now_; }

  /// The angle about z at the end of a substep with these velocities, roughly.
  double next_angle(const JointVelocities& v) const {
    const Position axis = double(step_.h) * now_.axes[twist_row];
    return now_.values[twist_row] + substep_turn(dot(axis, v.angular_b)) -
           substep_turn(dot(axis, v.angular_a));
  }

  /// `curves` is how much faster each row will change than its speed says. `choose_pace` is given
  /// the speeds that the free rows would have without their drives and limits.
  template <class ChoosePace>
  WholeSolution solve(const RowValues& curves, ChoosePace choose_pace) const {
    const std::size_t locked = system_.locked;
    RowValues values{}, coasting{};
    for (std::size_t i = 0; i < locked; ++i) values[i] = low_[i] - curves[i] - speeds_[i];
    system_.eliminate(values);
    SpeedProblem problem = driven_;
    for (std::size_t i = 0; i < problem.count; ++i)
      coasting[i] = speeds_[locked + i] - values[locked + i];
    const Pace pace = choose_pace(coasting);
    for (std::size_t i = 0; i < problem.count; ++i) {
      const std::size_t row = locked + i;
      problem.low[i] = clamp(pace.low[i], low_[row] - curves[row], high_[row] - curves[row]);
      problem.high[i] = clamp(pace.high[i], low_[row] - curves[row], high_[row] - curves[row]);
      for (std::size_t k = 0; k < problem.count; ++k)
        problem.momentum[k] += system_.free_mass[k][i] * coasting[i];
    }
    const RowValues speeds = solve_speeds(problem);
    double fastest = 0;
    for (std::size_t i = 0; i < problem.count; ++i) {
      values[locked + i] = 0;
      for (std::size_t k = 0; k < problem.count; ++k)
        values[locked + i] += system_.free_mass[i][k] * (speeds[k] - coasting[k]);
      fastest = max(fastest, abs(speeds[i]) / spin_unit(locked + i));
    }
    const JointImpulse impulse = system_.impulse(values, now_);
    return {pace, impulse, now_.after(pass_, unjoined_, impulse), fastest, 0};
  }

  /// Bodies move straight within a substep, but a joint's coordinates curve. So this looks where
  /// the substep would end, and aims again.
  WholeSolution solve_along_path(double top_spin) const {
    RowValues curves{};
    WholeSolution best{};
    for (int round = 0; round < max_path_corrections; ++round) {
      WholeSolution solution =
          solve(curves, [&](const RowValues& coasting) { return pace_within(top_spin, coasting); });
      solution.miss = measure_path(solution.velocities, curves);
      if (round > 0 && !(solution.miss < best.miss)) break;
      best = solution;
      if (best.miss <= 1) break;
    }
    if (joint_.type == JointType::Distance)
      best.miss = max(best.miss, anchor_curve(best.velocities) / most_anchor_curve_m);
    return best;
  }

 private:
  static double middle_of_steering(const Joint& joint) {
    const JointTerm* limit = find_term(joint, Coordinate::AboutY, TermRole::Limit);
    return limit == nullptr ? 0 : (double(limit->goal.x) + limit->goal.y) / 2;
  }

  bool is_angular(std::size_t row) const { return system_.rows[row].coordinate >= first_angle_row; }
  double spin_unit(std::size_t row) const { return is_angular(row) ? 1 : top_speed_per_spin_m; }

  /// The speed at which a soft constraint closes on a place so far ahead, if it is pushed that way
  /// at `speed`.
  double softly(double room, double speed) const {
    const double scale = step_.joint.scale;
    return (1 - scale) * speed + scale * step_.joint.rate * room;
  }

  /// A drive closes on a limit no faster than a soft constraint would. If it took up all the room
  /// in each substep, neighbouring joints would answer each other's corrections and shake.
  Pace pace_within(double top_spin, const RowValues& coasting) const {
    Pace pace{};
    for (std::size_t row = system_.locked, i = 0; row < system_.count; ++row, ++i) {
      // The world's own limit only stops the drives. A lower one is there to slow the joint down.
      double top = top_spin * spin_unit(row);
      if (top_spin == limits::max_spin_rad_per_s) top = max(top, abs(coasting[i]));
      const JointRow& ends = system_.rows[row];
      const double value = now_.values[ends.coordinate];
      pace.low[i] = clamp(min(softly(ends.low - value, speeds_[row]), coasting[i]), -top, top);
      pace.high[i] = clamp(max(softly(ends.high - value, speeds_[row]), coasting[i]), -top, top);
    }
    return pace;
  }

  /// How far the anchors' paths leave straight lines in a substep, together.
  double anchor_curve(const JointVelocities& v) const {
    const double h = step_.h;
    return h * h *
           (length_squared(v.angular_a) * length(now_.arm_a) +
            length_squared(v.angular_b) * length(now_.arm_b)) /
           2;
  }

  /// A limit that is still ahead may be reached in this substep. One that is passed, or locks the
  /// row, is as soft as in the kernels, but only toward what pushes from outside the joint.
  void bound_row(std::size_t i) {
    const JointRow& row = system_.rows[i];
    const double value = now_.values[row.coordinate];
    const double speed = speeds_[i] = now_.speed(row.coordinate, unjoined_);
    const auto closing = [&](double room, double outward) {
      if (is_angular(i)) room = clamp(room, -most_closed_error_rad, most_closed_error_rad);
      return pass_.relax ? 0 : softly(room, outward);
    };
    const auto toward = [&](double room, double outward) {
      return room > 0 ? room * step_.inverse_h : closing(room, max(outward, 0.0));
    };
    if (row.low == row.high) {
      low_[i] = high_[i] = closing(row.low - value, speed);
    } else {
      high_[i] = toward(row.high - value, speed);
      low_[i] = min(-toward(value - row.low, -speed), high_[i]);
    }
  }

  /// Gives the miss of a substep with these velocities, and sets its `curves`.
  double measure_path(const JointVelocities& v, RowValues& curves) const {
    const double h = step_.h;
    const Position turn_a = h * capped(v.angular_a, limits::max_spin_rad_per_s);
    const Position turn_b = h * capped(v.angular_b, limits::max_spin_rad_per_s);
    const Position shift = h * (capped(v.linear_b, limits::max_speed_m_per_s) -
                                capped(v.linear_a, limits::max_speed_m_per_s));
    if (length_squared(turn_a) + length_squared(turn_b) < straight_turn_rad * straight_turn_rad &&
        length_squared(shift) < straight_shift_m * straight_shift_m) {
      return 0;
    }
    const JointPlacement end{after_turn(placement_.rotation_a, turn_a),
                             after_turn(placement_.rotation_b, turn_b), placement_.offset + shift};
    const RowValues ends =
        measure_joint(joint_, pass_, end, now_.values[steering_row], next_angle(v)).values;
    double worst = 0;
    for (std::size_t i = 0; i < system_.count; ++i) {
      const JointRow& row = system_.rows[i];
      const double value = now_.values[row.coordinate];
      const double rate = (ends[row.coordinate] - value) / h;
      curves[i] = rate - now_.speed(row.coordinate, v);
      const double allowed = (is_angular(i) ? allowed_miss_rad : allowed_miss_m) +
                             allowed_miss_share * abs(value - clamp(value, row.low, row.high));
      worst = max(worst, h * abs(rate - clamp(rate, low_[i], high_[i])) / allowed);
    }
    return worst;
  }

  const Joint& joint_;
  const StepParameters& step_;
  const WholeJointPass& pass_;
  JointPlacement placement_;
  JointCoordinates now_;
  JointSystem system_;
  /// The velocities without the joint's impulse, and the rows' speeds at those.
  JointVelocities unjoined_;
  RowValues speeds_{};
  /// The bounds on how fast each row may change.
  RowValues low_{}, high_{};
  SpeedProblem driven_;
};

/// Slows the joint down for as long as that is what it takes to keep it together.
WholeSolution solve_at_followable_speed(const WholeSolver& solver, WholeJointMemory& memory) {
  WholeSolution best = solver.solve_along_path(limits::max_spin_rad_per_s);
  double top_spin = min(best.fastest, limits::max_spin_rad_per_s);
  for (int i = 0; i < max_slowdowns && best.miss > 1; ++i) {
    top_spin /= 2;
    const WholeSolution slower = solver.solve_along_path(top_spin);
    if (slower.miss < max(best.miss / 2, 1.0)) best = slower;
  }
  for (std::size_t i = 0; i < max_joint_rows; ++i) {
    memory.slowest[i] = Real(best.pace.low[i]);
    memory.fastest[i] = Real(best.pace.high[i]);
  }
  return best;
}

WholeSolution relax_at_same_pace(const WholeSolver& solver, const WholeJointMemory& memory) {
  return solver.solve({}, [&](const RowValues&) {
    Pace pace{};
    for (std::size_t i = 0; i < max_joint_rows; ++i) {
      pace.low[i] = memory.slowest[i];
      pace.high[i] = memory.fastest[i];
    }
    return pace;
  });
}

}  // namespace

void begin_whole_joint(const Joint& joint, const RigidBody& a, const RigidBody& b,
                       WholeJointMemory& memory) {
  memory = {};
  memory.has_locks = (a.locks | b.locks) != 0;
  memory.angle = memory.first_angle =
      joint.counts_turns
          ? hinge_angle(joint, a.rotation, b.rotation) + whole_turn_rad * double(joint.turns)
          : (double(joint.twist_low) + joint.twist_high) / 2;
}

void solve_whole_joint(const Joint& joint, const StepParameters& step, WholeJointPass& pass,
                       WholeJointMemory& memory) {
  const WholeSolver solver(joint, step, pass, memory);
  const WholeSolution solution =
      pass.relax ? relax_at_same_pace(solver, memory) : solve_at_followable_speed(solver, memory);
  const JointVelocities& v = solution.velocities;
  if (joint.counts_turns)
    memory.angle = pass.relax ? solver.coordinates().values[twist_row] : solver.next_angle(v);
  if (pass.relax) memory.running = is_running(joint, solver.coordinates(), v);
  pass.a.linear = convert<Real>(v.linear_a);
  pass.a.angular = convert<Real>(v.angular_a);
  pass.b.linear = convert<Real>(v.linear_b);
  pass.b.angular = convert<Real>(v.angular_b);
  pass.linear_impulse = convert<Real>(solution.impulse.linear);
  pass.angular_impulse = convert<Real>(solution.impulse.angular);
}

}  // namespace reprise
