#include "scene/import/node_transform.hpp"

#include <cmath>

namespace reprise::gltf {
namespace {

/// The shear that is ignored, as a fraction of a column's length. Files store rotations in single
/// precision, so a right angle is not exact.
constexpr double shear_tolerance = 1e-5;

Linear product(const Linear& a, const Linear& b) { return {a * b.x, a * b.y, a * b.z}; }

/// Converts a rotation matrix to a quaternion, from its largest diagonal term (Shepperd, 1978).
Rotation rotation_of(const Linear& m) {
  const Rotation candidates[] = {
      {m.y.z - m.z.y, m.z.x - m.x.z, m.x.y - m.y.x, 1 + m.x.x + m.y.y + m.z.z},
      {1 + m.x.x - m.y.y - m.z.z, m.x.y + m.y.x, m.z.x + m.x.z, m.y.z - m.z.y},
      {m.x.y + m.y.x, 1 - m.x.x + m.y.y - m.z.z, m.y.z + m.z.y, m.z.x - m.x.z},
      {m.z.x + m.x.z, m.y.z + m.z.y, 1 - m.x.x - m.y.y + m.z.z, m.x.y - m.y.x}};
  Rotation best = candidates[0];
  for (const Rotation& candidate : candidates) {
    if (dot(candidate, candidate) > dot(best, best)) best = candidate;
  }
  return normalize(best);
}

void drop_slight_shear(NodeTransform& transform) {
  Linear& m = transform.stretch;
  const auto slight = [](double a, double b, Position column) {
    return abs(a) + abs(b) <= shear_tolerance * length(column);
  };
  if (slight(m.x.y, m.x.z, m.x) && slight(m.y.x, m.y.z, m.y) && slight(m.z.x, m.z.y, m.z)) {
    m = {{m.x.x, 0, 0}, {0, m.y.y, 0}, {0, 0, m.z.z}};
  }
}

/// Moves the rotational part out of the stretch, by Gram-Schmidt orthogonalisation.
NodeTransform orthogonalised(NodeTransform transform) {
  drop_slight_shear(transform);
  const Linear m = transform.stretch;
  const double volume = determinant(m);
  if (!transform.shears() || volume == 0) return transform;
  const Position x = normalize(volume < 0 ? -m.x : m.x);
  const Position z = normalize(cross(x, m.y));
  const Linear turn{x, cross(z, x), z};
  transform.rotation = transform.rotation * rotation_of(turn);
  transform.stretch = product(transpose(turn), m);
  drop_slight_shear(transform);
  return transform;
}

}  // namespace

NodeTransform NodeTransform::of_matrix(std::span<const double> matrix) {
  const auto column = [&](std::size_t i) {
    return Position{matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]};
  };
  return orthogonalised({.position = column(3), .stretch = {column(0), column(1), column(2)}});
}

NodeTransform NodeTransform::operator*(const NodeTransform& inner) const {
  Linear outer = stretch;
  if (shears() || outer.x.x != outer.y.y || outer.x.x != outer.z.z) {
    const Linear turn = to_matrix(inner.rotation);
    outer = product(transpose(turn), product(outer, turn));
  }
  return orthogonalised(
      {*this * inner.position, rotation * inner.rotation, product(outer, inner.stretch)});
}

NodeTransform NodeTransform::relative_to(const NodeTransform& frame) const {
  const bool same_rotation =
      rotation.vector() == frame.rotation.vector() && rotation.w == frame.rotation.w;
  return {unrotate(frame.rotation, position - frame.position),
          same_rotation ? NodeTransform().rotation : conjugate(frame.rotation) * rotation, stretch};
}

bool NodeTransform::shears() const {
  const Linear& m = stretch;
  return m.x.y != 0 || m.x.z != 0 || m.y.x != 0 || m.y.z != 0 || m.z.x != 0 || m.z.y != 0;
}

bool NodeTransform::is_finite() const {
  return std::isfinite(length_squared(position) + dot(rotation, rotation) +
                       length_squared(stretch.x) + length_squared(stretch.y) +
                       length_squared(stretch.z));
}

std::unique_ptr<protocol::Vec3> unless_zero(Position vector) {
  if (vector == Position{}) return nullptr;
  return std::make_unique<protocol::Vec3>(vector.x, vector.y, vector.z);
}

std::unique_ptr<protocol::Quat> unless_identity(Rotation rotation) {
  if (rotation.vector() == Position{}) return nullptr;
  return std::make_unique<protocol::Quat>(rotation.x, rotation.y, rotation.z, rotation.w);
}

}  // namespace reprise::gltf
