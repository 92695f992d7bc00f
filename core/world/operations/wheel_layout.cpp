#include "world/operations/wheel_layout.hpp"

namespace reprise {
namespace {

/// A wheel bears at least this much of an equal share, even if the centre of mass is beyond the
/// others, so that its spring is never slack or negative.
constexpr double least_wheel_share = 0.1;
/// Wheels that stray from a line by less than this share of a radius are in that line.
constexpr Real in_line_share = Real(0.05);
/// A spring that would droop by more radii than this is stiffened, which bounds the casts.
constexpr Real max_droop_radii = 2;

/// The most even loads whose centre is under the centre of mass, by least squares.
void share_weight(WheelLayout& layout, std::span<const Wheel> wheels, Vec3 centre) {
  const auto count = double(wheels.size());
  Position middle{};
  for (const Wheel& wheel : wheels) middle += convert<double>(wheel.position);
  middle = middle / count;
  double xx = 0, xz = 0, zz = 0;
  for (const Wheel& wheel : wheels) {
    const Position offset = convert<double>(wheel.position) - middle;
    xx += offset.x * offset.x / count;
    xz += offset.x * offset.z / count;
    zz += offset.z * offset.z / count;
  }
  // The ridge keeps the inverse finite for wheels in one line.
  const double ridge = 1e-6 * (xx + zz) + 1e-12;
  xx += ridge;
  zz += ridge;
  const Position wanted = convert<double>(centre) - middle;
  const Position slope = Position{zz * wanted.x - xz * wanted.z, 0, xx * wanted.z - xz * wanted.x} /
                         (xx * zz - xz * xz);
  const auto load_of = [&](const Wheel& wheel) {
    return max(1 + dot(slope, convert<double>(wheel.position) - middle), least_wheel_share);
  };
  double total = 0;
  for (const Wheel& wheel : wheels) total += load_of(wheel);
  for (std::size_t i = 0; i < wheels.size(); ++i)
    layout.shares[i] = Real(load_of(wheels[i]) / total);
}

WheelLayout::Spread spread_of(const WheelLayout& layout, std::span<const Wheel> wheels, int axis) {
  WheelLayout::Spread spread;
  for (std::size_t i = 0; i < wheels.size(); ++i)
    spread.middle += layout.shares[i] * wheels[i].position[axis];
  Real farthest = 0;
  for (std::size_t i = 0; i < wheels.size(); ++i) {
    const Real offset = wheels[i].position[axis] - spread.middle;
    spread.variance += layout.shares[i] * offset * offset;
    farthest = max(farthest, abs(offset));
  }
  if (farthest <= in_line_share * wheels[0].radius) return {.middle = spread.middle};
  spread.tipping_arm = spread.variance / farthest;
  return spread;
}

}  // namespace

WheelLayout wheel_layout(const Vehicle& vehicle, const RigidBody& chassis) {
  const std::span<const Wheel> wheels = vehicle.wheels;
  WheelLayout layout;
  share_weight(layout, wheels, chassis.local_centre);
  layout.across = spread_of(layout, wheels, 0);
  layout.along = spread_of(layout, wheels, 2);
  Real fixed_share = 0, fixed_moment = 0;
  for (std::size_t i = 0; i < wheels.size(); ++i) {
    const Wheel& wheel = wheels[i];
    const Real share = layout.shares[i];
    layout.height += share * (chassis.local_centre.y - wheel.position.y + wheel.radius);
    if (wheel.drives) layout.driven_share += share;
    if (wheel.handbrake) layout.handbrake_share += share;
    if (wheel.steers) continue;
    fixed_share += share;
    fixed_moment += share * wheel.position.z;
  }
  layout.pivot = fixed_share > 0 ? fixed_moment / fixed_share : layout.along.middle;
  for (const Wheel& wheel : wheels) {
    if (wheel.steers)
      layout.wheelbase = max(layout.wheelbase, abs(wheel.position.z - layout.pivot));
  }
  if (layout.wheelbase <= in_line_share * wheels[0].radius) layout.wheelbase = 0;
  return layout;
}

WheelSpring wheel_spring(const VehicleTuning& tuning, const Wheel& wheel, Real gravity) {
  const Real frequency =
      max(2 * pi * tuning.suspension_frequency, sqrt(gravity / (max_droop_radii * wheel.radius)));
  return {frequency, gravity / (frequency * frequency)};
}

}  // namespace reprise
