// The transforms of a file's nodes, which unlike a body's can stretch, mirror and shear.
#pragma once

#include <memory>
#include <span>

#include "math/matrix.hpp"
#include "reprise/protocol/values_generated.h"

namespace reprise::gltf {

using Rotation = Quaternion<double>;
using Linear = Matrix3<double>;

/// Stretches, turns, then moves. The stretch is diagonal unless it shears.
struct Placement {
  Position position{};
  Rotation rotation{0, 0, 0, 1};
  Linear stretch{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

  /// From 16 numbers, column after column.
  static Placement of_matrix(std::span<const double> matrix);

  Position operator*(Position point) const { return position + rotate(rotation, stretch * point); }
  Placement operator*(const Placement& inner) const;

  /// The same placement, seen from the position and rotation of another.
  Placement seen_from(const Placement& frame) const;
  Position scale() const { return {stretch.x.x, stretch.y.y, stretch.z.z}; }
  bool shears() const;
  bool is_finite() const;
};

inline double determinant(const Linear& m) { return dot(m.x, cross(m.y, m.z)); }
inline Position unit_axis(int axis) {
  return {double(axis == 0), double(axis == 1), double(axis == 2)};
}

/// Null for zero and for no rotation, which are the schemas' defaults.
std::unique_ptr<protocol::Vec3> unless_zero(Position vector);
std::unique_ptr<protocol::Quat> unless_identity(Rotation rotation);

}  // namespace reprise::gltf
