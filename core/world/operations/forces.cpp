#include "world/operations/forces.hpp"

#include <cmath>

#include "dynamics/locks.hpp"
#include "reprise/limits.hpp"

namespace reprise {
namespace {

Vec3 capped_sum(Vec3 value, Position change, double limit) {
  const Position sum = convert<double>(value) + change;
  const double size = length(sum);
  return convert<Real>(size > limit ? (limit / size) * sum : sum);
}

}  // namespace

Position moment_of(const Body& body, Position load, std::optional<Position> point) {
  if (!point) return {};
  return cross((*point - body.position) - convert<double>(body.centre_offset), load);
}

void add_velocity(Body& body, Position linear, Position angular) {
  body.linear_velocity = capped_sum(
      body.linear_velocity, multiply(linear, free_axes(double(linear_locks_of(body.locks)))),
      limits::max_speed_m_per_s);
  body.angular_velocity = capped_sum(
      body.angular_velocity, multiply(angular, free_axes(double(angular_locks_of(body.locks)))),
      limits::max_spin_rad_per_s);
}

void apply_locks(Body& body) {
  for (int axis = 0; axis < 3; ++axis) {
    if ((body.locks >> axis & 1) != 0) body.linear_velocity[axis] = 0;
    if ((body.locks >> (3 + axis) & 1) != 0) body.angular_velocity[axis] = 0;
  }
}

void add_impulse(Body& body, Position linear, Position angular) {
  // The inertia would turn no angular impulse into zeros of either sign, which only -0 could show.
  const auto is_negative_zero = [](Real value) { return value == 0 && std::signbit(value); };
  const Vec3 spin = body.angular_velocity;
  if (angular == Position{} && !is_negative_zero(spin.x) && !is_negative_zero(spin.y) &&
      !is_negative_zero(spin.z)) {
    add_velocity(body, double(body.inverse_mass) * linear, {});
    return;
  }
  const Quat q = body.rotation;
  const Symmetric3<double> inverse_inertia =
      rotate(Quaternion<double>{q.x, q.y, q.z, q.w}, convert<double>(body.inverse_inertia));
  const Position free_rotations = free_axes(double(angular_locks_of(body.locks)));
  add_velocity(body, double(body.inverse_mass) * linear,
               lock_rotations(inverse_inertia, free_rotations) * angular);
}

void add_force(Body& body, Position force, Position torque) {
  // Twice the limit of a component, so that any one load fits whole.
  body.force = capped_sum(body.force, force, 2 * limits::max_load);
  body.torque = capped_sum(body.torque, torque, 2 * limits::max_load);
}

}  // namespace reprise
