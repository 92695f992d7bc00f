#include "dynamics/joint_system.hpp"

#include "dynamics/joint_angles.hpp"

namespace reprise {
namespace {

/// The limits of an angle that counts no turns stay this far from where it wraps.
constexpr double wrap_margin_rad = 0.005;
/// A row's mobility counts as none below this share of what it would be without the other rows.
constexpr double least_row_share = 1e-13;
/// The same where a body has locks. Along a locked axis only the rounding of floats is left to
/// move.
constexpr double least_row_share_with_locks = 1e-5;

double unwrapped(double angle, double near) {
  return angle + whole_turn_rad * double(nearest_turns(near - angle));
}

void measure_joint_angles(const Joint& joint, JointCoordinates& c) {
  const Matrix3<double> m = to_matrix(c.q);
  GimbalAngles<double> angles{};
  if (is_gimbal(joint)) {
    angles = gimbal_angles(m, 0.0, 0.0);
  } else if (joint.type != JointType::Spherical) {
    angles = {misalignment_about_x(c.q), misalignment_about_y(c.q), twist_angle(c.q, m.z, 0.0)};
  } else {
    angles.z = joint.limit_twist ? twist_angle(c.q, m.z, 0.0) : JointAngle<double>{0, m.z};
    angles.x = joint.limit_swing
                   ? swing_excess(m.z, 1 / double(max(joint.swing_about_x, least_swing_rad)),
                                  1 / double(max(joint.swing_about_y, least_swing_rad)))
                   : JointAngle<double>{0, perpendicular(normalize(angles.z.axis))};
    angles.y.axis = normalize(cross(angles.z.axis, angles.x.axis));
  }
  std::size_t row = first_angle_row;
  for (const JointAngle<double>& angle : {angles.x, angles.y, angles.z}) {
    c.values[row] = angle.value;
    c.axes[row++] = rotate(c.frame, angle.axis);
  }
}

JointRow limits_of_row(const Joint& joint, std::size_t coordinate) {
  JointRow row{coordinate, -no_joint_limit, no_joint_limit};
  if (coordinate < first_angle_row ? joint.point_locked
                                   : (coordinate < twist_row && joint.swing_locked)) {
    row.low = row.high = 0;
  } else if (coordinate == first_angle_row && joint.limit_swing) {
    row.high = 0;
  } else if (coordinate == twist_row && (joint.limit_twist || joint.twist_locked)) {
    row = {coordinate, joint.twist_low, joint.twist_high};
  } else if (const JointTerm* limit = find_term(joint, Coordinate(coordinate), TermRole::Limit)) {
    row = {coordinate, limit->goal.x, limit->goal.y};
  }
  const bool wraps = coordinate == steering_row || (coordinate == twist_row && !joint.counts_turns);
  const double excess = (row.high - row.low - whole_turn_rad) / 2 + wrap_margin_rad;
  if (wraps && excess > 0 && row.high < no_joint_limit)
    row = {coordinate, row.low + excess, row.high - excess};
  return row;
}

double trace_of(const Sym3& m) { return double(m.xx) + m.yy + m.zz; }

}  // namespace

Quaternion<double> in_double(Quat q) { return {q.x, q.y, q.z, q.w}; }

double JointCoordinates::speed(std::size_t coordinate, const JointVelocities& v) const {
  if (coordinate >= first_angle_row) return dot(axes[coordinate], v.angular_b - v.angular_a);
  return dot(axes[coordinate],
             (v.linear_b + cross(v.angular_b, arm_b)) - (v.linear_a + cross(v.angular_a, arm_a)));
}

JointVelocities JointCoordinates::after(const WholeJointPass& pass, JointVelocities v,
                                        JointImpulse impulse) const {
  v.linear_a -= multiply(convert<double>(pass.a.mobility), impulse.linear);
  v.angular_a -=
      convert<double>(pass.a.inverse_inertia) * (cross(arm_a, impulse.linear) + impulse.angular);
  v.linear_b += multiply(convert<double>(pass.b.mobility), impulse.linear);
  v.angular_b +=
      convert<double>(pass.b.inverse_inertia) * (cross(arm_b, impulse.linear) + impulse.angular);
  return v;
}

JointCoordinates measure_joint(const Joint& joint, const WholeJointPass& pass,
                               const JointPlacement& placement, double near_y, double near_z) {
  JointCoordinates c{};
  c.arm_a = rotate(placement.rotation_a, convert<double>(pass.a.anchor));
  c.arm_b = rotate(placement.rotation_b, convert<double>(pass.b.anchor));
  c.frame = placement.rotation_a * in_double(joint.frame_a.rotation);
  c.q = conjugate(c.frame) * (placement.rotation_b * in_double(joint.frame_b.rotation));
  const Position gap = placement.offset + (c.arm_b - c.arm_a);
  if (joint.type == JointType::Distance) {
    c.values[0] = length(gap);
    c.axes[0] = gap_direction(gap, c.values[0]);
    return c;
  }
  for (std::size_t i = 0; i < first_angle_row; ++i) {
    c.axes[i][int(i)] = 1;
    if (!joint.point_locked) c.axes[i] = rotate(c.frame, c.axes[i]);
    c.values[i] = dot(c.axes[i], gap);
  }
  if (!joint.point_locked) c.arm_a += gap;
  measure_joint_angles(joint, c);
  if (is_gimbal(joint)) c.values[steering_row] = unwrapped(c.values[steering_row], near_y);
  c.values[twist_row] = unwrapped(c.values[twist_row], near_z);
  return c;
}

void JointSystem::choose_rows(const Joint& joint, bool can_turn) {
  TermBits terms = 0;
  for (const JointTerm& term : joint.extras.get().terms) terms |= term.bit();
  const bool ball = joint.type == JointType::Spherical;
  std::array<JointRow, max_joint_rows> free{};
  std::size_t free_count = 0;
  for (std::size_t i = 0; i < (can_turn ? max_joint_rows : first_angle_row); ++i) {
    const JointRow row = limits_of_row(joint, i);
    // A ball joint's drives need all three of its angular rows, even a locked twist.
    if (row.low == row.high && !(ball && i == twist_row)) {
      rows[locked++] = row;
    } else if (ball || row.high < no_joint_limit || (terms & term_bits(Coordinate(i))) != 0) {
      free[free_count++] = row;
    }
  }
  count = locked + free_count;
  for (std::size_t i = 0; i < free_count; ++i) rows[locked + i] = free[i];
}

void JointSystem::fill(const WholeJointPass& pass, const JointCoordinates& coordinates) {
  for (std::size_t i = 0; i < count; ++i) {
    const Position axis = coordinates.axes[rows[i].coordinate];
    const JointVelocities response = coordinates.after(
        pass, {},
        rows[i].coordinate < first_angle_row ? JointImpulse{axis, {}} : JointImpulse{{}, axis});
    for (std::size_t k = i; k < count; ++k)
      mobility_[i][k] = coordinates.speed(rows[k].coordinate, response);
  }
}

JointSystem::JointSystem(const Joint& joint, const WholeJointPass& pass,
                         const JointCoordinates& coordinates, bool has_locks) {
  const double turning = trace_of(pass.a.inverse_inertia) + trace_of(pass.b.inverse_inertia);
  const double sliding =
      length(convert<double>(pass.a.mobility) + convert<double>(pass.b.mobility));
  choose_rows(joint, turning > 0);
  fill(pass, coordinates);
  RowValues least{};
  for (std::size_t i = 0; i < count; ++i) {
    spring_mobility[i] = mobility_[i][i];
    const double usual = rows[i].coordinate < first_angle_row ? sliding : turning;
    least[i] = has_locks ? least_row_share_with_locks * max(usual, mobility_[i][i])
                         : least_row_share * mobility_[i][i];
  }
  for (std::size_t p = 0; p < locked; ++p) {
    inverse_pivots_[p] = mobility_[p][p] > least[p] ? 1 / mobility_[p][p] : 0;
    for (std::size_t i = p + 1; i < count; ++i) {
      const double ratio = mobility_[p][i] * inverse_pivots_[p];
      for (std::size_t k = i; k < count; ++k) mobility_[i][k] -= ratio * mobility_[p][k];
      if (joint.point_locked && p < first_angle_row)
        spring_mobility[i] = max(mobility_[i][i], least[i]);
    }
  }
  RowMatrix free{};
  const std::size_t free_count = count - locked;
  for (std::size_t i = 0; i < free_count; ++i) {
    for (std::size_t k = i; k < free_count; ++k) free[i][k] = mobility_[locked + i][locked + k];
    free[i][i] = max(free[i][i], 0.0) + max(least[locked + i], 1 / no_joint_limit);
  }
  for (std::size_t i = 0; i < free_count; ++i) {
    RowValues unit{};
    unit[i] = 1;
    free_mass[i] = solve_rows(free, unit, free_count);
  }
}

void JointSystem::eliminate(RowValues& changes) const {
  for (std::size_t p = 0; p < locked; ++p) {
    for (std::size_t i = p + 1; i < count; ++i)
      changes[i] -= mobility_[p][i] * inverse_pivots_[p] * changes[p];
  }
}

JointImpulse JointSystem::impulse(RowValues values, const JointCoordinates& coordinates) const {
  for (std::size_t p = locked; p-- > 0;) {
    for (std::size_t k = p + 1; k < count; ++k) values[p] -= mobility_[p][k] * values[k];
    values[p] *= inverse_pivots_[p];
  }
  JointImpulse total{};
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t coordinate = rows[i].coordinate;
    (coordinate < first_angle_row ? total.linear : total.angular) +=
        values[i] * coordinates.axes[coordinate];
  }
  return total;
}

}  // namespace reprise
