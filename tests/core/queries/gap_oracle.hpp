// Gaps between simple solids, by closed forms, separating axes and one-dimensional searches.
#pragma once

#include <optional>
#include <vector>

#include "core/mechanics/notation.hpp"

namespace reprise::mechanics {

/// A sphere or a capsule if it has a radius, a triangle if it has corners, and otherwise a box.
struct SimpleSolid {
  V centre;
  Q rotation;
  double radius = 0;
  V half;
  /// From the centre.
  std::vector<V> corners;
  /// It is the cylinder within the box. Only a sphere or a capsule has a gap from one.
  bool is_cylinder = false;

  double reach() const {
    double most = radius + norm(half);
    for (const V corner : corners) most = std::max(most, norm(corner));
    return most;
  }
  std::vector<V> points() const {
    std::vector<V> result = corners;
    for (int i = 0; i < 8 && corners.empty(); ++i) {
      const V signs{i & 1 ? 1.0 : -1.0, i & 2 ? 1.0 : -1.0, i & 4 ? 1.0 : -1.0};
      result.push_back(rotation * each_times(signs, half));
    }
    return result;
  }
  std::vector<V> edges() const {
    if (corners.empty())
      return {rotation * V{1, 0, 0}, rotation * V{0, 1, 0}, rotation * V{0, 0, 1}};
    return {corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]};
  }
};

/// Where a convex function is least between 0 and 1, by golden sections.
template <class Function>
double lowest_place(Function f) {
  constexpr double ratio = 1 / std::numbers::phi;
  double low = 0, high = 1, left = f(1 - ratio), right = f(ratio);
  for (int i = 0; i < 36; ++i) {
    if (left < right) {
      high = low + ratio * (high - low);
      right = std::exchange(left, f(high - ratio * (high - low)));
    } else {
      low = high - ratio * (high - low);
      left = std::exchange(right, f(low + ratio * (high - low)));
    }
  }
  return (low + high) / 2;
}

inline double point_gap(V point, const SimpleSolid& solid) {
  const V p = point - solid.centre;
  if (solid.corners.empty()) {
    const V local = undo(solid.rotation) * p;
    const auto beyond = [](double x, double half) { return std::max(std::abs(x) - half, 0.0); };
    if (solid.is_cylinder) {
      return std::hypot(beyond(std::hypot(local.x, local.z), solid.half.x),
                        beyond(local.y, solid.half.y));
    }
    return norm(V{beyond(local.x, solid.half.x), beyond(local.y, solid.half.y),
                  beyond(local.z, solid.half.z)}) -
           solid.radius;
  }
  const auto& c = solid.corners;
  const V normal = unit(cross(c[1] - c[0], c[2] - c[0]));
  double nearest = std::numeric_limits<double>::infinity();
  bool above = true;
  for (std::size_t i = 0; i < 3; ++i) {
    const V edge = c[(i + 1) % 3] - c[i], offset = p - c[i];
    above = above && dot(cross(edge, offset), normal) >= 0;
    const double along = std::clamp(dot(offset, edge) / dot(edge, edge), 0.0, 1.0);
    nearest = std::min(nearest, norm(offset - along * edge));
  }
  return above ? std::abs(dot(p - c[0], normal)) : nearest;
}

/// Positive exactly when the two are apart, and convex in either's position.
inline double solid_gap(const SimpleSolid& a, const SimpleSolid& b) {
  if (a.radius > 0) {
    const V axis = a.rotation * a.half;
    const auto at = [&](double t) { return point_gap(a.centre + (2 * t - 1) * axis, b); };
    return at(a.half.y == 0 ? 0 : lowest_place(at)) - a.radius;
  }
  if (b.radius > 0) return solid_gap(b, a);
  std::vector<V> edges = a.edges();
  for (const V edge : b.edges()) edges.push_back(edge);
  const std::vector<V> points_a = a.points(), points_b = b.points();
  double widest = -std::numeric_limits<double>::infinity();
  for (const V first : edges) {
    for (const V second : edges) {
      if (norm(cross(first, second)) < 1e-9) continue;
      const V axis = unit(cross(first, second));
      double top = -std::numeric_limits<double>::infinity(),
             bottom = std::numeric_limits<double>::infinity();
      for (const V point : points_a) top = std::max(top, dot(axis, point));
      for (const V point : points_b) bottom = std::min(bottom, dot(axis, point));
      widest = std::max(widest, bottom - top + dot(axis, b.centre - a.centre));
    }
  }
  return widest;
}

/// The first fraction of the path at which the gap is at most `width`.
inline std::optional<double> first_within(SimpleSolid mover, V path, const SimpleSolid& solid,
                                          double width) {
  const V start = mover.centre;
  if (norm(cross(solid.centre - start, unit(path))) > mover.reach() + solid.reach() + 0.1)
    return {};
  const auto gap = [&](double t) {
    mover.centre = start + t * path;
    return solid_gap(mover, solid) - width;
  };
  if (gap(0) <= 0) return 0;
  double low = 0, high = lowest_place(gap);
  if (gap(high) > 0) return {};
  for (int i = 0; i < 24; ++i) (gap((low + high) / 2) > 0 ? low : high) = (low + high) / 2;
  return high;
}

}  // namespace reprise::mechanics
