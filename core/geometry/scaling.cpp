#include "geometry/scaling.hpp"

#include <string>

#include "reprise/error_type.hpp"
#include "reprise/limits.hpp"

namespace reprise {
namespace {

/// A box may be sheared by this share of the largest factor, so that a quarter turn that was
/// written with a few digits counts as one.
constexpr double max_box_shear = 1e-4;

[[noreturn]] void refuse_scale(const std::string& cause) {
  throw Error(ErrorCode::InvalidValue, "", cause);
}

Real scaled_length(double length, double least) {
  if (!(abs(length) <= limits::max_size_m)) refuse_scale("makes the geometry too large");
  if (abs(Real(length)) < Real(least)) refuse_scale("makes the geometry too small");
  return Real(length);
}

Vec3 scaled_vector(Position v, double least = 0) {
  return {scaled_length(v.x, least), scaled_length(v.y, least), scaled_length(v.z, least)};
}

Vec3 scaled_point(Vec3 point, Vec3 scale) {
  return scaled_vector(multiply(convert<double>(point), convert<double>(scale)));
}

Vec3 signs_of(Vec3 scale) {
  const auto sign = [](Real x) { return x < 0 ? Real(-1) : Real(1); };
  return {sign(scale.x), sign(scale.y), sign(scale.z)};
}

/// -1 for a mirror image, otherwise 1.
Real handedness(Vec3 scale) {
  const Vec3 signs = signs_of(scale);
  return signs.x * signs.y * signs.z;
}

bool is_uniform_scale(Vec3 scale) {
  return abs(scale.x) == abs(scale.y) && abs(scale.x) == abs(scale.z);
}

template <class Map>
Hull mapped_hull(const Hull& hull, Map map) {
  std::vector<Vec3> points;
  points.reserve(hull.vertices.size());
  for (const Vec3 vertex : hull.vertices) points.push_back(map(vertex));
  return build_hull(points);
}

/// The scale, without its signs, in the axes of a child that is turned by `q`.
Matrix3<double> stretch_in_child(Quat q, Vec3 scale) {
  const Position size = abs(convert<double>(scale));
  if (is_uniform_scale(scale)) return {{size.x, 0, 0}, {0, size.x, 0}, {0, 0, size.x}};
  const Quaternion<double> turn = normalize(Quaternion<double>{q.x, q.y, q.z, q.w});
  const auto column = [&](Position axis) {
    return unrotate(turn, multiply(size, rotate(turn, axis)));
  };
  return {column({1, 0, 0}), column({0, 1, 0}), column({0, 0, 1})};
}

Collider stretched_primitive(Collider collider, const Matrix3<double>& stretch, bool uniform) {
  const Position factors{stretch.x.x, stretch.y.y, stretch.z.z};
  const Position half = multiply(factors, convert<double>(collider.half_extents));
  if (collider.kind == ColliderKind::Box) {
    const double shear = max(abs(stretch.x.y), max(abs(stretch.x.z), abs(stretch.y.z)));
    if (shear > max_box_shear * max(factors.x, max(factors.y, factors.z))) {
      refuse_scale("is not uniform, and would shear a turned box");
    }
    collider.half_extents = scaled_vector(half, limits::min_size_m);
    return collider;
  }
  if (collider.kind == ColliderKind::Cylinder) {
    const double shear = max(abs(stretch.x.y), max(abs(stretch.x.z), abs(stretch.y.z)));
    if (max(shear, abs(factors.x - factors.z)) > max_box_shear * max(factors.x, factors.y)) {
      refuse_scale("is not uniform, and would shear or flatten a cylinder");
    }
    collider.half_extents = scaled_vector({half.x, half.y, half.x}, limits::min_size_m);
    return collider;
  }
  if (!uniform) refuse_scale("is not uniform, and would stretch a sphere or a capsule");
  collider.radius = scaled_length(factors.x * collider.radius, limits::min_size_m);
  collider.half_extents = scaled_vector(half);
  return collider;
}

/// With signs M, a turn R and a stretch D in the child's axes, the scale times R is (M R M) M D.
/// The first factor is a rotation, and M changes no primitive.
CompoundChild scaled_child(const CompoundChild& child, Vec3 scale) {
  const Quat q = child.pose.rotation;
  const Matrix3<double> stretch = stretch_in_child(q, scale);
  const Vec3 signs = signs_of(scale);
  CompoundChild copy;
  if (child.hull) {
    copy = hull_child(mapped_hull(*child.hull, [&](Vec3 vertex) {
      return multiply(signs, scaled_vector(stretch * convert<double>(vertex)));
    }));
  } else {
    copy.collider = stretched_primitive(child.collider, stretch, is_uniform_scale(scale));
  }
  const Vec3 axis = handedness(scale) * multiply(signs, q.vector());
  copy.pose = {scaled_point(child.pose.position, scale), {axis.x, axis.y, axis.z, q.w}};
  copy.material = child.material;
  return copy;
}

}  // namespace

Hull scaled_copy(const Hull& hull, Vec3 scale) {
  return mapped_hull(hull, [&](Vec3 vertex) { return scaled_point(vertex, scale); });
}

Mesh scaled_copy(const Mesh& mesh, Vec3 scale) {
  std::vector<Vec3> vertices = mesh.vertices;
  for (Vec3& vertex : vertices) vertex = scaled_point(vertex, scale);
  std::vector<TriangleIndices> triangles = mesh.triangles;
  if (handedness(scale) < 0) {
    for (TriangleIndices& corners : triangles) std::swap(corners[1], corners[2]);
  }
  try {
    return build_mesh(std::move(vertices), std::move(triangles), mesh.materials);
  } catch (const Error&) {
    refuse_scale("leaves no triangle with area");
  }
}

Compound scaled_copy(const Compound& compound, Vec3 scale) {
  std::vector<CompoundChild> children;
  children.reserve(compound.children.size());
  for (const CompoundChild& child : compound.children) {
    try {
      children.push_back(scaled_child(child, scale));
    } catch (const Error& error) {
      refuse_scale(error.cause() + " (child " + std::to_string(children.size()) + ")");
    }
  }
  return build_compound(std::move(children));
}

}  // namespace reprise
