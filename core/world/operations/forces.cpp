#include "world/operations/forces.hpp"

#include <cmath>

#include "dynamics/locks.hpp"
#include "reprise/limits.hpp"
#include "world/operations/waking.hpp"

namespace reprise {
namespace {

REPRISE_INLINE Vec3 capped_sum(Vec3 value, Position change, double limit) {
  const Position sum = convert<double>(value) + change;
  // Nearly every sum is far below the limit, and needs no root.
  if (length_squared(sum) < 0.5 * limit * limit) return convert<Real>(sum);
  const double size = length(sum);
  return convert<Real>(size > limit ? (limit / size) * sum : sum);
}

/// Returns whether an impulse through the centre of mass changes only the linear velocity, bit for
/// bit as `add_impulse` would. That adds zeros of either sign to the spin, which only -0 can show.
REPRISE_INLINE bool takes_plain_push(const Body& body) {
  const auto is_plain = [](Real spin) {
    return (spin != 0 || !std::signbit(spin)) && abs(spin) < Real(limits::max_spin_rad_per_s / 2);
  };
  const Vec3& spin = body.angular_velocity;
  return body.locks == 0 && is_plain(spin.x) && is_plain(spin.y) && is_plain(spin.z);
}

[[gnu::noinline]] void add_load(Body& body, const Load& load) {
  const Position linear = load.is_angular ? Position{} : load.amount;
  const Position angular = load.is_angular ? load.amount : moment_of(body, linear, load.point);
  load.is_impulse ? add_impulse(body, linear, angular) : add_force(body, linear, angular);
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

void apply_load(WorldState& world, Index slot, const Load& load) {
  Body& body = world.bodies[slot];
  if (body.type != BodyType::Dynamic || !body.enabled) return;
  wake(world, slot);
  if (load.is_impulse && !load.is_angular && !load.point && takes_plain_push(body)) {
    body.linear_velocity = capped_sum(body.linear_velocity, double(body.inverse_mass) * load.amount,
                                      limits::max_speed_m_per_s);
  } else {
    add_load(body, load);
  }
  world.changed.push_back(load.body);
}

}  // namespace reprise
