#include "world/state/mass.hpp"

#include "reprise/limits.hpp"

namespace reprise {
namespace {

/// What a dynamic body without mass is given: a ball of 1 kg and 1 m across.
constexpr MassProperties default_mass{.mass = 1, .inertia = {0.1, 0.1, 0.1, 0, 0, 0}};

/// The least moment of inertia, as a share of the three's sum. The inverse of a thinner needle's
/// inertia is not positive definite once it is rounded to floats.
constexpr double least_moment_fraction = 1e-6;

Symmetric3<double> invert_inertia(Symmetric3<double> inertia) {
  const double floor = least_moment_fraction * (inertia.xx + inertia.yy + inertia.zz);
  const Symmetric3<double> exact = inverse(inertia);
  const double sum = exact.xx + exact.yy + exact.zz;
  if (sum > 0 && sum * floor < 1) return exact;
  return inverse(inertia + Symmetric3<double>{floor, floor, floor, 0, 0, 0});
}

}  // namespace

void add_mass(MassProperties& total, const Shape& shape) {
  if (shape.sensor || shape.density == 0) return;
  const MassProperties part = collider_mass(shape.collider, shape.local, shape.density);
  total = total.mass > 0 ? combine(total, part) : part;
}

void set_mass(Body& body, MassProperties total, const MassOverride& given) {
  body.inverse_mass = 0;
  body.local_centre = {};
  body.inverse_inertia = {};
  if (body.type != BodyType::Dynamic) return;
  if (total.mass == 0) total = default_mass;
  const double mass = max(given.mass > 0 ? double(given.mass) : total.mass, limits::min_mass_kg);
  const Symmetric3<double> inertia =
      given.inertia.xx > 0 ? convert<double>(given.inertia) : (mass / total.mass) * total.inertia;
  body.inverse_mass = Real(1 / mass);
  body.local_centre = given.has_centre ? given.centre : convert<Real>(total.centre);
  body.inverse_inertia = convert<Real>(invert_inertia(inertia));
}

}  // namespace reprise
