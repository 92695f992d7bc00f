// What can be read of a joint. All of it is derived from the bodies and the stored impulses.
#include "dynamics/joint_angles.hpp"
#include "world/operations/checks.hpp"
#include "world/queries/query_handlers.hpp"
#include "world/queries/readings.hpp"

namespace reprise {
namespace {

constexpr std::uint64_t joint_reading_cost_ns = 200;

/// The joint's angles, and the axes in frame a along which the solver's three rows act.
struct AngularRows {
  Vec3 angles;
  Mat3 axes;
};

AngularRows measure_angles(const Joint& joint, Quat q) {
  const Mat3 m = to_matrix(q);
  const Real middle_z = joint.counts_turns ? 0 : Real(0.5) * (joint.twist_low + joint.twist_high);
  if (is_gimbal(joint)) {
    const JointTerm* limit = find_term(joint, Coordinate::AboutY, TermRole::Limit);
    const Real middle_y = limit == nullptr ? 0 : Real(0.5) * (limit->goal.x + limit->goal.y);
    const auto [x, y, z] = gimbal_angles(m, middle_y, middle_z);
    return {{x.value, y.value, z.value}, {x.axis, y.axis, z.axis}};
  }
  const JointAngle<Real> twist = twist_angle(q, m.z, middle_z);
  const JointAngle<Real> first =
      joint.limit_swing ? swing_excess(m.z, 1 / max(joint.swing_about_x, least_swing_rad),
                                       1 / max(joint.swing_about_y, least_swing_rad))
                        : misalignment_about_x(q);
  const Vec3 swing = swing_vector(m.z);
  return {{swing.x, swing.y, twist.value}, {first.axis, misalignment_about_y(q).axis, twist.axis}};
}

/// The sum of a joint's impulses on each coordinate.
struct CoordinateImpulses {
  Vec3 along, about, origin, rotation;
};

CoordinateImpulses sum_impulses(const Joint& joint) {
  CoordinateImpulses sum{};
  if (joint.solved_whole) {
    sum.origin = joint.linear_impulse;
    sum.rotation = joint.angular_impulse;
    return sum;
  }
  (joint.point_locked ? sum.origin : sum.along) = joint.linear_impulse;
  sum.about = joint.angular_impulse;
  for (const JointTerm& term : joint.extras.get().terms) {
    if (term.coordinate >= Coordinate::Origin) {
      (term.coordinate == Coordinate::Origin ? sum.origin : sum.rotation) += term.impulse;
    } else {
      Vec3& axes = term.coordinate < Coordinate::AboutX ? sum.along : sum.about;
      axes[int(term.coordinate) % 3] += term.impulse.x;
    }
  }
  return sum;
}

/// A hinge whose limits are within a half turn may rest on one at pi. It is given no turn for that.
void report_turns(const Joint& joint, Real wrapped, protocol::JointStateT& state) {
  const double full = wrapped + whole_turn_rad * double(joint.turns);
  const bool within_half_turn = joint.limit_twist && joint.twist_low >= -Real(half_turn_rad) &&
                                joint.twist_high <= Real(half_turn_rad) &&
                                abs(full) < whole_turn_rad;
  state.angles = {state.angles.x(), state.angles.y(), within_half_turn ? full : double(wrapped)};
  state.turns = within_half_turn ? 0 : joint.turns;
}

}  // namespace

std::optional<protocol::JointStateT> joint_state(const WorldState& world, Id id) {
  const auto found = world.joint_slots.find(id);
  if (found == world.joint_slots.end()) return std::nullopt;
  const JointSlot& slot = world.joints[found->second];
  const Joint& joint = slot.joint;
  const Body &a = world.bodies[slot.edge.body[0]], &b = world.bodies[slot.edge.body[1]];
  const Quat frame = a.rotation * joint.frame_a.rotation;
  const Vec3 arm_a = rotate(a.rotation, joint.frame_a.position - a.local_centre);
  const Vec3 arm_b = rotate(b.rotation, joint.frame_b.position - b.local_centre);
  const Vec3 gap = centre_to_centre(a, b) + (arm_b - arm_a);
  const Vec3 velocity = (b.linear_velocity + cross(b.angular_velocity, arm_b)) -
                        (a.linear_velocity + cross(a.angular_velocity, arm_a + gap));
  const AngularRows rows =
      measure_angles(joint, conjugate(frame) * (b.rotation * joint.frame_b.rotation));

  const CoordinateImpulses sum = sum_impulses(joint);
  const Vec3 along = joint.type == JointType::Distance
                         ? sum.along.x * gap_direction(gap, length(gap))
                         : rotate(frame, sum.along);
  const double inverse_h = world.settings.tick_rate * world.settings.substeps;

  protocol::JointStateT state;
  state.joint = id;
  state.body_a = slot.body_a;
  state.body_b = slot.body_b;
  state.force = to_protocol(inverse_h * convert<double>(sum.origin + along));
  state.torque =
      to_protocol(inverse_h * convert<double>(sum.rotation + rotate(frame, rows.axes * sum.about)));
  state.translation = to_protocol(unrotate(frame, gap));
  state.angles = to_protocol(rows.angles);
  if (joint.counts_turns) report_turns(joint, hinge_angle(joint, a.rotation, b.rotation), state);
  state.linear_velocity = to_protocol(unrotate(frame, velocity));
  state.angular_velocity = to_protocol(unrotate(frame, b.angular_velocity - a.angular_velocity));
  return state;
}

Answer plan_answer(const protocol::ReadJoint& query) {
  return [id = check_id("joint", query.joint())](const WorldState& world, WorkMeter meter) {
    const auto state = joint_state(world, id);
    if (!state) return not_found_result();
    meter.spend(joint_reading_cost_ns);
    protocol::QueryResultT result;
    result.joint = spare_box(*state);
    return result;
  };
}

}  // namespace reprise
