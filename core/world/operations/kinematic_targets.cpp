#include "world/operations/kinematic_targets.hpp"

#include "math/trigonometry.hpp"
#include "world/operations/forces.hpp"

namespace reprise {
namespace {

/// The spin that makes `turn` in so many substeps. A substep turns by 2 atan(h w / 2), not by h w.
Position spin_for(Quat turn, double substeps, double inverse_h) {
  const Position axis = convert<double>(turn.w < 0 ? -turn.vector() : turn.vector());
  const double sine = length(axis);
  if (sine == 0) return {};
  const double half_angle = angle_of(sine, double(abs(turn.w))) / substeps;
  // Newton's method for the tangent, from below, where it cannot overshoot.
  double tangent = half_angle;
  for (int i = 0; i < 8; ++i)
    tangent += (half_angle - angle_of(tangent, 1.0)) * (1 + tangent * tangent);
  return (2 * tangent * inverse_h / sine) * axis;
}

}  // namespace

void set_kinematic_target(Body& body, Position position, Quat rotation, std::uint32_t ticks,
                          const Settings& settings) {
  const double substeps = settings.substeps;
  const Position spin = spin_for(rotation * conjugate(body.rotation), ticks * substeps,
                                 settings.tick_rate * substeps);
  body.linear_velocity = body.angular_velocity = {};
  add_velocity(body, (settings.tick_rate / ticks) * (position - body.position), spin);
  body.stop_in = ticks + 1;
}

}  // namespace reprise
