#include "dynamics/impact.hpp"

#include "dynamics/locks.hpp"

namespace reprise {
namespace {

/// Over the points, in each of the two phases. With fewer, a box that is hit flat leaves with spin.
constexpr int impact_sweeps = 32;
/// A direction in which locks leave less than this share of the body's mobility takes no impulse.
constexpr double least_mobility_share = 1e-4;

class ImpactBody {
 public:
  ImpactBody(const RigidBody& body, Quat q)
      : body_(body),
        inverse_mass_(double(body.inverse_mass) * free_axes(double(linear_locks_of(body.locks)))),
        inverse_inertia_(lock_rotations(
            rotate(Quaternion<double>{q.x, q.y, q.z, q.w}, convert<double>(body.inverse_inertia)),
            free_axes(double(angular_locks_of(body.locks))))) {}

  VelocityChange change() const { return change_; }

  /// Of the body at the point, against the surface.
  Position velocity_at(const ImpactPoint& point) const {
    return convert<double>(body_.linear_velocity) + change_.linear - point.surface_velocity +
           cross(convert<double>(body_.angular_velocity) + change_.angular, point.arm);
  }

  /// Pushes, or takes back earlier pushes, until the point leaves at `speed`.
  void solve_normal(ImpactPoint& point, double speed) {
    const double lacking = speed - dot(point.normal, velocity_at(point));
    const double impulse = max(point.impulse + mass_along(point, point.normal) * lacking, 0.0);
    push(point, (impulse - point.impulse) * point.normal);
    point.impulse = impulse;
  }

  void solve_friction(ImpactPoint& point) {
    const Position velocity = velocity_at(point);
    const Position slip = velocity - dot(velocity, point.normal) * point.normal;
    Position impulse = point.friction_impulse;
    if (length_squared(slip) > 0) impulse -= mass_along(point, normalize(slip)) * slip;
    const double size = length(impulse), most = point.friction * point.impulse;
    if (size > most) impulse = (most / size) * impulse;
    push(point, impulse - point.friction_impulse);
    point.friction_impulse = impulse;
  }

 private:
  double mass_along(const ImpactPoint& point, Position direction) const {
    const Position lever = cross(point.arm, direction);
    const double mobility =
        dot(direction, multiply(inverse_mass_, direction)) + dot(lever, inverse_inertia_ * lever);
    return mobility > least_mobility_share * body_.inverse_mass ? 1 / mobility : 0;
  }

  void push(const ImpactPoint& point, Position impulse) {
    change_.linear += multiply(inverse_mass_, impulse);
    change_.angular += inverse_inertia_ * cross(point.arm, impulse);
  }

  const RigidBody& body_;
  Position inverse_mass_;
  Symmetric3<double> inverse_inertia_;
  VelocityChange change_{};
};

}  // namespace

VelocityChange solve_impact(const RigidBody& body, Quat rotation, std::span<ImpactPoint> points,
                            double restitution_threshold) {
  ImpactBody struck(body, rotation);
  for (ImpactPoint& point : points) point.speed = -dot(point.normal, struck.velocity_at(point));
  for (int sweep = 0; sweep < impact_sweeps; ++sweep) {
    for (ImpactPoint& point : points) struck.solve_normal(point, 0);
    for (ImpactPoint& point : points) struck.solve_friction(point);
  }
  for (int sweep = 0; sweep < impact_sweeps; ++sweep) {
    for (ImpactPoint& point : points) {
      const bool bounces = point.speed > restitution_threshold;
      struck.solve_normal(point, bounces ? point.restitution * point.speed : 0);
    }
  }
  return struck.change();
}

}  // namespace reprise
