#include "dynamics/joint.hpp"

#include <algorithm>

#include "dynamics/impulse_scaling.hpp"
#include "dynamics/joint_angles.hpp"

namespace reprise {
namespace {

/// Limits within this angle keep a hinge clear of the place where its angle wraps.
constexpr Real unwrapped_limit_rad = 3;
/// A spring that is stiffer or livelier than these can throw its body against a limit harder than
/// the limit's own row stops it, even with a target inside the limits.
constexpr Real gentle_frequency_hz = 20, gentle_damping_ratio = Real(0.5);

bool has_limit(const Joint& joint, Coordinate coordinate) {
  if (coordinate == Coordinate::Rotation) return joint.limit_swing || joint.limit_twist;
  if (coordinate == Coordinate::AboutZ) return joint.limit_twist;
  return find_term(joint, coordinate, TermRole::Limit) != nullptr;
}

/// The spring's coordinate must have a limit.
bool aims_inside_limits(const Joint& joint, const JointTerm& spring) {
  const auto inside_twist = [&](Real angle) {
    return !joint.limit_twist || (joint.twist_low < angle && angle < joint.twist_high);
  };
  if (spring.coordinate == Coordinate::AboutZ) return inside_twist(spring.goal.x);
  if (spring.coordinate != Coordinate::Rotation) {
    const Vec3 ends = find_term(joint, spring.coordinate, TermRole::Limit)->goal;
    return ends.x < spring.goal.x && spring.goal.x < ends.y;
  }
  const Vec3 z = to_matrix(spring.goal_rotation).z;
  const Real excess = swing_excess(z, 1 / max(joint.swing_about_x, least_swing_rad),
                                   1 / max(joint.swing_about_y, least_swing_rad))
                          .value;
  return (!joint.limit_swing || excess < 0) &&
         inside_twist(twist_angle(spring.goal_rotation, z, Real(0)).value);
}

bool can_overpower_limit(const Joint& joint, const JointTerm& term) {
  if (!term.is_on() || !has_limit(joint, term.coordinate)) return false;
  if (term.role != TermRole::Spring) return term.role == TermRole::Motor;
  return term.frequency > gentle_frequency_hz || term.damping_ratio < gentle_damping_ratio ||
         !aims_inside_limits(joint, term);
}

}  // namespace

const JointTerm* find_term(const Joint& joint, Coordinate coordinate, TermRole role) {
  for (const JointTerm& term : joint.extras.get().terms) {
    if (term.bit() == term_bit(coordinate, role)) return &term;
  }
  return nullptr;
}

JointTerm& term_of(Joint& joint, Coordinate coordinate, TermRole role) {
  plain::List<JointTerm>& terms = joint.extras.get().terms;
  const TermBits bit = term_bit(coordinate, role);
  const auto place = std::ranges::lower_bound(terms, bit, {}, &JointTerm::bit);
  if (place != terms.end() && place->bit() == bit) return *place;
  return *terms.insert(place, {.coordinate = coordinate, .role = role});
}

void scale_impulses(Joint& joint, Real factor) {
  joint.linear_impulse = scaled_impulse(joint.linear_impulse, factor);
  joint.angular_impulse = scaled_impulse(joint.angular_impulse, factor);
  if (JointExtras* extras = joint.extras.find()) {
    for (JointTerm& term : extras->terms) term.impulse = scaled_impulse(term.impulse, factor);
  }
}

void derive_locks(Joint& joint) {
  const auto rigid = [&](JointType type, Coordinate coordinate) {
    if (joint.type != type) return false;
    const JointTerm* spring = find_term(joint, coordinate, TermRole::Spring);
    return spring == nullptr || spring->frequency == 0;
  };
  joint.point_locked = joint.type == JointType::Spherical || joint.type == JointType::Revolute ||
                       rigid(JointType::Weld, Coordinate::Origin);
  joint.twist_locked =
      joint.type == JointType::Prismatic || rigid(JointType::Weld, Coordinate::Rotation);
  joint.swing_locked = joint.twist_locked || joint.type == JointType::Revolute ||
                       rigid(JointType::Parallel, Coordinate::Rotation);

  const JointExtras* extras = joint.extras.find();
  if (extras != nullptr && extras->terms.empty() && extras->force_threshold == 0 &&
      extras->torque_threshold == 0 && extras->breakable) {
    joint.extras = {};
  }
}

void derive_method(Joint& joint, const Revision& revision) {
  const bool narrow = joint.limit_twist && joint.twist_low >= -unwrapped_limit_rad &&
                      joint.twist_high <= unwrapped_limit_rad;
  joint.counts_turns = revision.hinge_turns && has_hinge(joint) && !narrow;
  joint.solved_whole = joint.counts_turns && joint.limit_twist;
  const JointExtras* extras = joint.extras.find();
  if (extras == nullptr) return;
  for (const JointTerm& term : extras->terms) {
    const bool winds = term.bit() == term_bit(Coordinate::AboutZ, TermRole::Spring) &&
                       abs(term.goal.x) > Real(half_turn_rad);
    joint.solved_whole |= term.is_damping_or_load() || (winds && joint.counts_turns) ||
                          (revision.limits_outrank_drives && can_overpower_limit(joint, term));
  }
}

Real hinge_angle(const Joint& joint, Quat rotation_a, Quat rotation_b) {
  const Quat q =
      conjugate(rotation_a * joint.frame_a.rotation) * (rotation_b * joint.frame_b.rotation);
  const Mat3 m = to_matrix(q);
  return (is_gimbal(joint) ? gimbal_angles(m, Real(0), Real(0)).z : twist_angle(q, m.z, Real(0)))
      .value;
}

std::int64_t nearest_turns(double angle) {
  // A solve that overflowed must not make the conversion undefined.
  if (!(abs(angle) < 1e18)) return 0;
  return std::int64_t(angle / whole_turn_rad + (angle < 0 ? -0.5 : 0.5));
}

}  // namespace reprise
