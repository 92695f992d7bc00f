#include "reprise/limits.hpp"
#include "scene/import/gltf_joints.hpp"

namespace reprise::gltf {
namespace {

Position to_position(const protocol::Vec3& v) { return {v.x(), v.y(), v.z()}; }

double mass_of_mobility(double mobility) { return mobility > 0 ? 1 / mobility : 1; }

void set_strength(auto& term, double strength) {
  if constexpr (requires { term.max_force; }) {
    term.max_force = min(strength, limits::max_load);
  } else {
    term.max_torque = min(strength, limits::max_load);
  }
}

/// `reach` bounds a spring's target, and `top_speed` a motor's speed.
template <class Axis>
Axis driven_axis(const JointAxis& joint_axis, double mass, double reach, double top_speed,
                 const Warn& warn) {
  Axis axis;
  if (joint_axis.range) {
    axis.limits = std::make_unique<protocol::Range>(joint_axis.range->low, joint_axis.range->high);
  }
  if (!joint_axis.drive) return axis;
  const Drive& drive = *joint_axis.drive;
  const double stiffness = drive.per_mass ? drive.stiffness : drive.stiffness / mass;
  const double damping = drive.per_mass ? drive.damping : drive.damping / mass;
  // The force from the target velocity is constant, so it only shifts the spring's rest position.
  const double push = damping * drive.velocity;
  const double rest = stiffness > 0 ? drive.position + push / stiffness : 0;

  if (push != 0 && (stiffness == 0 || !(abs(rest) <= reach))) {
    warn("a velocity drive is approximated by a motor with the same force at a standstill");
    axis.motor = std::make_unique<typename decltype(axis.motor)::element_type>();
    axis.motor->speed = clamp(drive.velocity, -top_speed, top_speed);
    set_strength(*axis.motor, min(mass * abs(push), drive.max_force.value_or(limits::max_load)));
    return axis;
  }
  if (abs(rest) > reach * (1 + 1e-6))
    warn("a drive's target is cut to the range that a joint takes");
  // A pure damper becomes a spring that is too weak to matter.
  const double omega = min(max(sqrt(stiffness), damping / (2 * limits::max_damping_ratio)),
                           2 * half_turn_rad * limits::max_spring_frequency_hz);
  if (!(omega > 0)) return axis;
  axis.spring = std::make_unique<typename decltype(axis.spring)::element_type>();
  axis.spring->frequency = min(omega / (2 * half_turn_rad), limits::max_spring_frequency_hz);
  axis.spring->damping_ratio = min(damping / (2 * omega), limits::max_damping_ratio);
  axis.spring->target = clamp(rest, -reach, reach);
  if (drive.max_force) set_strength(*axis.spring, *drive.max_force);
  return axis;
}

}  // namespace

JointSide JointSide::of(const protocol::BodyRecord* body, Position anchor) {
  if (body == nullptr) return {};
  const protocol::Quat& q = *body->rotation();
  const Rotation rotation{q.x(), q.y(), q.z(), q.w()};
  const protocol::Symmetric& m = *body->inverse_inertia();
  const Position centre =
      to_position(*body->position()) + rotate(rotation, to_position(*body->local_centre()));
  return {body->inverse_mass(),
          rotate(rotation, Symmetric3<double>{m.xx(), m.yy(), m.zz(), m.xy(), m.xz(), m.yz()}),
          anchor - centre};
}

Position JointMasses::velocity_from(Position impulse) const {
  Position velocity{};
  for (const JointSide& side : sides_) {
    velocity += side.inverse_mass * impulse +
                cross(side.inverse_inertia * cross(side.arm, impulse), side.arm);
  }
  return velocity;
}

double JointMasses::linear(Position axis) const {
  return mass_of_mobility(dot(axis, velocity_from(axis)));
}

double JointMasses::angular(Position axis, bool pinned) const {
  double mobility = 0;
  Position anchor_velocity{};
  for (const JointSide& side : sides_) {
    mobility += dot(axis, side.inverse_inertia * axis);
    anchor_velocity += cross(side.inverse_inertia * axis, side.arm);
  }
  if (!pinned) return mass_of_mobility(mobility);
  const Position x = velocity_from(unit_axis(0)), y = velocity_from(unit_axis(1)),
                 z = velocity_from(unit_axis(2));
  const Symmetric3<double> pin = inverse(Symmetric3<double>{x.x, y.y, z.z, x.y, x.z, y.z});
  return mass_of_mobility(mobility - dot(anchor_velocity, pin * anchor_velocity));
}

protocol::PrismaticT sliding_axis(const JointAxis& joint_axis, double mass, const Warn& warn) {
  return driven_axis<protocol::PrismaticT>(joint_axis, mass, limits::max_size_m,
                                           limits::max_speed_m_per_s, warn);
}

protocol::RevoluteT turning_axis(const JointAxis& joint_axis, double moment, const Warn& warn) {
  return driven_axis<protocol::RevoluteT>(joint_axis, moment, half_turn_rad,
                                          limits::max_spin_rad_per_s, warn);
}

}  // namespace reprise::gltf
