#include "world/state/material.hpp"

namespace reprise {
namespace {

using protocol::Combine;

REPRISE_INLINE Real mix_by(Combine way, Real a, Real b) {
  switch (way) {
    case Combine::Average:
      return (a + b) / 2;
    case Combine::Minimum:
      return min(a, b);
    case Combine::Maximum:
      return max(a, b);
    case Combine::Multiply:
      return a * b;
    case Combine::GeometricMean:
    case Combine::Default:
      break;
  }
  return sqrt(a * b);
}

REPRISE_INLINE Real mix(Real a, Combine way_a, Real b, Combine way_b, Combine usual) {
  if (way_a == Combine::Default && way_b == Combine::Default) return mix_by(usual, a, b);
  if (way_a == Combine::Default) way_a = way_b;
  if (way_b == Combine::Default) way_b = way_a;
  return mix_by(min(way_a, way_b), a, b);
}

}  // namespace

Real mixed_friction(const Material& a, const Material& b) {
  return mix(a.friction, a.friction_combine, b.friction, b.friction_combine,
             Combine::GeometricMean);
}

Real mixed_restitution(const Material& a, const Material& b) {
  return mix(a.restitution, a.restitution_combine, b.restitution, b.restitution_combine,
             Combine::Maximum);
}

}  // namespace reprise
