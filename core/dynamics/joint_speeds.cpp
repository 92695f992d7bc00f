#include "dynamics/joint_speeds.hpp"

namespace reprise {
namespace {

/// Each round settles which drives are saturated and which bounds hold. One or two are usual.
constexpr int max_speed_rounds = 8;
/// The search for a ball drive's share of its weight is all but linear, and seldom takes four.
constexpr int max_share_steps = 12;
/// The error that is accepted in a saturated ball drive's torque, as a share of it.
constexpr double share_tolerance = 1e-5;

/// The exact solution v of `mass * v = momentum + drives(v)`. A drive that saturates puts the
/// answer between those for its two extremes.
double settle_speed(const AxisDrives& drives, double mass, double momentum) {
  const double inertia = mass + drives.damping;
  const auto sprung = [&](double push) {
    if (drives.stiffness == 0) return push / inertia;
    return clamp((push + drives.stiffness * drives.spring_speed) / (inertia + drives.stiffness),
                 (push - drives.most_spring) / inertia, (push + drives.most_spring) / inertia);
  };
  const auto rubbed = [&](double steady) {
    if (drives.friction == 0) return sprung(momentum + steady);
    return clamp(0.0, sprung(momentum + (steady - drives.friction)),
                 sprung(momentum + (steady + drives.friction)));
  };
  if (drives.motor == 0) return rubbed(drives.load);
  return clamp(drives.motor_speed, rubbed(drives.load - drives.motor),
               rubbed(drives.load + drives.motor));
}

/// Settles each row in turn, with the others held. Tells whether any speed changed.
bool settle_each_row(const SpeedProblem& problem, RowValues& speeds) {
  bool changed = false;
  for (std::size_t i = 0; i < problem.count; ++i) {
    double momentum = problem.momentum[i];
    for (std::size_t k = 0; k < problem.count; ++k)
      momentum -= k == i ? 0 : problem.mass[i][k] * speeds[k];
    const double next = clamp(settle_speed(problem.drives[i], problem.mass[i][i], momentum),
                              problem.low[i], problem.high[i]);
    changed = changed || abs(next - speeds[i]) > 1e-9 * (1 + abs(next));
    speeds[i] = next;
  }
  return changed;
}

/// The range of speeds around a given one over which the drives' impulse is linear.
struct LinearPiece {
  double low, high;
  double impulse, slope;
};

/// Where a bound, a friction or a motor holds the speed, the piece has no width.
LinearPiece linear_piece(const SpeedProblem& problem, std::size_t row, double speed) {
  const AxisDrives& drives = problem.drives[row];
  LinearPiece piece{problem.low[row], problem.high[row], drives.load - drives.damping * speed,
                    drives.damping};
  if (speed == piece.low || speed == piece.high) piece.low = piece.high = speed;
  const auto end_at = [&](double corner) {
    if (corner <= speed) piece.low = max(piece.low, corner);
    if (corner >= speed) piece.high = min(piece.high, corner);
  };
  const auto rub = [&](double most, double wanted) {
    if (most == 0) return;
    piece.impulse += speed < wanted ? most : -most;
    end_at(wanted);
  };
  rub(drives.friction, 0);
  rub(drives.motor, drives.motor_speed);
  if (drives.stiffness == 0) return piece;
  const double pull = drives.stiffness * (drives.spring_speed - speed);
  piece.impulse += clamp(pull, -drives.most_spring, drives.most_spring);
  if (abs(pull) < drives.most_spring) piece.slope += drives.stiffness;
  end_at(drives.spring_speed - drives.most_spring / drives.stiffness);
  end_at(drives.spring_speed + drives.most_spring / drives.stiffness);
  return piece;
}

/// Newton's step for the rows that nothing holds, as far as the first end of a piece. Tells whether
/// it went all the way.
bool step_loose_rows(const SpeedProblem& problem, RowValues& speeds) {
  std::array<std::size_t, max_joint_rows> rows{};
  std::array<LinearPiece, max_joint_rows> pieces{};
  std::size_t count = 0;
  for (std::size_t i = 0; i < problem.count; ++i) {
    pieces[count] = linear_piece(problem, i, speeds[i]);
    if (pieces[count].low < pieces[count].high) rows[count++] = i;
  }
  RowMatrix matrix{};
  RowValues lacking{};
  for (std::size_t i = 0; i < count; ++i) {
    const RowValues& mass = problem.mass[rows[i]];
    lacking[i] = problem.momentum[rows[i]] + pieces[i].impulse;
    for (std::size_t k = 0; k < problem.count; ++k) lacking[i] -= mass[k] * speeds[k];
    for (std::size_t k = 0; k < count; ++k) matrix[i][k] = mass[rows[k]];
    matrix[i][i] += pieces[i].slope;
  }
  const RowValues step = solve_rows(matrix, lacking, count);
  const auto end_of = [&](std::size_t i) { return step[i] < 0 ? pieces[i].low : pieces[i].high; };
  double share = 1;
  std::size_t stopped = count;
  for (std::size_t i = 0; i < count; ++i) {
    const double room = end_of(i) - speeds[rows[i]];
    if (abs(room) >= share * abs(step[i])) continue;
    share = room / step[i];
    stopped = i;
  }
  for (std::size_t i = 0; i < count; ++i)
    speeds[rows[i]] = i == stopped ? end_of(i) : speeds[rows[i]] + share * step[i];
  return stopped == count;
}

/// Without the ball drives. Rows alone converge slowly where the mass couples them strongly, so
/// Newton's steps do the moving, and the rows decide what is held (an active-set method).
RowValues solve_axes(const SpeedProblem& problem) {
  RowValues speeds{};
  for (int round = 0; round < max_speed_rounds; ++round) {
    const bool changed = settle_each_row(problem, speeds);
    if (problem.count == 1 || (round > 0 && !changed)) break;
    for (std::size_t i = 0; i < problem.count; ++i) {
      if (step_loose_rows(problem, speeds)) break;
    }
  }
  return speeds;
}

/// With the ball drives from `first` on. One that saturates acts with a share of its weight. The
/// inverse of its whole pull is nearly linear in that share, so secants find it quickly (More and
/// Sorensen, "Computing a Trust Region Step", 1983).
// NOLINTNEXTLINE(misc-no-recursion): as deep as there are ball drives.
RowValues solve_with_ball_drives(const SpeedProblem& problem, std::size_t first) {
  if (first >= min(problem.ball_drives.size(), problem.ball_drive_count))
    return solve_axes(problem);
  const BallDrive& drive = problem.ball_drives[first];
  RowValues speeds{};
  double share = 1, low = 0, high = 1, last_share = 0, last_excess = 0;
  for (int step = 0; step < max_share_steps; ++step) {
    SpeedProblem pulled = problem;
    pulled.add_pull(share * drive.weight, drive.goal);
    speeds = solve_with_ball_drives(pulled, first + 1);
    const Position lag = drive.goal - Position{speeds[0], speeds[1], speeds[2]};
    const double pull = length(problem.ball_axes * (drive.weight * lag));
    if (step == 0 && pull <= drive.most) break;
    const double affordable = drive.most / max(pull, share_tolerance * drive.most);
    const double excess = share - affordable;
    if (abs(excess) < share_tolerance * share) break;
    // The share that could be afforded at these speeds lies between this one and the answer.
    (excess > 0 ? high : low) = min(affordable, 1.0);
    double next = 0;
    if (step > 0) {
      next = excess == last_excess
                 ? low
                 : (last_share * excess - share * last_excess) / (excess - last_excess);
      if (!(next >= low && next <= high)) next = sqrt(low * high);
    }
    last_share = share;
    last_excess = excess;
    share = next;
  }
  return speeds;
}

}  // namespace

RowValues solve_rows(RowMatrix matrix, RowValues values, std::size_t count) {
  RowValues inverses{};
  for (std::size_t p = 0; p < count; ++p) {
    inverses[p] = matrix[p][p] > 0 ? 1 / matrix[p][p] : 0;
    for (std::size_t i = p + 1; i < count; ++i) {
      const double ratio = matrix[p][i] * inverses[p];
      for (std::size_t k = i; k < count; ++k) matrix[i][k] -= ratio * matrix[p][k];
      values[i] -= ratio * values[p];
    }
  }
  for (std::size_t p = count; p-- > 0;) {
    for (std::size_t k = p + 1; k < count; ++k) values[p] -= matrix[p][k] * values[k];
    values[p] *= inverses[p];
  }
  return values;
}

void SpeedProblem::add_pull(const Symmetric3<double>& weight, Position goal) {
  const Position rows[] = {{weight.xx, weight.xy, weight.xz},
                           {weight.xy, weight.yy, weight.yz},
                           {weight.xz, weight.yz, weight.zz}};
  for (std::size_t i = 0; i < 3; ++i) {
    momentum[i] += dot(rows[i], goal);
    for (std::size_t k = 0; k < 3; ++k) mass[i][k] += rows[i][int(k)];
  }
}

RowValues solve_speeds(const SpeedProblem& problem) { return solve_with_ball_drives(problem, 0); }

}  // namespace reprise
