// The transforms of a file's nodes, which unlike a body's can stretch, mirror and shear.
#pragma once

#include <memory>
#include <span>

#include "math/matrix.hpp"
#include "reprise/protocol/values_generated.h"

namespace reprise::gltf {

using Rotation = Quaternion<double>;
using Linear = Matrix3<double>;

/// An affine transform that stretches, then rotates, then translates. The stretch is diagonal
/// unless it shears.
struct NodeTransform {
  Position position{};
  Rotation rotation{0, 0, 0, 1};
  Linear stretch{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

  /// Decomposes a matrix of 16 numbers in column-major order.
  static NodeTransform of_matrix(std::span<const double> matrix);

  Position operator*(Position point) const { return position + rotate(rotation, stretch * point); }
  NodeTransform operator*(const NodeTransform& inner) const;

  /// Returns this transform relative to the position and rotation of another.
  NodeTransform relative_to(const NodeTransform& frame) const;
  Position scale() const { return {stretch.x.x, stretch.y.y, stretch.z.z}; }
  bool shears() const;
  bool is_finite() const;
};

inline double determinant(const Linear& m) { return dot(m.x, cross(m.y, m.z)); }
inline Position unit_axis(int axis) {
  return {double(axis == 0), double(axis == 1), double(axis == 2)};
}

/// These two return null for zero and for the identity, which are the schemas' defaults.
std::unique_ptr<protocol::Vec3> unless_zero(Position vector);
std::unique_ptr<protocol::Quat> unless_identity(Rotation rotation);

}  // namespace reprise::gltf
