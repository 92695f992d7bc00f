// From a hull's content, which is not trusted, to everything that follows from it.
#include "geometry/hull.hpp"

#include <algorithm>

#include "geometry/hull_precision.hpp"
#include "reprise/error_type.hpp"
#include "reprise/limits.hpp"

namespace reprise {
namespace {

/// The builder measures flatness from one triangle of a face, and this file from their mean.
constexpr double flatness_allowance = 4;
/// Well below the thinnest hull that the builder makes, and enough to give every hull a mass.
constexpr double min_inner_radius_per_size = 5e-8;

void require_of_hull(bool condition, const char* cause) {
  if (!condition) throw Error(ErrorCode::InvalidValue, "", cause);
}

std::span<const std::uint16_t> loop_of(const Hull& hull, const HullFace& face) {
  return std::span(hull.face_vertices).subspan(face.first, face.count);
}

Position wide_vertex(const Hull& hull, std::size_t index) {
  return convert<double>(hull.vertices[index]);
}

void check_hull_vertices(std::span<const Vec3> vertices) {
  require_of_hull(vertices.size() >= 4, "the hull has fewer than 4 vertices");
  require_of_hull(vertices.size() <= limits::max_hull_vertices, "the hull has too many vertices");
  for (const Vec3 vertex : vertices) {
    for (int axis = 0; axis < 3; ++axis) {
      require_of_hull(abs(vertex[axis]) <= limits::max_size_m,
                      "a vertex of the hull is not finite or is too far out");
    }
    require_of_hull(std::ranges::count(vertices, vertex) == 1, "the hull repeats a vertex");
  }
}

void add_faces(Hull& hull, std::span<const std::uint16_t> face_sizes) {
  // Euler's formula allows no more, and this keeps every index within 16 bits.
  require_of_hull(hull.face_vertices.size() <= 6 * hull.vertices.size() - 12,
                  "the hull has too many edges for its vertices");
  std::size_t first = 0;
  for (const std::uint16_t count : face_sizes) {
    require_of_hull(count >= 3, "a face of the hull has fewer than 3 corners");
    require_of_hull(first + count <= hull.face_vertices.size(),
                    "the hull's faces have more corners than it lists");
    hull.faces.push_back({{}, 0, std::uint16_t(first), count});
    first += count;
  }
  require_of_hull(first == hull.face_vertices.size(),
                  "the hull's faces have fewer corners than it lists");
  for (const std::uint16_t index : hull.face_vertices) {
    require_of_hull(index < hull.vertices.size(), "a face of the hull names a missing vertex");
  }
}

void add_edges(Hull& hull) {
  constexpr std::uint16_t no_face = 0xffff;
  constexpr const char* not_closed = "the hull's faces do not form one closed surface";
  const std::size_t count = hull.vertices.size();
  std::vector<std::uint16_t> face_of(count * count, no_face);
  for (std::size_t f = 0; f < hull.faces.size(); ++f) {
    const auto loop = loop_of(hull, hull.faces[f]);
    for (std::size_t i = 0; i < loop.size(); ++i) {
      require_of_hull(std::ranges::count(loop, loop[i]) == 1,
                      "a face of the hull repeats a corner");
      std::uint16_t& owner = face_of[loop[i] * count + loop[(i + 1) % loop.size()]];
      require_of_hull(owner == no_face, not_closed);
      owner = std::uint16_t(f);
    }
  }
  for (std::size_t tail = 0; tail < count; ++tail) {
    int degree = 0;
    for (std::size_t head = 0; head < count; ++head) {
      const std::uint16_t left = face_of[tail * count + head], right = face_of[head * count + tail];
      if (left == no_face) continue;
      require_of_hull(right != no_face, not_closed);
      ++degree;
      if (tail < head)
        hull.edges.push_back({std::uint16_t(tail), std::uint16_t(head), left, right});
    }
    require_of_hull(degree >= 3, "a vertex of the hull is on fewer than 3 faces");
  }
  require_of_hull(count + hull.faces.size() == hull.edges.size() + 2, not_closed);
}

/// Sums over the tetrahedra between the first vertex and a fan of each face (Blow and Binstock,
/// "How to find the inertia tensor of a 3D solid body represented by a triangle mesh", 2004).
void add_mass(Hull& hull) {
  const auto square = [](Position p) {
    return Symmetric3<double>{p.x * p.x, p.y * p.y, p.z * p.z, p.x * p.y, p.x * p.z, p.y * p.z};
  };
  const Position origin = wide_vertex(hull, 0);
  double determinants = 0;
  Position first_moments{};
  Symmetric3<double> second_moments{};
  for (const HullFace& face : hull.faces) {
    const auto loop = loop_of(hull, face);
    const Position a = wide_vertex(hull, loop[0]) - origin;
    for (std::size_t i = 2; i < loop.size(); ++i) {
      const Position b = wide_vertex(hull, loop[i - 1]) - origin;
      const Position c = wide_vertex(hull, loop[i]) - origin;
      const double determinant = dot(a, cross(b, c));
      determinants += determinant;
      first_moments += determinant * (a + b + c);
      second_moments =
          second_moments + determinant * (square(a) + square(b) + square(c) + square(a + b + c));
    }
  }
  require_of_hull(determinants > 0, "the hull encloses no volume, or is inside out");
  const Position centre = first_moments / (4 * determinants);
  hull.volume = determinants / 6;
  hull.centroid = convert<Real>(origin + centre);
  const Symmetric3<double> m = (1.0 / 120) * second_moments + -hull.volume * square(centre);
  hull.inertia = {m.yy + m.zz, m.xx + m.zz, m.xx + m.yy, -m.xy, -m.xz, -m.yz};
}

/// The direction of the face's vector area, once the face is known to be flat, convex and on the
/// outside of every vertex, all within `tolerance`.
Position checked_normal(const Hull& hull, const HullFace& face, double tolerance) {
  const auto loop = loop_of(hull, face);
  const Position origin = wide_vertex(hull, loop[0]);
  Position area{};
  for (std::size_t i = 2; i < loop.size(); ++i) {
    area += cross(wide_vertex(hull, loop[i - 1]) - origin, wide_vertex(hull, loop[i]) - origin);
  }
  require_of_hull(length_squared(area) > 0, "a face of the hull has no area");
  const Position normal = normalize(area);

  double top = 0;
  for (const Vec3 vertex : hull.vertices) {
    top = max(top, dot(normal, convert<double>(vertex) - origin));
  }
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const Position tail = wide_vertex(hull, loop[i]);
    require_of_hull(top - dot(normal, tail - origin) <= tolerance,
                    "the hull is not convex, or has a face that is not flat");
    const Position outward = cross(wide_vertex(hull, loop[(i + 1) % loop.size()]) - tail, normal);
    const double allowed = tolerance * length(outward);
    for (const std::uint16_t corner : loop) {
      require_of_hull(dot(outward, wide_vertex(hull, corner) - tail) <= allowed,
                      "a face of the hull is not convex");
    }
  }
  return normal;
}

void add_planes_and_extent(Hull& hull) {
  const HullPrecision precision = hull_precision(hull.vertices);
  require_of_hull(precision.size >= limits::min_size_m / 2, "the hull is too small");
  // Rounded outward, for a build in which a Real is a double.
  hull.bounds = {convert<float>(precision.low), convert<float>(precision.high)};
  if constexpr (sizeof(Real) > sizeof(float)) {
    hull.bounds = inflate(hull.bounds, float(precision.noise));
  }

  const Position centroid = convert<double>(hull.centroid);
  double inner_radius = precision.size;
  for (HullFace& face : hull.faces) {
    const Position normal = checked_normal(hull, face, flatness_allowance * precision.flatness);
    face.normal = convert<Real>(normal);
    face.offset = dot(face.normal, hull.vertices[0]);
    for (const Vec3 vertex : hull.vertices)
      face.offset = max(face.offset, dot(face.normal, vertex));
    for (const std::uint16_t corner : loop_of(hull, face)) {
      inner_radius = min(inner_radius, dot(normal, wide_vertex(hull, corner) - centroid));
    }
  }
  require_of_hull(inner_radius >= min_inner_radius_per_size * precision.size, "the hull is flat");
  hull.inner_radius = Real(inner_radius);
  for (const Vec3 vertex : hull.vertices) {
    hull.outer_radius = max(hull.outer_radius, length(vertex - hull.centroid));
  }
}

/// Calls `put(group, lane, item)` for every lane of as many groups of four as the items need.
template <class Group, class Item, class Put>
std::vector<Group> in_fours(const std::vector<Item>& items, Put put) {
  std::vector<Group> groups((items.size() + 3) / 4);
  for (std::size_t i = 0; i < 4 * groups.size(); ++i) {
    put(groups[i / 4], int(i % 4), items[min(i, items.size() - 1)]);
  }
  return groups;
}

void add_lanes(Hull& hull) {
  const auto put = [](Vector3<Real4>& group, int lane, Vec3 value) {
    for (int axis = 0; axis < 3; ++axis) group[axis].set(lane, value[axis]);
  };
  hull.vertex_lanes = in_fours<Vector3<Real4>>(hull.vertices, put);
  hull.normal_lanes = in_fours<Vector3<Real4>>(
      hull.faces, [&](Vector3<Real4>& group, int lane, const HullFace& face) {
        put(group, lane, face.normal);
      });
  hull.offset_lanes = in_fours<Real4>(hull.faces, [](Real4& group, int lane, const HullFace& face) {
    group.set(lane, face.offset);
  });
  hull.edge_lanes =
      in_fours<HullEdgeLanes>(hull.edges, [&](HullEdgeLanes& group, int lane, HullEdge edge) {
        put(group.tail, lane, hull.vertices[edge.tail]);
        put(group.direction, lane, hull.vertices[edge.head] - hull.vertices[edge.tail]);
        put(group.left_normal, lane, hull.faces[edge.left].normal);
        put(group.right_normal, lane, hull.faces[edge.right].normal);
      });
}

}  // namespace

Hull assemble_hull(std::vector<Vec3> vertices, std::span<const std::uint16_t> face_sizes,
                   std::vector<std::uint16_t> face_vertices) {
  check_hull_vertices(vertices);
  Hull hull{};
  hull.vertices = std::move(vertices);
  hull.face_vertices = std::move(face_vertices);
  add_faces(hull, face_sizes);
  add_edges(hull);
  add_mass(hull);
  add_planes_and_extent(hull);
  add_lanes(hull);
  return hull;
}

}  // namespace reprise
