// How finely a set of points defines a hull. The builder merges faces by these lengths, and stored
// hulls are judged by them.
#pragma once

#include <span>

#include "math/vec3.hpp"

namespace reprise {

struct HullPrecision {
  Position low, high;
  /// The longest side of the box around the points.
  double size;
  /// How far rounding to single precision may have moved one point from the plane of others.
  double noise;
  /// The most by which the corners of one face may miss its plane.
  double flatness;
};

/// There must be at least one point.
inline HullPrecision hull_precision(std::span<const Vec3> points) {
  // Two spacings of a float, as a part of its value.
  constexpr double noise_per_reach = 1.0 / (1 << 22);
  // Keeps the faces of a model that was written with five or six digits.
  constexpr double flatness_per_size = 2e-5;

  Position low = convert<double>(points[0]), high = low;
  for (const Vec3 point : points) {
    low = min_each(low, convert<double>(point));
    high = max_each(high, convert<double>(point));
  }
  const auto largest = [](Position v) { return max(v.x, max(v.y, v.z)); };
  const double size = largest(high - low);
  const double noise = noise_per_reach * largest(max_each(abs(low), abs(high)));
  return {low, high, size, noise, max(noise, flatness_per_size * size)};
}

}  // namespace reprise
